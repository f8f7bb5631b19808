// src/blend.h
import { pixels } from './modules.js';
import { codeOf } from './runtime.js';

type Floats = Float32Array | Float64Array;
type FloatType = 'float32' | 'float64';

/** Multiplies each value, of a matrix of `height` by `width`, by both of its weights. */
export function weigh(
  dtype: FloatType,
  values: Floats,
  rowWeights: Floats,
  height: number,
  columnWeights: Floats,
  width: number,
): void {
  const [rows, columns] = [rowWeights.byteOffset, columnWeights.byteOffset];
  pixels().weigh(codeOf(dtype), values.byteOffset, rows, height, columns, width);
}

/** Adds `count` terms, in rows of `width`, to rows of `sums` that are `stride` apart. */
export function addRows(
  dtype: FloatType,
  sums: Floats,
  stride: number,
  terms: Floats,
  count: number,
  width: number,
): void {
  pixels().addRows(codeOf(dtype), sums.byteOffset, stride, terms.byteOffset, count, width);
}

/** Turns the first `count` weights into their shares of the totals. */
export function divide(dtype: FloatType, weights: Floats, totals: Floats, count: number): void {
  pixels().divide(codeOf(dtype), weights.byteOffset, totals.byteOffset, count);
}
