import { MAX_PARTS } from '../core/limits.js';
import { allocate, copyRange } from '../core/storage.js';
import { COUNTERS_PER_VALUE } from '../core/tuning.js';
import { withWindow } from '../core/window.js';

/** Takes `count` checked ids, in the window. */
export type CountIds = (ids: Int32Array, count: number) => void;

/** As many counters as fit in the window beside the longest list of boundaries. */
const MOST_COUNTERS = MAX_PARTS + 2;

/** Adds one to `counts[id]` for each of the `total` ids that `feed` gives, unless `feed` throws. */
export function tally(counts: Float64Array, total: number, feed: (count: CountIds) => void): void {
  if (counts.length > Math.min(MOST_COUNTERS, total * COUNTERS_PER_VALUE)) {
    const all = allocate('int32', total);
    let filled = 0;
    feed((ids, count) => {
      copyRange(all, filled, ids, 0, count);
      filled += count;
    });
    for (let i = 0; i < total; i++) counts[all[i]]++;
    return;
  }

  withWindow((window) => {
    const counters = window.reserve('int32', counts.length).fill(0);
    const idType = window.code('int32');
    feed((ids, count) => {
      window.kernels.countIds(idType, ids.byteOffset, count, counters.byteOffset, counts.length);
    });
    for (let id = 0; id < counts.length; id++) counts[id] += counters[id];
  });
}

/** `table` itself when it is long enough, else a copy that continues with zeros. */
export function grown(table: Float64Array, length: number): Float64Array {
  if (table.length >= length) return table;
  const longer = allocate('float64', length);
  longer.set(table);
  return longer;
}

export function addInto(counts: Float64Array, other: Float64Array, length: number): void {
  for (let i = 0; i < length; i++) counts[i] += other[i];
}
