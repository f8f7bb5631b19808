import { block, copyOf } from '../reference/elements.js';
import { product } from '../reference/shapes.js';

/** A class, so that the fuzzer does not set its shape at odds with what it reads. */
class Source {
  constructor(tensor, isFlat) {
    this.shape = tensor.shape.slice();
    this.read = async ({ origin, shape }) => {
      if (tensor.shape.some((dim, d) => !(origin[d] >= 0 && origin[d] + shape[d] <= dim))) {
        throw new RangeError(`[${shape}] at [${origin}] is outside the source`);
      }
      const part = block(tensor, origin, shape);
      return isFlat ? copyOf(part, [product(shape)]) : part;
    };
  }
}

/** `tensor` as a source of tiles, which fails on a box that does not lie within it. */
export const sourceOf = (tensor, isFlat = false) => new Source(tensor, isFlat);

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

export const rejectionOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('expected a rejection')),
    (error) => error,
  );
