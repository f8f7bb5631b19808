// What moving columns and moving grids share: the side on which each part has an array of its own.
import type { Data, TypedData, TypedDType } from '../core/dtypes.js';
import { copyRange } from '../core/storage.js';
import type { Window } from '../kernels/window.js';
import { PARTS_PER_TRIP, TRIP_BYTES, TRIP_BYTES_PER_PART } from './tuning.js';

/** From the whole to its parts, or back. */
export type Direction = 'cut' | 'join';

export function tripBytes(parts: number): number {
  return Math.max(TRIP_BYTES, Math.min(parts, PARTS_PER_TRIP) * TRIP_BYTES_PER_PART);
}

/** A buffer in the window that holds a run of each part, end to end. */
export interface Shares {
  window: Window;
  dtype: TypedDType;
  data: TypedData;
}

/** Moves `length` slots between `shares`, from `at` on, and a part, from `start` on. */
export function moveShare(
  { window, dtype, data }: Shares,
  at: number,
  part: Data,
  start: number,
  length: number,
  direction: Direction,
): void {
  if (direction === 'cut')
    copyRange(part, start, window.within(data, dtype, at, length), 0, length);
  else copyRange(data, at, part, start, length);
}
