import { slotBytes } from '../core/dtypes.js';
import type { TypedDType } from '../core/dtypes.js';
import { withDimension } from '../core/shape.js';
import { allocate, copyRange, vector, zeros } from '../core/storage.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { Tensor } from '../core/types.js';
import type { RaggedRows } from '../input/rows.js';
import { countCells, layOutParts, partitionShortRows, rowOverrunBytes } from '../kernels/rows.js';
import type { Window } from '../kernels/window.js';
import { forEachPlaces, rowSplitsOf, sortedRows } from './plan.js';
import type { Plan } from './plan.js';
import { cellSlotsOf, endOfChunk, takeRows } from './ragged-rows.js';
import type { Ragged } from './ragged-rows.js';
import { scratch } from './scratch.js';
import { DIRECT_ROW_BYTES, MOST_RAGGED_PARTS } from './tuning.js';

interface Part {
  values: Tensor<TypedDType>;
  rowSplits: Tensor<'int32'>;
}

/** What it reserves lasts for the window's scope. */
export function partitionRagged(window: Window, plan: Plan, rows: RaggedRows): Ragged[] {
  const { values, levels } = rows;
  const { dtype, data } = values;
  const bytes = dtype === 'string' ? 0 : data.length * slotBytes(dtype);
  const isShort = bytes > 0 && bytes < Math.min(plan.rows, values.shape[0]) * DIRECT_ROW_BYTES;
  if (isShort && levels.length === 1 && plan.parts <= MOST_RAGGED_PARTS) {
    const cells = values as Tensor<TypedDType>;
    const parts = allocateParts(window, plan, cells, levels[0]);
    sortByBlocks(window, plan, cells, levels[0], parts);
    return parts;
  }
  const order = scratch(window, 'int32', plan.kept);
  forEachPlaces(plan, (places, start, count) => {
    for (let i = 0; i < count; i++) if (places[i] >= 0) order[places[i]] = start + i;
  });
  return takeRows(rows, order, rowSplitsOf(plan.counts));
}

function allocateParts(
  window: Window,
  plan: Plan,
  { dtype, shape }: Tensor<TypedDType>,
  splits: Int32Array,
): Part[] {
  const rows = window.reserve('int32', plan.parts);
  const cells = window.reserve('int32', plan.parts).fill(0);
  const bounds = window.reserve('int32', Math.min(plan.rows, BLOCK_ELEMENTS) + 1);
  plan.forEachBlock((ids, start, count) => {
    copyRange(bounds, 0, splits, start, count + 1);
    countCells(ids, count, bounds, shape[0], rows, cells);
  });
  return Array.from(cells, (count, part) => ({
    values: zeros(dtype, withDimension(shape, 0, count)),
    rowSplits: vector('int32', allocate('int32', plan.counts[part] + 1)),
  }));
}

/** A counting sort of each block of rows, and of their row splits with them. */
function sortByBlocks(
  window: Window,
  plan: Plan,
  values: Tensor<TypedDType>,
  splits: Int32Array,
  parts: Part[],
): void {
  const { dtype, data } = values;
  const cellSlots = cellSlotsOf(values);
  const cellBytes = cellSlots * slotBytes(dtype);
  const mostRows = Math.min(plan.rows, sortedRows(plan.parts, 16));
  const mostCells = Math.min(values.shape[0], sortedRows(plan.parts, 2 * cellBytes));
  const gap = Math.ceil(rowOverrunBytes() / cellBytes);
  const perPart = () => window.reserve('int32', plan.parts);
  const [rows, cells, cellCursors, splitCursors] = [perPart(), perPart(), perPart(), perPart()];
  const [rowsDone, ends] = [perPart().fill(0), perPart().fill(0)];
  const ids = window.reserve('int32', mostRows);
  const bounds = window.reserve('int32', mostRows + 1);
  const block = window.reserve(dtype, (mostCells + gap) * cellSlots);
  const partedCells = window.reserve(dtype, (mostCells + plan.parts * gap) * cellSlots);
  const partedSplits = window.reserve('int32', mostRows);

  for (let first = 0, end; first < plan.rows; first = end) {
    end = endOfChunk(splits, first, mostRows, mostCells);
    const count = end - first;
    plan.loadIds(first, count, ids);
    copyRange(bounds, 0, splits, first, count + 1);
    const total = Math.max(0, bounds[count] - bounds[0]);
    const start = bounds[0] * cellSlots;

    // A row longer than a block comes alone.
    if (total > mostCells) {
      const part = ids[0];
      if (part < 0) continue;
      copyRange(parts[part].values.data, ends[part] * cellSlots, data, start, total * cellSlots);
      parts[part].rowSplits.data[++rowsDone[part]] = ends[part] += total;
      continue;
    }
    copyRange(block, 0, data, start, total * cellSlots);
    countCells(ids, count, bounds, total, rows.fill(0), cells.fill(0));
    layOutParts(cells, gap, cellBytes, partedCells, cellCursors);
    layOutParts(rows, 0, 4, partedSplits, splitCursors);
    partitionShortRows(
      ids,
      count,
      bounds,
      block,
      total,
      cellBytes,
      cellCursors,
      splitCursors,
      ends,
    );

    for (let part = 0, row = 0, cell = 0; part < parts.length; part++) {
      if (rows[part] > 0) {
        const { values: target, rowSplits } = parts[part];
        const earlier = (ends[part] - cells[part]) * cellSlots;
        copyRange(target.data, earlier, partedCells, cell * cellSlots, cells[part] * cellSlots);
        copyRange(rowSplits.data, rowsDone[part] + 1, partedSplits, row, rows[part]);
      }
      rowsDone[part] += rows[part];
      row += rows[part];
      cell += cells[part] + gap;
    }
  }
}
