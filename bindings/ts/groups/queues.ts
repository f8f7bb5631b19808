import type { Data } from '../core/dtypes.js';
import { allocate } from '../core/storage.js';
import type { Direction } from '../kernels/rows.js';
import { copyRun } from './direct.js';
import { rowSplitsOf } from './plan.js';
import type { Plan } from './plan.js';

/** One array with the parts end to end. */
export interface Packed {
  packed: Data;
}

export type Parts = { separate: readonly (Data | undefined)[] } | Packed;

/** The parts as queues of rows, which are written when partitioning and read when stitching. */
export class Queues {
  readonly #parts: Parts;
  readonly #nextRow: Int32Array;

  constructor(
    plan: Plan,
    parts: Parts,
    readonly rowSlots: number,
    readonly direction: Direction,
  ) {
    this.#parts = parts;
    this.#nextRow = 'packed' in parts ? rowSplitsOf(plan.counts) : allocate('int32', plan.parts);
  }

  /** Moves the next `rows` rows of a part from, or to, those of `other` that start at `otherRow`. */
  exchange(part: number, rows: number, other: Data, otherRow: number): void {
    if (rows === 0) return;
    const { rowSlots } = this;
    const parts = this.#parts;
    const data = ('packed' in parts ? parts.packed : parts.separate[part]) as Data;
    const start = this.#nextRow[part] * rowSlots;
    this.#nextRow[part] += rows;
    if (this.direction === 'partition') {
      copyRun(data, start, other, otherRow * rowSlots, rows * rowSlots);
    } else {
      copyRun(other, otherRow * rowSlots, data, start, rows * rowSlots);
    }
  }
}
