// src/bucketize.h and src/in_range.h
import { slotBytes } from '../core/dtypes.js';
import type { RealDType, TypedData } from '../core/dtypes.js';
import { buckets } from './modules.js';
import { codeOf } from './runtime.js';
import type { Window } from './window.js';

/** How many values there are before the first that falls or is NaN. The very first is a number. */
export function risingLength({
  byteOffset,
  length,
  BYTES_PER_ELEMENT,
}: Float32Array | Float64Array) {
  return buckets().risingLength(byteOffset, length, BYTES_PER_ELEMENT === 8);
}

/** Turns values into thresholds, in place. */
export function toThresholds(dtype: RealDType, values: TypedData, justAbove: boolean): void {
  buckets().toThresholds(codeOf(dtype), values.byteOffset, values.length, justAbove);
}

/** Room for a search of one list with a table of `cells`, and its part for the thresholds. */
export function reserveSearch<D extends RealDType>(
  window: Window,
  dtype: D,
  length: number,
  cells: number,
) {
  const head = buckets().SEARCH_HEAD_BYTES;
  const bytes = slotBytes(dtype);
  const search = window.reserve('uint8', head + length * bytes + cells * slotBytes('int32'));
  return { search, thresholds: window.within(search, dtype, head / bytes, length) };
}

/** Plans by the first `length` thresholds. Returns the bytes in use, which may be copied anywhere. */
export function planSearch(search: Uint8Array, dtype: RealDType, length: number, cells: number) {
  return buckets().planSearch(search.byteOffset, codeOf(dtype), length, cells);
}

export function searchOneList(
  search: Uint8Array,
  dtype: RealDType,
  values: TypedData,
  found: Int32Array,
): void {
  const { length, byteOffset } = values;
  buckets().bucketize(search.byteOffset, codeOf(dtype), byteOffset, length, found.byteOffset);
}

/** Equally long lists, of which only so many thresholds count. -1 stands for no list at all. */
export interface ThresholdLists {
  thresholds: TypedData;
  reachable: Int32Array;
}

/**
 * Which list each value takes. Values come in rows, and the first is `start` values into its row.
 * Value j of a row in group g takes list `g * positions + j % positions`, or none when g is -1.
 */
export interface ListChoice {
  /** Absent when all rows are in group 0. */
  groupOfRow: Int32Array | undefined;
  rowSize: number;
  positions: number;
  start: number;
}

export function searchLists(
  { thresholds, reachable }: ThresholdLists,
  { groupOfRow, rowSize, positions, start }: ListChoice,
  dtype: RealDType,
  values: TypedData,
  found: Int32Array,
): void {
  buckets().bucketizeByList(
    codeOf(dtype),
    values.byteOffset,
    values.length,
    thresholds.byteOffset,
    thresholds.length / reachable.length,
    reachable.byteOffset,
    reachable.length,
    groupOfRow?.byteOffset ?? 0,
    rowSize,
    positions,
    start,
    found.byteOffset,
  );
}

/** Moves the values that equal the one element of `noData` to `bucket`. -1 stays. */
export function moveNoData(
  dtype: RealDType,
  values: TypedData,
  noData: TypedData,
  bucket: number,
  found: Int32Array,
): void {
  const { length, byteOffset } = values;
  const code = codeOf(dtype);
  buckets().moveNoData(code, byteOffset, length, noData.byteOffset, bucket, found.byteOffset);
}

/** Leaves 1 in `mask` where it was not 0 and the value has passed only the first threshold. */
export function keepInRange(
  dtype: RealDType,
  values: TypedData,
  count: number,
  thresholds: TypedData,
  mask: Uint8Array,
): void {
  const { length, byteOffset } = thresholds;
  buckets().keepInRange(
    codeOf(dtype),
    values.byteOffset,
    count,
    byteOffset,
    length,
    mask.byteOffset,
  );
}

/** Gives each of `count` values the flag of its row. The first is `start` values into its row. */
export function repeatFlags(
  flags: Uint8Array,
  rowSize: number,
  start: number,
  mask: Uint8Array,
  count: number,
): void {
  buckets().repeatFlags(flags.byteOffset, rowSize, start, mask.byteOffset, count);
}
