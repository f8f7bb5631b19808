// Moves rows between their first order and their parts, in either direction.
import { slotBytes } from '../core/dtypes.js';
import type { Data, TypedDType } from '../core/dtypes.js';
import { copyRange, zeros } from '../core/storage.js';
import { stream } from '../core/stream.js';
import {
  BLOCK_BYTES,
  BYTES_PER_PART,
  DIRECT_RUN_BYTES,
  MOST_GATHERED_BYTES,
} from '../core/tuning.js';
import type { Tensor } from '../core/types.js';
import { withWindow } from '../core/window.js';
import type { Window } from '../core/window.js';
import { rowSplitsOf } from './plan.js';
import type { Plan } from './plan.js';

type Direction = 'partition' | 'stitch';

/** An array for each part, or one array with the parts end to end. */
export type Parts = { separate: readonly (Data | undefined)[] } | { packed: Data };

/** The parts as queues of rows, which are written when partitioning and read when stitching. */
class Queues {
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

/** `whole` has a row for each of the plan's ids, and the parts have room for exactly their rows. */
export function route(plan: Plan, direction: Direction, whole: Tensor, parts: Parts): void {
  const { dtype, data } = whole;
  if (data.length === 0) return;
  const { ids, counts } = plan;
  const queues = new Queues(plan, parts, data.length / ids.length, direction);

  const rowBytes = dtype === 'string' ? Infinity : queues.rowSlots * slotBytes(dtype);
  if (rowBytes >= DIRECT_RUN_BYTES || rowBytes * counts.length > MOST_GATHERED_BYTES) {
    for (let row = 0; row < ids.length; row++) {
      queues.exchange(ids[row], 1, data, row * queues.rowSlots);
    }
    return;
  }

  withWindow((window) => {
    const blockRows = Math.min(ids.length, Math.floor(BLOCK_BYTES / rowBytes));
    const idBlock = window.reserve(plan.idType, blockRows);
    const rows = window.reserve(dtype as TypedDType, blockRows * queues.rowSlots);
    const block = { dtype: dtype as TypedDType, ids: idBlock, rows, rowBytes };
    const routeBlock = (counts.length === 2 ? twoWayRouter : router)(window, plan, queues, block);

    stream(ids, idBlock, (count, start) => {
      const [first, length] = [start * queues.rowSlots, count * queues.rowSlots];
      if (direction === 'partition') copyRange(rows, 0, data, first, length);
      routeBlock(count);
      if (direction === 'stitch') copyRange(data, first, rows, 0, length);
    });
  });
}

/** The ids and the rows that are in the window. */
interface RowBlock {
  dtype: TypedDType;
  ids: Uint8Array | Int32Array;
  rows: Tensor<TypedDType>['data'];
  rowBytes: number;
}

type Router = (
  window: Window,
  plan: Plan,
  queues: Queues,
  block: RowBlock,
) => (count: number) => void;

/** Each side has room for a whole block, so the kernel can store full vectors without stopping. */
const twoWayRouter: Router = (window, _plan, queues, { dtype, ids, rows, rowBytes }) => {
  const { kernels } = window;
  const sides = [window.reserve(dtype, rows.length), window.reserve(dtype, rows.length)];
  const counts = window.reserve('int32', 2);
  const exchangeSides = () => {
    sides.forEach((side, part) => {
      if (counts[part] > 0) queues.exchange(part, counts[part], side, 0);
    });
  };
  return (count) => {
    kernels.countIds(window.code('uint8'), ids.byteOffset, count, counts.fill(0).byteOffset, 2);
    if (queues.direction === 'stitch') exchangeSides();
    kernels.routeTwo(
      kernels.Direction[queues.direction],
      ids.byteOffset,
      count,
      rows.byteOffset,
      rowBytes,
      sides[0].byteOffset,
      sides[1].byteOffset,
    );
    if (queues.direction === 'partition') exchangeSides();
  };
};

/** Each part has a region of the window, which is emptied or refilled when the kernel uses it up. */
const router: Router = (window, { counts, idType }, queues, { dtype, ids, rows, rowBytes }) => {
  const { kernels } = window;
  const share = Math.min(
    Math.max(BLOCK_BYTES / counts.length, BYTES_PER_PART),
    MOST_GATHERED_BYTES / counts.length,
  );
  const capacity = Math.floor(share / rowBytes);
  const firstRows = rowSplitsOf(counts.map((count) => Math.min(count, capacity)));
  const gathered = window.reserve(dtype, firstRows[counts.length] * queues.rowSlots);
  const regions = window.reserve('int32', 2 * counts.length);
  const unmoved = counts.slice();

  const exchangeRegion = (part: number) => {
    const rowCount = Math.min(unmoved[part], capacity);
    queues.exchange(part, rowCount, gathered, firstRows[part] * queues.rowSlots);
  };
  // A part's last region is cut to the rows that are left, so it too is used up exactly.
  const openRegion = (part: number) => {
    if (unmoved[part] === 0) return;
    regions[2 * part] = gathered.byteOffset + firstRows[part] * rowBytes;
    regions[2 * part + 1] = regions[2 * part] + Math.min(unmoved[part], capacity) * rowBytes;
    if (queues.direction === 'stitch') exchangeRegion(part);
  };
  for (let part = 0; part < counts.length; part++) openRegion(part);

  const [direction, idCode] = [kernels.Direction[queues.direction], window.code(idType)];
  return (count) => {
    for (let done = 0; done < count;) {
      done += kernels.routeRows(
        direction,
        idCode,
        ids.byteOffset + done * ids.BYTES_PER_ELEMENT,
        count - done,
        rows.byteOffset + done * rowBytes,
        rowBytes,
        regions.byteOffset,
      );
      const part = ids[done - 1];
      if (regions[2 * part] !== regions[2 * part + 1]) continue;
      if (queues.direction === 'partition') exchangeRegion(part);
      unmoved[part] -= Math.min(unmoved[part], capacity);
      openRegion(part);
    }
  };
};

/** The rows of `whole` in order of their parts, in one tensor. */
export function packRows<T extends Tensor>(plan: Plan, whole: T): Tensor<T['dtype']> {
  const packed = zeros(whole.dtype, [plan.ids.length, ...whole.shape.slice(plan.shape.length)]);
  route(plan, 'partition', whole, { packed: packed.data });
  return packed;
}
