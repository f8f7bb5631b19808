import { block, copyOf } from '../reference/elements.js';
import { product } from '../reference/shapes.js';

/** `tensor` as a source of tiles, which fails on a box that does not lie within it. */
export function sourceOf(tensor, isFlat = false) {
  return {
    shape: tensor.shape.slice(),
    async read({ origin, shape }) {
      if (tensor.shape.some((dim, d) => !(origin[d] >= 0 && origin[d] + shape[d] <= dim))) {
        throw new RangeError(`[${shape}] at [${origin}] is outside the source`);
      }
      const part = block(tensor, origin, shape);
      return isFlat ? copyOf(part, [product(shape)]) : part;
    },
  };
}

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
