// The call that a bucketizer is made for: a short typed array, into another. The general way to
// read a batch and a destination would take longer than the search.
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { Tensor } from '../core/types.js';
import type { RealDType } from '../core/dtypes.js';
import { isTypedArray, readTypedArray } from '../input/typed-array.js';
import { withWindow } from '../kernels/window.js';
import type { Settings } from './settings.js';

/** Gives nothing for any other call, and for any that might have to be refused. */
export function tryShortCall(settings: Settings, input: unknown, out: unknown): Tensor | undefined {
  const { prepared, noData, dtype: wanted = 'int32' } = settings;
  const { positions, dates } = prepared.rule;
  if (wanted !== 'int32' || positions.length > 0 || dates) return undefined;
  if (!isTypedArray(input) || !isTypedArray(out)) return undefined;
  const { dtype, shape, data } = readTypedArray(input, 'input') as Tensor<RealDType>;
  const target = readTypedArray(out, 'out');
  const length = shape[0];
  const fits = target.dtype === 'int32' && target.shape[0] === length && length <= BLOCK_ELEMENTS;
  if (!fits || target.data.buffer === data.buffer) return undefined;

  withWindow((window) => {
    const search = prepared.openSearch(window, dtype, length, noData);
    const buckets = window.reserve('int32', length);
    search.find(window.load(dtype, data), buckets);
    (target.data as Int32Array).set(buckets);
  });
  return { dtype: 'int32', shape, data: out as Int32Array };
}
