import { reject } from '../core/refusal.js';
import { elementName } from '../core/shape.js';
import { copyRange } from '../core/storage.js';
import { risingLength } from '../kernels/buckets.js';
import { withWindow } from '../kernels/window.js';
import type { Lists } from './rule.js';
import { LONG_LIST } from './tuning.js';

/** Refuses a list that falls or holds NaN, unless it `mayBeAbsent` and is all NaN. */
export function checkOrder({ shape, values }: Lists, mayBeAbsent: boolean): void {
  const length = shape[shape.length - 1];
  for (let start = 0; start < values.length; start += length) {
    const bad = start + lengthInOrder(values, start, length);
    if (bad === start + length || (mayBeAbsent && isAllNaN(values, start, length))) continue;
    const expected = Number.isNaN(values[bad]) ? 'a number' : `${values[bad - 1]} or more`;
    reject(elementName('boundaries', bad, shape), values[bad], expected);
  }
}

function lengthInOrder(values: Lists['values'], start: number, length: number): number {
  if (Number.isNaN(values[start])) return 0;
  if (length >= LONG_LIST && !Array.isArray(values)) {
    return withWindow((window) => {
      const dtype = values.BYTES_PER_ELEMENT === 4 ? 'float32' : 'float64';
      const list = window.reserve(dtype, length);
      copyRange(list, 0, values, start, length);
      return risingLength(list);
    });
  }
  let count = 1;
  while (count < length && values[start + count] >= values[start + count - 1]) count++;
  return count;
}

function isAllNaN(values: Lists['values'], start: number, length: number): boolean {
  for (let i = 0; i < length; i++) if (!Number.isNaN(values[start + i])) return false;
  return true;
}
