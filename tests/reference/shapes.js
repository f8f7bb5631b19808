import { MAX_ELEMENTS, afford, need } from './checks.js';

const { floor } = Math;

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
export const product = (numbers) => numbers.reduce((a, b) => a * b, 1);
export const range = (length) => new Array(afford(length)).fill(0).map((_, i) => i);
export const sameShape = (a, b) => a.length === b.length && startsWith(a, b);
export const startsWith = (shape, prefix) => prefix.every((dim, d) => shape[d] === dim);

export function checkShape(shape) {
  need(shape.length <= 32, 'rank within the limit');
  need(product(shape.map((dim) => dim || 1)) <= MAX_ELEMENTS, 'size within the limit');
  return shape;
}

export function toCoordinates(index, shape) {
  const coordinates = shape.slice();
  for (let d = shape.length - 1; d >= 0; d--) {
    coordinates[d] = index % shape[d];
    index = floor(index / shape[d]);
  }
  return coordinates;
}

/** The row-major index, or -1 outside the shape. */
export function toIndex(coordinates, shape) {
  let index = 0;
  for (let d = 0; d < shape.length; d++) {
    if (coordinates[d] < 0 || coordinates[d] >= shape[d]) return -1;
    index = index * shape[d] + coordinates[d];
  }
  return index;
}
