import { toFloat32 } from '../core/rounding.js';
import type { BucketRule } from './rule.js';

/**
 * The bucket of a value other than NaN in one list, found where the boundaries are. JavaScript
 * compares numbers and bigints exactly, so only the rounding to float32 needs to be asked for.
 */
export function bisect(
  { length, values, closed }: BucketRule,
  list: number,
  value: number | bigint,
  inFloat32: boolean,
): number {
  const start = list * length;
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const boundary = inFloat32 ? toFloat32(values[start + middle]) : values[start + middle];
    if (closed === 'left' ? boundary <= value : boundary < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
