import { checkLimit, MAX_PARTS } from '../core/limits.js';
import type { Tensor } from '../core/types.js';
import type { DenseBatch, RaggedBatch } from '../input/batch.js';
import { checkSameShape } from '../core/shape.js';
import { withWindow } from '../kernels/window.js';
import type { Destination } from '../output/destination.js';
import { forEachPlaces, rowSplitsOf } from './plan.js';
import type { Plan } from './plan.js';
import { MOVES_RAGGED_ROWS, takeRows } from './ragged-rows.js';
import { raggedRowsOf } from '../input/rows.js';
import type { Ragged } from './ragged-rows.js';
import { separateRows } from './route.js';
import { rowShapeOf } from './row-shape.js';
import { scratch } from './scratch.js';

/** The rows of `data`, in a dense or ragged tensor for each part. */
export function partitionRows(
  plan: Plan,
  data: DenseBatch | RaggedBatch,
  destination: Destination,
): Tensor[] | Ragged[] {
  checkLimit('the number of parts', plan.parts, MAX_PARTS);
  if (data.kind === 'dense') {
    return separateRows(plan, data.values, rowShapeOf(data.values.shape, plan.shape), destination);
  }
  destination.checkFresh(MOVES_RAGGED_ROWS);
  checkSameShape('partitions', plan.shape, [data.rowStarts.length - 1]);
  return withWindow((window) => {
    const order = scratch(window, 'int32', plan.kept);
    forEachPlaces(plan, (places, start, count) => {
      for (let i = 0; i < count; i++) if (places[i] >= 0) order[places[i]] = start + i;
    });
    return takeRows(raggedRowsOf(data), order, rowSplitsOf(plan.counts));
  });
}
