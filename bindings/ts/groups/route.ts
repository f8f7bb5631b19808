// Moves rows between their first order and their parts, in either direction.
import { slotBytes } from '../core/dtypes.js';
import type { Data, TypedData, TypedDType } from '../core/dtypes.js';
import { withDimension } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { allocate, copyRange, sliceOf, wordsOf, zeros } from '../core/storage.js';
import type { Words } from '../core/storage.js';
import {
  BLOCK_BYTES,
  BYTES_PER_PART,
  DIRECT_RUN_BYTES,
  MOST_GATHERED_BYTES,
} from '../core/tuning.js';
import type { Tensor } from '../core/types.js';
import { withWindow } from '../kernels/window.js';
import type { Direction } from '../kernels/rows.js';
import { partOf, rowSplitsOf } from './plan.js';
import type { Plan } from './plan.js';
import { Queues } from './queues.js';
import type { Parts } from './queues.js';
import { regionRouter, twoWayRouter } from './routers.js';

function methodFor(plan: Plan, { dtype, data }: Tensor): 'row by row' | 'window' | 'scatter' {
  if (dtype === 'string' || data.length * slotBytes(dtype) >= plan.rows * DIRECT_RUN_BYTES) {
    return 'row by row';
  }
  return plan.counts.length * BYTES_PER_PART <= MOST_GATHERED_BYTES ? 'window' : 'scatter';
}

/** `whole` has a row for each of the plan's ids, and the parts have room for exactly their rows. */
export function route(plan: Plan, direction: Direction, whole: Tensor, parts: Parts): void {
  const { data } = whole;
  if (data.length === 0) return;
  const queues = new Queues(plan, parts, data.length / plan.rows, direction);
  const method = methodFor(plan, whole);

  if (method === 'row by row') {
    for (let row = 0; row < plan.rows; row++) {
      queues.exchange(partOf(plan, row), 1, data, row * queues.rowSlots);
    }
  } else if (method === 'window') {
    routeThroughWindow(plan, queues, whole as Tensor<TypedDType>);
  } else {
    // Only stitching comes here with separate parts.
    const packed = 'packed' in parts ? parts.packed : endToEnd(plan, queues, whole);
    scatter(plan, direction, data as TypedData, packed as TypedData);
  }
}

/** The rows of `whole`, in a tensor for each part. */
export function separateRows(plan: Plan, whole: Tensor, rowShape: Shape): Tensor[] {
  const { dtype } = whole;
  const anyRows = [0, ...rowShape];
  const shapes = Array.from(plan.counts, (count) => withDimension(anyRows, 0, count));
  if (methodFor(plan, whole) === 'scatter') {
    // Writing to one array and cutting it up is much faster than writing to thousands at random.
    const packed = packRows(plan, whole) as Tensor<TypedDType>;
    const rowSlots = whole.data.length / plan.rows;
    let end = 0;
    return shapes.map((shape) => {
      const start = end;
      end += shape[0] * rowSlots;
      return { dtype, shape, data: sliceOf(packed, start, end) };
    });
  }
  const parts = shapes.map((shape) => zeros(dtype, shape));
  route(plan, 'partition', whole, { separate: parts.map(({ data }) => data) });
  return parts;
}

/** The rows of `whole` in order of their parts, in one tensor. */
export function packRows<T extends Tensor>(plan: Plan, whole: T): Tensor<T['dtype']> {
  const packed = zeros(whole.dtype, [plan.rows, ...whole.shape.slice(plan.shape.length)]);
  route(plan, 'partition', whole, { packed: packed.data });
  return packed;
}

function routeThroughWindow(plan: Plan, queues: Queues, { dtype, data }: Tensor<TypedDType>): void {
  const { rowSlots, direction } = queues;
  const rowBytes = rowSlots * slotBytes(dtype);
  const most = Math.min(plan.rows, 8 * Math.floor(BLOCK_BYTES / rowBytes / 8));
  withWindow((window) => {
    const block = { dtype, data: window.reserve(dtype, most * rowSlots), most, rowBytes };
    const router = plan.counts.length === 2 ? twoWayRouter : regionRouter;
    const routeBlock = router(window, plan, queues, block);
    for (let row = 0; row < plan.rows; row += most) {
      const count = Math.min(most, plan.rows - row);
      if (direction === 'partition')
        copyRange(block.data, 0, data, row * rowSlots, count * rowSlots);
      routeBlock(row, count);
      if (direction === 'stitch') copyRange(data, row * rowSlots, block.data, 0, count * rowSlots);
    }
  });
}

function endToEnd({ counts }: Plan, queues: Queues, { dtype, data }: Tensor): Data {
  const packed = allocate(dtype, data.length);
  for (let part = 0, row = 0; part < counts.length; row += counts[part++]) {
    queues.exchange(part, counts[part], packed, row * queues.rowSlots);
  }
  return packed;
}

/** With more parts than the window can gather for, every row misses the cache wherever it goes. */
function scatter({ ids, counts }: Plan, direction: Direction, whole: TypedData, packed: TypedData) {
  const move = direction === 'partition' ? scatterWords : gatherWords;
  move(ids as Int32Array, rowSplitsOf(counts), wordsOf(whole), wordsOf(packed));
}

function scatterWords(ids: Int32Array, nextRow: Int32Array, whole: Words, packed: Words): void {
  const rowWords = whole.length / ids.length;
  if (rowWords === 1) {
    for (let row = 0; row < ids.length; row++) packed[nextRow[ids[row]]++] = whole[row];
    return;
  }
  for (let row = 0, at = 0; row < ids.length; row++) {
    const start = nextRow[ids[row]]++ * rowWords;
    for (let word = 0; word < rowWords; word++) packed[start + word] = whole[at++];
  }
}

function gatherWords(ids: Int32Array, nextRow: Int32Array, whole: Words, packed: Words): void {
  const rowWords = whole.length / ids.length;
  for (let row = 0, at = 0; row < ids.length; row++) {
    const start = nextRow[ids[row]]++ * rowWords;
    for (let word = 0; word < rowWords; word++) whole[at++] = packed[start + word];
  }
}
