// src/ids.h
import type { RealDType, TypedData } from '../core/dtypes.js';
import { codeOf, core } from './runtime.js';

/** Returns the place of the first value that is no whole number from 0 up to `end`, or `count`. */
export function toIds(
  dtype: RealDType,
  source: TypedData,
  count: number,
  end: number,
  ids: Int32Array,
): number {
  return core().toIds(codeOf(dtype), source.byteOffset, count, end, ids.byteOffset);
}

/** The same, except that a whole number outside 0 up to `end` is no fault, and becomes `end`. */
export function toIdsOrEnd(
  dtype: RealDType,
  source: TypedData,
  count: number,
  end: number,
  ids: Int32Array,
): number {
  return core().toIdsOrEnd(codeOf(dtype), source.byteOffset, count, end, ids.byteOffset);
}

/** The place of the first id that is less than `leastStep` above the one before, or `count`. */
export function firstFall(ids: Int32Array, count: number, leastStep: number): number {
  return core().firstFall(ids.byteOffset, count, leastStep);
}

/** -1 when there are none. */
export function largestId(ids: Int32Array, count: number): number {
  return core().largestId(ids.byteOffset, count);
}

export function narrowIds(
  ids: Int32Array,
  count: number,
  dtype: 'uint8' | 'uint16' | 'int32',
  target: TypedData,
): void {
  core().narrowIds(ids.byteOffset, count, codeOf(dtype), target.byteOffset);
}

/** Adds one to `counts[id]` for each id. */
export function countIds(
  ids: Uint8Array | Uint16Array | Int32Array,
  count: number,
  counts: Int32Array,
): void {
  core().countIds(ids.BYTES_PER_ELEMENT, ids.byteOffset, count, counts.byteOffset, counts.length);
}

/** Adds `stride * outer[i]` to each id, which numbers the cells of two dimensions as one. */
export function addOuterIds(ids: Int32Array, count: number, outer: Int32Array, stride: number) {
  core().addOuterIds(ids.byteOffset, count, outer.byteOffset, stride);
}
