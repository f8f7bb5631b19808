// Values as order-preserving integers (see src/keys.h), which selection and sorting work on.
import { slotBytes } from '../../core/dtypes.js';
import type { RealDType } from '../../core/dtypes.js';
import type { RealTensor } from '../../core/types.js';
import type { Window } from '../../kernels/window.js';
import { fromKeys, sortKeys, toPresentKeys } from '../../kernels/quantiles.js';

export type Numbers = RealTensor['data'];

export function keyTypeOf(dtype: RealDType): 'int32' | 'int64' {
  return slotBytes(dtype) === 8 ? 'int64' : 'int32';
}

/** The keys of `data` without its NaNs, in the window. */
export function loadKeys(
  window: Window,
  dtype: RealDType,
  data: Numbers,
): Int32Array | BigInt64Array {
  const source = window.include(dtype, data);
  const keys = window.reserve(keyTypeOf(dtype), data.length);
  const count = toPresentKeys(dtype, source, keys);
  return count === keys.length ? keys : keys.subarray(0, count);
}

/** The values, in the window, of `dtype` that keys there stand for. Overwrites the keys. */
export function valuesOfKeys(
  window: Window,
  dtype: RealDType,
  keys: Int32Array | BigInt64Array,
  sort: boolean,
): Float64Array {
  const values = window.reserve('float64', keys.length);
  if (sort) sortKeys(dtype, keys, values);
  fromKeys(dtype, keys, values);
  return values;
}
