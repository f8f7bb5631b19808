import { allocate, copyRange } from '../core/storage.js';
import { COUNTERS_PER_VALUE } from '../core/tuning.js';
import { openWindow, withWindow } from '../kernels/window.js';
import { countIds } from '../kernels/ids.js';

/** Takes `count` checked ids, in the window. */
export type CountIds = (ids: Int32Array, count: number) => void;

/** Adds one to `counts[id]` for each of the `total` ids that `feed` gives, unless `feed` throws. */
export function tally(counts: Float64Array, total: number, feed: (count: CountIds) => void): void {
  // Half of the window is left for `feed`.
  const mostCounters = openWindow().roomFor(2 * Int32Array.BYTES_PER_ELEMENT);
  if (counts.length > Math.min(mostCounters, total * COUNTERS_PER_VALUE)) {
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
    feed((ids, count) => {
      countIds(ids, count, counters);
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
