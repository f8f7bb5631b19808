// src/keys.h and src/quantiles.h. `dtype` is that of the values which the keys stand for.
import { slotBytes } from '../core/dtypes.js';
import type { RealDType, TypedData } from '../core/dtypes.js';
import { analysis } from './modules.js';
import { codeOf } from './runtime.js';
import type { Window } from './window.js';

export type Keys = Int32Array | BigInt64Array;

export function keyTypeOf(dtype: RealDType): 'int32' | 'int64' {
  return slotBytes(dtype) === 8 ? 'int64' : 'int32';
}

/** The keys of the values other than NaN. */
export function toPresentKeys(window: Window, dtype: RealDType, values: TypedData): Keys {
  const { byteOffset, length } = values;
  const keys = window.reserve(keyTypeOf(dtype), length);
  const count = analysis().toPresentKeys(codeOf(dtype), byteOffset, length, keys.byteOffset);
  return count === length ? keys : keys.subarray(0, count);
}

/** The values that keys stand for, in rising order. Overwrites the keys. */
export function sortedFromKeys(window: Window, dtype: RealDType, keys: Keys): Float64Array {
  const values = window.reserve('float64', keys.length);
  analysis().sortKeys(codeOf(dtype), keys.byteOffset, keys.length, values.byteOffset);
  analysis().fromKeys(codeOf(dtype), keys.byteOffset, keys.length, values.byteOffset);
  return values;
}

/** Stretches `range`, the lowest key and the highest, to include `keys`. */
export function extendRange(dtype: RealDType, keys: Keys, range: Keys): void {
  analysis().extendRange(codeOf(dtype), keys.byteOffset, keys.length, range.byteOffset);
}

export function countCells(dtype: RealDType, keys: Keys, range: Keys, counts: Int32Array): void {
  const cells = [range.byteOffset, counts.byteOffset, counts.length] as const;
  analysis().countCells(codeOf(dtype), keys.byteOffset, keys.length, ...cells);
}

/** Moves the keys whose cell has a pile to the front, and returns how many there are. */
export function keepPiled(
  dtype: RealDType,
  keys: Keys,
  range: Keys,
  pileOfCell: Int32Array,
  piles: Int32Array,
): number {
  const cells = [range.byteOffset, pileOfCell.byteOffset, pileOfCell.length] as const;
  const code = codeOf(dtype);
  return analysis().keepPiled(code, keys.byteOffset, keys.length, ...cells, piles.byteOffset);
}
