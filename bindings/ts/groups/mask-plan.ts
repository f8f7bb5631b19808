// A mask is a plan of one part, which drops the rows where it is false.
import { allocate, copyRange } from '../core/storage.js';
import type { RealTensor } from '../core/types.js';
import { loadMask } from '../input/mask.js';
import { countBits, countZerosUpTo, findZeros, packMask } from '../kernels/rows.js';
import type { Window } from '../kernels/window.js';
import { Plan } from './plan.js';
import { scratch } from './scratch.js';
import { CHUNK_BYTES } from './tuning.js';

/** Calls `visit` on each chunk of the plan's rows, with room in the window for their bits. */
function forEachChunk(
  window: Window,
  { rows }: Plan,
  most: number,
  visit: (bits: Uint8Array, start: number, count: number) => void,
): void {
  for (let start = 0; start < rows; start += most) {
    const count = Math.min(most, rows - start);
    window.scope(() => {
      visit(window.reserve('uint8', Math.ceil(count / 8)), start, count);
    });
  }
}

/** The plan lasts only for the window's scope. */
export function makeMaskPlan(window: Window, mask: RealTensor): Plan {
  const plan = new Plan(mask.shape, 1, true, window, 0);
  let dropped = 0;
  forEachChunk(window, plan, CHUNK_BYTES, (bits, start, count) => {
    const flags = window.reserve('uint8', count);
    loadMask(mask, start, count, flags);
    packMask(flags, count, bits);
    dropped += countBits(bits, count);
    copyRange(plan.ids, start / 8, bits, 0, bits.length);
  });
  plan.setTallies(Int32Array.of(plan.rows - dropped, dropped));
  return plan;
}

/** The numbers of the rows that a mask's plan keeps. They last only for the window's scope. */
export function keptRowsOf(window: Window, plan: Plan): Int32Array {
  const kept = scratch(window, 'int32', plan.kept);
  let end = 0;
  forEachChunk(window, plan, CHUNK_BYTES / 4, (bits, start, count) => {
    const found = window.reserve('int32', count);
    copyRange(bits, 0, plan.ids, start / 8, bits.length);
    const length = findZeros(bits, count, start, found);
    copyRange(kept, end, found, 0, length);
    end += length;
  });
  return kept;
}

/** For the plan of a mask of rank 2: where the kept cells of each line start, and the last end. */
export function keptSplitsOf(window: Window, plan: Plan): Int32Array {
  const [lines, length] = plan.shape;
  const splits = allocate('int32', lines + 1);
  let earlier = 0;
  forEachChunk(window, plan, CHUNK_BYTES / 4, (bits, start, count) => {
    copyRange(bits, 0, plan.ids, start / 8, bits.length);
    // The splits of the lines that end in this chunk.
    const first = Math.floor(start / length) + 1;
    const ends = window.reserve('int32', Math.floor((start + count) / length) + 1 - first);
    countZerosUpTo(bits, first * length - start, length, earlier, ends, ends.length);
    splits.set(ends, first);
    earlier += count - countBits(bits, count);
  });
  return splits;
}
