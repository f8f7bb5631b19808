// Each router prepares the window, and gives a function that moves a block of rows there to, or
// from, the parts.
import type { TypedData, TypedDType } from '../core/dtypes.js';
import { copyRange } from '../core/storage.js';
import { BLOCK_BYTES, BYTES_PER_PART } from '../core/tuning.js';
import { CACHE_LINE } from '../kernels/window.js';
import type { Window } from '../kernels/window.js';
import { countBits, Regions, routeTwo } from '../kernels/rows.js';
import { rowSplitsOf } from './plan.js';
import type { Plan } from './plan.js';
import type { Queues } from './queues.js';

/** Room in the window for `most` rows, a multiple of 8 unless that is all of them. */
export interface RowBlock {
  dtype: TypedDType;
  data: TypedData;
  most: number;
  rowBytes: number;
}

type Router = (firstRow: number, count: number) => void;

/** Each side has room for a whole block, so the kernel can store full vectors without stopping. */
export function twoWayRouter(window: Window, plan: Plan, queues: Queues, block: RowBlock): Router {
  const bits = window.reserve('uint8', Math.ceil(block.most / 8));
  const zeros = window.reserve(block.dtype, block.data.length);
  const ones = window.reserve(block.dtype, block.data.length);
  return (firstRow, count) => {
    const bytes = Math.ceil(count / 8);
    copyRange(bits, 0, plan.ids, firstRow / 8, bytes);
    const oneCount = countBits(bits, bytes);
    const exchangeSides = () => {
      queues.exchange(0, count - oneCount, zeros, 0);
      queues.exchange(1, oneCount, ones, 0);
    };
    if (queues.direction === 'stitch') exchangeSides();
    routeTwo(queues.direction, bits, count, block.data, block.rowBytes, zeros, ones);
    if (queues.direction === 'partition') exchangeSides();
  };
}

/** Each part has a region of the window, which is emptied or refilled when the kernel uses it up. */
export function regionRouter(window: Window, plan: Plan, queues: Queues, block: RowBlock): Router {
  const { counts, idType } = plan;
  const { rowBytes } = block;
  // Regions a power of two apart would all compete for the same few sets of the cache.
  const share = Math.max(BLOCK_BYTES / counts.length, BYTES_PER_PART) + CACHE_LINE;
  const capacity = Math.floor(share / rowBytes);
  const firstRows = rowSplitsOf(counts.map((count) => Math.min(count, capacity)));
  const gathered = window.reserve(block.dtype, firstRows[counts.length] * queues.rowSlots);
  const regions = new Regions(window, counts.length, gathered, rowBytes);
  const ids = window.reserve(idType, block.most);
  const unmoved = counts.slice();

  const exchangeRegion = (part: number) => {
    const rowCount = Math.min(unmoved[part], capacity);
    queues.exchange(part, rowCount, gathered, firstRows[part] * queues.rowSlots);
  };
  // A part's last region is cut to the rows that are left, so it too is used up exactly.
  const openRegion = (part: number) => {
    regions.open(part, firstRows[part], Math.min(unmoved[part], capacity));
    if (queues.direction === 'stitch') exchangeRegion(part);
  };
  for (let part = 0; part < counts.length; part++) openRegion(part);

  return (firstRow, count) => {
    copyRange(ids, 0, plan.ids, firstRow, count);
    for (let done = 0; done < count;) {
      done += regions.route(queues.direction, ids, block.data, done, count);
      const part = ids[done - 1];
      if (!regions.isUsedUp(part)) continue;
      if (queues.direction === 'partition') exchangeRegion(part);
      unmoved[part] -= Math.min(unmoved[part], capacity);
      openRegion(part);
    }
  };
}
