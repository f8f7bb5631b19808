// src/sample.h. The cell of a value that is not seen is -1.
import type { RealDType, TypedData } from '../core/dtypes.js';
import { analysis } from './modules.js';
import { codeOf } from './runtime.js';
import type { Window } from './window.js';

/** Fills `out` with `times` copies of each element in turn, leaving out the first `skipped`. */
export function repeatEach(
  dtype: RealDType,
  elements: TypedData,
  times: number,
  skipped: number,
  out: TypedData,
): void {
  const source = [elements.byteOffset, elements.length] as const;
  analysis().repeatEach(codeOf(dtype), ...source, times, skipped, out.byteOffset, out.length);
}

/** Turns groups into cells. Positions count up from `first`, and start again at `positions`. */
export function addPositions(cells: Int32Array, first: number, positions: number): void {
  analysis().addPositions(cells.byteOffset, cells.length, first, positions);
}

/** Writes the place in its row of each value from `start` on, and returns how many it reached. */
export function raggedPositions(
  rowStarts: Int32Array,
  width: number,
  start: number,
  out: Int32Array,
): number {
  const rows = [rowStarts.byteOffset, rowStarts.length] as const;
  return analysis().raggedPositions(...rows, width, start, out.byteOffset, out.length);
}

export function hideMasked(cells: Int32Array, mask: Uint8Array): void {
  analysis().hideMasked(cells.byteOffset, cells.length, mask.byteOffset);
}

export function hideWeightless(cells: Int32Array, weights: Float64Array): void {
  analysis().hideWeightless(cells.byteOffset, cells.length, weights.byteOffset);
}

export function countSeenCells(cells: Int32Array): number {
  return analysis().countSeen(cells.byteOffset, cells.length);
}

/** Numbers the distinct cells from 0, lists them in `distinct`, and returns how many they are. */
export function renumberCells(window: Window, cells: Int32Array, distinct: Int32Array): number {
  const slots = window.reserve('int32', 4 << (32 - Math.clz32(cells.length)));
  const table = [slots.byteOffset, slots.length] as const;
  return analysis().renumberCells(cells.byteOffset, cells.length, distinct.byteOffset, ...table);
}

/** Moves the values that the mask keeps to the front, and returns how many they are. */
export function keepMasked(dtype: RealDType, values: TypedData, mask: Uint8Array): number {
  return analysis().keepMasked(codeOf(dtype), values.byteOffset, values.length, mask.byteOffset);
}

/** Adds to `total[0]`. Returns the place of the first weight that is bad, or their number. */
export function addWeights(weights: Float64Array, total: Float64Array): number {
  return analysis().addWeights(weights.byteOffset, weights.length, total.byteOffset);
}

/** Writes NaN for the values that equal the one element of `noData`. */
export function widenPresent(
  dtype: RealDType,
  values: TypedData,
  noData: TypedData | undefined,
  out: Float64Array,
): void {
  const source = [values.byteOffset, values.length] as const;
  analysis().widenPresent(codeOf(dtype), ...source, noData?.byteOffset ?? 0, out.byteOffset);
}

/** Turns each bucket into the number of its counter, where each cell has `width`, or into -1. */
export function toCounters(buckets: Int32Array, cells: Int32Array, width: number): void {
  analysis().toCounters(buckets.byteOffset, buckets.length, cells.byteOffset, width);
}

/** Adds to `counts[id + 1]`, also for -1. With `weights`, they are float64. */
export function tallyIds(
  ids: Int32Array,
  weights: Float64Array | undefined,
  counts: Int32Array | Float64Array,
): void {
  const counters = [counts.byteOffset, counts.length] as const;
  analysis().tally(ids.byteOffset, ids.length, weights?.byteOffset ?? 0, ...counters);
}
