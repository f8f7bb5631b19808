// Seeded inputs, so that every run and every runtime times the same data.
import { randomLcg } from 'd3-random';

/** A typed array of `value(u, index)`, with each u uniform in [0, 1). */
export function generate(Type, length, value = (u) => u, seed = 0.25) {
  const random = randomLcg(seed);
  const array = new Type(length);
  for (let i = 0; i < length; i++) array[i] = value(random(), i);
  return array;
}

export const randomFloats = (length) => generate(Float32Array, length);

export const randomBytes = (length) => generate(Uint8Array, length, (u) => u * 256);

/** Ids drawn independently of the values above. */
export const randomIds = (length, count) => generate(Int32Array, length, (u) => u * count, 0.75);

/** A tensor of random values. */
export function randomTensor(shape, values = randomFloats) {
  return { data: values(shape.reduce((a, b) => a * b)), shape };
}

/** `count` boundaries at `value(u)`, with u evenly spaced inside (0, 1). */
export function spaced(Type, count, value = (u) => u) {
  return Type.from({ length: count }, (_, i) => value((i + 1) / (count + 1)));
}

/** The typed arrays in a result or an argument list, in order. A bare number counts as one. */
export function arraysIn(value) {
  if (ArrayBuffer.isView(value)) return [value];
  if (typeof value === 'number') return [Float64Array.of(value)];
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap(arraysIn);
  if (value.data) return [value.data];
  return typeof value === 'object'
    ? Object.keys(value)
        .sort()
        .flatMap((key) => arraysIn(value[key]))
    : [];
}

export const bytesIn = (value) => arraysIn(value).reduce((sum, array) => sum + array.byteLength, 0);
