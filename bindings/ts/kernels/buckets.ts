// src/bucketize.h
import type { RealDType, TypedData } from '../core/dtypes.js';
import { buckets } from './modules.js';
import { codeOf } from './runtime.js';
import type { Window } from './window.js';

/** Turns values into thresholds, in place. */
export function toThresholds(dtype: RealDType, values: TypedData, justAbove: boolean): void {
  buckets().toThresholds(codeOf(dtype), values.byteOffset, values.length, justAbove);
}

/** A search of one list, with a table of `cells`, which lasts as long as the window's scope. */
export function prepareSearch(
  window: Window,
  dtype: RealDType,
  thresholds: TypedData,
  cells: number,
): Uint8Array {
  const table = window.reserve('int32', cells);
  const search = window.reserve('uint8', buckets().SEARCH_BYTES);
  const list = [thresholds.byteOffset, thresholds.length] as const;
  buckets().prepareSearch(search.byteOffset, codeOf(dtype), ...list, table.byteOffset, cells);
  return search;
}

export function searchBuckets(
  search: Uint8Array,
  dtype: RealDType,
  values: TypedData,
  count: number,
  found: Int32Array,
): void {
  buckets().bucketize(search.byteOffset, codeOf(dtype), values.byteOffset, count, found.byteOffset);
}

/** `values` holds rows with one value for each of the equally long lists in `thresholds`. */
export function searchBucketsByPosition(
  thresholds: TypedData,
  reachable: Int32Array,
  dtype: RealDType,
  values: TypedData,
  count: number,
  found: Int32Array,
): void {
  buckets().bucketizeByPosition(
    codeOf(dtype),
    values.byteOffset,
    count,
    thresholds.byteOffset,
    thresholds.length / reachable.length,
    reachable.byteOffset,
    reachable.length,
    found.byteOffset,
  );
}
