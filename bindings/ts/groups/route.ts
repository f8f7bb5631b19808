// Moves rows between their first order and their parts, in either direction.
import { slotBytes } from '../core/dtypes.js';
import type { Data, TypedDType } from '../core/dtypes.js';
import { product, withDimension } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { sliceOf } from '../core/storage.js';
import type { Tensor } from '../core/types.js';
import type { Direction } from '../kernels/rows.js';
import { openWindow, withWindow } from '../kernels/window.js';
import type { Window } from '../kernels/window.js';
import { FRESH } from '../output/destination.js';
import type { Destination } from '../output/destination.js';
import { DirectRows } from './direct.js';
import { forEachPlaces } from './plan.js';
import type { Plan } from './plan.js';
import { Queues } from './queues.js';
import type { Parts } from './queues.js';
import { bytesToSort, routeByBits, routeByCounts } from './routers.js';
import { scratch } from './scratch.js';
import { DIRECT_ROW_BYTES, MOST_SORTED_PARTS } from './tuning.js';

function methodFor(plan: Plan, { dtype, data }: Tensor): 'row by row' | 'window' | 'scatter' {
  if (dtype === 'string' || data.length === 0) return 'row by row';
  const rowBytes = (data.length / plan.rows) * slotBytes(dtype);
  if (rowBytes >= DIRECT_ROW_BYTES) return 'row by row';
  const fits =
    plan.bins <= MOST_SORTED_PARTS && bytesToSort(plan, rowBytes) <= openWindow().roomFor(1);
  return fits || plan.bins === 2 ? 'window' : 'scatter';
}

/**
 * `whole` has a row for each of the plan's ids, and the parts have room for their rows. Stitching
 * gives a dropped row zeros, or leaves it as it is.
 */
export function route(plan: Plan, direction: Direction, whole: Tensor, parts: Parts): void {
  const { data } = whole;
  if (data.length === 0) return;
  const rowSlots = data.length / plan.rows;
  const method = methodFor(plan, whole);
  withWindow((window) => {
    if (method === 'scatter') {
      scatter(window, plan, direction, whole, parts);
      return;
    }
    const queues = new Queues(plan, parts, rowSlots, direction);
    if (method === 'window') {
      const router = plan.bins === 2 ? routeByBits : routeByCounts;
      router(window, plan, queues, whole as Tensor<TypedDType>);
      return;
    }
    plan.forEachBlock((ids, start, count) => {
      for (let i = 0; i < count; i++) if (ids[i] >= 0) queues.exchange(ids[i], 1, data, start + i);
    });
  });
}

/** With more parts than the window can sort for, every row misses the cache wherever it goes. */
function scatter(
  window: Window,
  plan: Plan,
  direction: Direction,
  { dtype, data }: Tensor,
  parts: Parts,
): void {
  const rowSlots = data.length / plan.rows;
  // Only stitching comes here with separate parts.
  const packed: Data =
    'packed' in parts ? parts.packed : scratch(window, dtype, plan.kept * rowSlots);
  if ('separate' in parts) {
    const queues = new Queues(plan, parts, rowSlots, direction);
    for (let part = 0, row = 0; part < plan.parts; row += plan.counts[part++]) {
      queues.exchange(part, plan.counts[part], packed, row);
    }
  }
  const isPartition = direction === 'partition';
  const rows = new DirectRows(isPartition ? packed : data, isPartition ? data : packed, rowSlots);
  forEachPlaces(plan, (places, start, count) => {
    if (isPartition) rows.scatter(places, count, start);
    else rows.gather(places, count, start);
  });
}

/** The rows of `whole`, in a tensor for each part. */
export function separateRows(
  plan: Plan,
  whole: Tensor,
  rowShape: Shape,
  destination: Destination,
): Tensor[] {
  const { dtype } = whole;
  const anyRows = [0, ...rowShape];
  const shapes: number[][] = [];
  for (let part = 0; part < plan.parts; part++)
    shapes.push(withDimension(anyRows, 0, plan.counts[part]));
  const { reused } = destination;
  if (!reused && methodFor(plan, whole) === 'scatter') return cutPacked(plan, whole, shapes);

  const parts = destination.tensors(dtype, shapes, product(whole.shape));
  const arrays = reused ? { packed: reused.data } : { separate: parts.map(({ data }) => data) };
  route(plan, 'partition', whole, arrays);
  return parts;
}

/** Writing to one array and cutting it up is much faster than writing to thousands at random. */
function cutPacked(plan: Plan, whole: Tensor, shapes: number[][]): Tensor[] {
  const packed = packRows(plan, whole) as Tensor<TypedDType>;
  const rowSlots = whole.data.length / plan.rows;
  let end = 0;
  return shapes.map((shape) => {
    const start = end;
    end += shape[0] * rowSlots;
    return { dtype: packed.dtype, shape, data: sliceOf(packed, start, end) };
  });
}

/** The rows of `whole` that are not dropped, in order of their parts, in one tensor. */
export function packRows<T extends Tensor>(
  plan: Plan,
  whole: T,
  destination = FRESH,
): Tensor<T['dtype']> {
  const shape = [plan.kept, ...whole.shape.slice(plan.shape.length)];
  const room = plan.mayDrop ? product(whole.shape) : undefined;
  const packed = destination.tensor(whole.dtype, shape, room);
  route(plan, 'partition', whole, { packed: packed.data });
  return packed;
}
