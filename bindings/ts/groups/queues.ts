import type { Data } from '../core/dtypes.js';
import { copyRange } from '../core/storage.js';
import type { Direction } from '../kernels/rows.js';
import { rowSplitsOf } from './plan.js';
import type { Plan } from './plan.js';

/** An array for each part, or one array with the parts end to end. */
export type Parts = { separate: readonly (Data | undefined)[] } | { packed: Data };

/** The parts as queues of rows, which are written when partitioning and read when stitching. */
export class Queues {
  readonly #parts: Parts;
  readonly #nextRow: Int32Array;

  constructor(
    { counts }: Plan,
    parts: Parts,
    readonly rowSlots: number,
    readonly direction: Direction,
  ) {
    this.#parts = parts;
    this.#nextRow = 'packed' in parts ? rowSplitsOf(counts) : new Int32Array(counts.length);
  }

  /** Moves the next `rows` rows of a part from, or to, `other`. */
  exchange(part: number, rows: number, other: Data, otherStart: number): void {
    if (rows === 0) return;
    const data = (
      'packed' in this.#parts ? this.#parts.packed : this.#parts.separate[part]
    ) as Data;
    const start = this.#nextRow[part] * this.rowSlots;
    const length = rows * this.rowSlots;
    this.#nextRow[part] += rows;
    if (this.direction === 'partition') copyRange(data, start, other, otherStart, length);
    else copyRange(other, otherStart, data, start, length);
  }
}
