import { fromValues } from '../reference/elements.js';
import { product, range } from '../reference/shapes.js';

export const PER_POSITION = { reduceInstanceDims: false };

export const tensorOf = (dtype, values, shape = [values.length]) =>
  fromValues(dtype, shape, values);

/** 0, 1, 2 and so on, as int32. */
export const counting = (...shape) => fromValues('int32', shape, range(product(shape)));

/** A tensor with no elements, however large its other dimensions. */
export const hollow = (...shape) => ({ data: new Float32Array(0), shape });

export const throughJSON = (value) => JSON.parse(JSON.stringify(value));

export function detach(array) {
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

/** A view whose resizable buffer has shrunk from under it. */
export function outOfBounds() {
  const buffer = new ArrayBuffer(16, { maxByteLength: 16 });
  const array = new Float32Array(buffer, 0, 4);
  buffer.resize(4);
  return array;
}
