// Regroups a batch so that each position's values are consecutive, which is how kernels take them.
import { blockOf } from '../blocks/block.js';
import { copyBlock } from '../blocks/copy.js';
import { allocate, vector } from '../core/storage.js';
import { REGROUP_ELEMENTS, REGROUP_ROWS } from '../core/tuning.js';
import type { RealTensor } from '../core/types.js';
import { withWindow } from '../kernels/window.js';
import { makePlan } from '../groups/plan.js';
import { packRows } from '../groups/route.js';
import type { Placed } from './placement.js';

/** Runs laid end to end in `data`, which lasts only for the visit. Lengths may be 0. */
export interface Runs {
  data: RealTensor['data'];
  lengths: Int32Array;
  /** Distinct. A position may come again in a later visit. */
  positions: Int32Array;
}

/** Visits at most `REGROUP_ELEMENTS` values, and as many runs, at a time. */
export function forEachRuns(placed: Placed<RealTensor>, visit: (runs: Runs) => void): void {
  const { values, positions, places } = placed;
  const size = values.data.length;
  if (size === 0) return;
  if (!places && positions > 1) {
    transposeBlocks(values, positions, visit);
    return;
  }
  for (let start = 0; start < size; start += REGROUP_ELEMENTS) {
    const data = values.data.subarray(start, start + REGROUP_ELEMENTS);
    if (places) {
      const groups = numberGroups(places.subarray(start, start + data.length), positions);
      const plan = makePlan(vector('int32', groups.ids), groups.positions.length);
      const packed = packRows(plan, vector(values.dtype, data));
      visit({ data: packed.data, lengths: plan.counts, positions: groups.positions });
    } else {
      visit({ data, lengths: Int32Array.of(data.length), positions: Int32Array.of(0) });
    }
  }
}

/** Calls `visit` on each run that is not empty. A whole batch is one run. */
export function forEachRun(
  placed: Placed<RealTensor>,
  visit: (position: number, run: RealTensor['data']) => void,
): void {
  if (placed.positions === 1 && placed.values.data.length > 0) {
    visit(0, placed.values.data);
    return;
  }
  forEachRuns(placed, ({ data, lengths, positions }) => {
    for (let run = 0, start = 0; run < lengths.length; start += lengths[run++]) {
      if (lengths[run] > 0) visit(positions[run], data.subarray(start, start + lengths[run]));
    }
  });
}

function countFrom(first: number, length: number): Int32Array {
  const numbers = new Int32Array(length);
  for (let i = 0; i < length; i++) numbers[i] = first + i;
  return numbers;
}

/** When positions outnumber values, only those in use get a group, so the cost follows the batch. */
function numberGroups(places: Int32Array, positions: number) {
  if (positions <= places.length) return { ids: places, positions: countFrom(0, positions) };
  const groupOf = new Map<number, number>();
  const ids = places.map((position) => {
    const group = groupOf.get(position) ?? groupOf.size;
    groupOf.set(position, group);
    return group;
  });
  return { ids, positions: Int32Array.from(groupOf.keys()) };
}

function transposeBlocks(
  { dtype, data }: RealTensor,
  columns: number,
  visit: (runs: Runs) => void,
) {
  const rows = data.length / columns;
  const blockRows = Math.min(rows, Math.max(REGROUP_ROWS, Math.floor(REGROUP_ELEMENTS / columns)));
  const blockColumns = Math.min(columns, Math.floor(REGROUP_ELEMENTS / blockRows));
  withWindow((window) => {
    const block = window.reserve(dtype, blockRows * blockColumns);
    for (let column = 0; column < columns; column += blockColumns) {
      const positions = countFrom(column, Math.min(blockColumns, columns - column));
      const lengths = allocate('int32', positions.length);
      for (let row = 0; row < rows; row += blockRows) {
        const shape = [positions.length, Math.min(blockRows, rows - row)];
        const source = { dtype, data, offset: row * columns + column, strides: [1, columns] };
        copyBlock(blockOf({ dtype, shape, data: block }), source, shape);
        const runs = block.subarray(0, shape[0] * shape[1]);
        visit({ data: runs, lengths: lengths.fill(shape[1]), positions });
      }
    }
  });
}
