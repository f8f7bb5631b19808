// src/blend.h
import { pixels } from './modules.js';
import { codeOf } from './runtime.js';

type Floats = Float32Array | Float64Array;

/** Adds to each sum, of a matrix of `height` by `width`, its value times both of its weights. */
export function addWeighted(
  dtype: 'float32' | 'float64',
  sums: Floats,
  values: Floats,
  rowWeights: Floats,
  height: number,
  columnWeights: Floats,
  width: number,
): void {
  const weights = [rowWeights.byteOffset, height, columnWeights.byteOffset, width] as const;
  pixels().addWeighted(codeOf(dtype), sums.byteOffset, values.byteOffset, ...weights);
}

/** Turns the first `count` weights into their shares of the totals. */
export function divide(
  dtype: 'float32' | 'float64',
  weights: Floats,
  totals: Floats,
  count: number,
): void {
  pixels().divide(codeOf(dtype), weights.byteOffset, totals.byteOffset, count);
}
