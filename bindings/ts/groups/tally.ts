// Counts by id, into a table of float64.
import { allocate } from '../core/storage.js';
import { tallyIds } from '../kernels/sample.js';
import { withWindow } from '../kernels/window.js';
import type { Window } from '../kernels/window.js';
import { COUNTERS_PER_VALUE } from './accumulation-tuning.js';

/** The blocks, in the window, of `size` values. An id of -1 is passed over. */
export interface Feed<Block> {
  size: number;
  /** Whether the blocks have weights. */
  isWeighted: boolean;
  /** Throws what `forEach` would, for a caller that cannot undo a block. */
  check(): void;
  forEach(visit: (block: Block) => void): void;
}

export interface IdBlock {
  ids: Int32Array;
  weights?: Float64Array | undefined;
}

/** Adds each weight, or 1, to `counts[id]`, for ids below `end`. If it throws, it has added none. */
export function tally(counts: Float64Array, end: number, feed: Feed<IdBlock>): void {
  withWindow((window) => {
    // Half of the window is left for `feed`.
    const mostCounters = window.roomFor(feed.isWeighted ? 16 : 8);
    if (end > Math.min(mostCounters, feed.size * COUNTERS_PER_VALUE)) {
      feed.check();
      feed.forEach((block) => {
        addDirectly(counts, block);
      });
      return;
    }
    const counters = window.reserve(feed.isWeighted ? 'float64' : 'int32', end + 1).fill(0);
    feed.forEach(({ ids, weights }) => {
      tallyIds(ids, weights, counters);
    });
    for (let id = 0; id < end; id++) counts[id] += counters[id + 1];
  });
}

function addDirectly(counts: Float64Array, { ids, weights }: IdBlock): void {
  for (let i = 0; i < ids.length; i++) {
    if (ids[i] >= 0) counts[ids[i]] += weights ? weights[i] : 1;
  }
}

/** A table before its first use. */
export const NO_TABLE: Float64Array = /* @__PURE__ */ new Float64Array();

/** Zeros that last for the window's scope, if they leave most of it free: fresh memory is slow. */
export function tableInWindow(window: Window, length: number): Float64Array {
  return 4 * length <= window.roomFor(8) ? window.reserve('float64', length).fill(0) : NO_TABLE;
}

/** `table` itself when it is long enough, else a copy that continues with zeros. */
export function grown(table: Float64Array, length: number): Float64Array {
  if (table.length >= length) return table;
  const longer = allocate('float64', length);
  if (table.length > 0) longer.set(table);
  return longer;
}

export function addInto(counts: Float64Array, other: Float64Array, length: number): void {
  for (let i = 0; i < length; i++) counts[i] += other[i];
}
