// src/keys.h and src/quantiles.h. `dtype` is that of the values which the keys stand for.
import type { RealDType, TypedData } from '../core/dtypes.js';
import { analysis } from './modules.js';
import { codeOf } from './runtime.js';

export type Keys = Int32Array | BigInt64Array;

/** Leaves out NaN, and returns the number of keys. */
export function toPresentKeys(dtype: RealDType, values: TypedData, keys: Keys): number {
  return analysis().toPresentKeys(codeOf(dtype), values.byteOffset, values.length, keys.byteOffset);
}

/** Overwrites the keys. */
export function fromKeys(dtype: RealDType, keys: Keys, values: Float64Array): void {
  analysis().fromKeys(codeOf(dtype), keys.byteOffset, keys.length, values.byteOffset);
}

/** Stretches `range`, the lowest key and the highest, to include `keys`. */
export function extendRange(dtype: RealDType, keys: Keys, range: Keys): void {
  analysis().extendRange(codeOf(dtype), keys.byteOffset, keys.length, range.byteOffset);
}

export function countCells(dtype: RealDType, keys: Keys, range: Keys, counts: Int32Array): void {
  const cells = [range.byteOffset, counts.byteOffset, counts.length] as const;
  analysis().countCells(codeOf(dtype), keys.byteOffset, keys.length, ...cells);
}

/** Moves the keys whose cell has a group to the front, and returns how many there are. */
export function keepGrouped(
  dtype: RealDType,
  keys: Keys,
  range: Keys,
  groupOfCell: Int32Array,
  groups: Int32Array,
): number {
  const cells = [range.byteOffset, groupOfCell.byteOffset, groupOfCell.length] as const;
  const code = codeOf(dtype);
  return analysis().keepGrouped(code, keys.byteOffset, keys.length, ...cells, groups.byteOffset);
}

/** `scratch` has at least as many bytes as `keys`. */
export function sortKeys(dtype: RealDType, keys: Keys, scratch: TypedData): void {
  analysis().sortKeys(codeOf(dtype), keys.byteOffset, keys.length, scratch.byteOffset);
}

/** Fills `merged` with the least values of two sorted runs. Returns how many came from `first`. */
export function mergeLeast(first: Float64Array, second: Float64Array, merged: Float64Array) {
  const runs = [first.byteOffset, first.length, second.byteOffset, second.length] as const;
  return analysis().mergeSorted(...runs, merged.byteOffset, merged.length);
}
