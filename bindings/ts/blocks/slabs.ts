import { product, stridesOf, unravel } from '../core/shape.js';
import type { Shape } from '../core/shape.js';

/** A box whose elements are consecutive in row-major order, from `start` on. */
export interface Slab {
  origin: number[];
  shape: number[];
  start: number;
  size: number;
}

/** Covers `shape`, in order, with slabs of at most `most` elements. */
export function forEachSlab(shape: Shape, most: number, visit: (slab: Slab) => void): void {
  const total = product(shape);
  const strides = stridesOf(shape);
  const axis = strides.findIndex((stride) => stride <= most);
  for (let start = 0; start < total;) {
    const origin = unravel(start, shape);
    const slabShape = shape.map((dimension, index) => {
      if (index !== axis) return index < axis ? 1 : dimension;
      return Math.min(dimension - origin[axis], Math.floor(most / strides[axis]));
    });
    const size = product(slabShape);
    visit({ origin, shape: slabShape, start, size });
    start += size;
  }
}
