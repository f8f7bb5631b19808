import type { TypedData } from '../core/dtypes.js';
import { copyRange } from '../core/storage.js';

/** Copies `data` into `block` one blockful at a time, and calls `visit` on each. */
export function stream(
  data: TypedData,
  block: TypedData,
  visit: (count: number, start: number) => void,
): void {
  for (let start = 0, end = data.length; start < end; start += block.length) {
    const count = Math.min(block.length, end - start);
    copyRange(block, 0, data, start, count);
    visit(count, start);
  }
}
