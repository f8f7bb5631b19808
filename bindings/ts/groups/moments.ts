// Adds values straight into a table with a `Moments` record for each cell. A function that
// throws has changed no record of a table outside the window.
import type { RealDType, TypedData } from '../core/dtypes.js';
import { copyRange } from '../core/storage.js';
import type { RealTensor } from '../core/types.js';
import { renumberCells, widenPresent } from '../kernels/sample.js';
import * as kernels from '../kernels/statistics.js';
import type { CellRange } from '../kernels/statistics.js';
import { openWindow, withWindow } from '../kernels/window.js';
import type { Window } from '../kernels/window.js';
import {
  BOX_ELEMENTS,
  CELLS_PER_PASS,
  FEWEST_BOX_ROWS,
  MOST_PASSES,
  RECORDS_PER_BLOCK,
  RECORDS_PER_VALUE,
} from './accumulation-tuning.js';
import type { Feed } from './tally.js';

export interface ValueBlock {
  dtype: RealDType;
  values: TypedData;
  /** Each value's cell, or -1. Without them, all are in cell 0. */
  cells?: Int32Array | undefined;
  weights?: Float64Array | undefined;
}

/** Of the window's free space, what a pass leaves for the blocks that it is fed. */
const SHARE_FOR_BLOCKS = 1 / 8;

/** `count` records in the window: a copy, unless the table is there. */
function includeRecords(window: Window, table: Float64Array, first: number, count: number) {
  const { width } = kernels.momentsLayout();
  const isAll = count * width === table.length;
  return window.include(
    'float64',
    isAll ? table : table.subarray(first * width, (first + count) * width),
  );
}

/** Calls `change` on `count` records in the window, which then replace those of the table. */
function changeRecords(
  table: Float64Array,
  first: number,
  count: number,
  change: (records: Float64Array, window: Window) => void,
): void {
  withWindow((window) => {
    const records = includeRecords(window, table, first, count);
    change(records, window);
    if (records.buffer !== table.buffer) table.set(records, first * kernels.momentsLayout().width);
  });
}

function openRange(window: Window, records: Float64Array, first: number): CellRange {
  const { width, runWidth } = kernels.momentsLayout();
  const runs = window.reserve('float64', (records.length / width + 1) * runWidth).fill(0);
  return { records, runs, first };
}

function addBlock(range: CellRange, { dtype, values, cells, weights }: ValueBlock): void {
  if (cells) kernels.addByCell(range, dtype, values, cells, weights);
  else kernels.addAll(range.records, dtype, values);
}

/** The feed's cells are below `end`. */
export function addByCell(table: Float64Array, end: number, feed: Feed<ValueBlock>): void {
  const { width, runWidth } = kernels.momentsLayout();
  const room = openWindow().roomFor(8 * (width + runWidth)) * (1 - SHARE_FOR_BLOCKS);
  const perPass = Math.min(Math.floor(room), CELLS_PER_PASS);
  if (end === 0 || end > Math.min(feed.size * RECORDS_PER_VALUE, perPass * MOST_PASSES)) {
    addToFewOfMany(table, feed);
    return;
  }
  // The first pass throws all that any would, before it changes the table.
  for (let first = 0; first < end; first += perPass) {
    changeRecords(table, first, Math.min(perPass, end - first), (records, window) => {
      const range = openRange(window, records, first);
      feed.forEach((block) => {
        addBlock(range, block);
      });
      kernels.closeRuns(range);
    });
  }
}

/** Brings only the records that a block touches into the window, so the cost follows the batch. */
function addToFewOfMany(table: Float64Array, feed: Feed<ValueBlock>): void {
  const { width } = kernels.momentsLayout();
  feed.check();
  feed.forEach((block) => {
    withWindow((window) => {
      const cells = (block.cells ??= window.reserve('int32', block.values.length).fill(0));
      const touched = window.reserve('int32', cells.length);
      const count = renumberCells(window, cells, touched);
      const records = window.reserve('float64', count * width);
      for (let slot = 0, at = 0; slot < count; slot++) {
        const start = touched[slot] * width;
        for (let field = 0; field < width; field++) records[at++] = table[start + field];
      }
      const range = openRange(window, records, 0);
      addBlock(range, block);
      kernels.closeRuns(range);
      for (let slot = 0, at = 0; slot < count; slot++) {
        const start = touched[slot] * width;
        for (let field = 0; field < width; field++) table[start + field] = records[at++];
      }
    });
  });
}

/** Adds each column of a matrix to its cell. `noData` is one element of the values' dtype. */
export function addColumns(
  table: Float64Array,
  columns: number,
  { dtype, data }: RealTensor,
  noData?: TypedData,
): void {
  const rows = data.length / columns;
  const widest = Math.floor(BOX_ELEMENTS / Math.min(rows, FEWEST_BOX_ROWS));
  for (let column = 0; column < columns; column += widest) {
    const width = Math.min(widest, columns - column);
    const tallest = Math.floor(BOX_ELEMENTS / width);
    changeRecords(table, column, width, (records, window) => {
      const absent = noData && window.load(dtype, noData);
      for (let row = 0; row < rows; row += tallest) {
        window.scope(() => {
          const box = window.reserve(dtype, width * Math.min(tallest, rows - row));
          const run = width === columns ? box.length : width;
          for (let at = 0, from = row * columns + column; at < box.length; at += run) {
            copyRange(box, at, data, from, run);
            from += columns;
          }
          const isReady = dtype === 'float64' && !absent;
          const doubles = isReady ? (box as Float64Array) : window.reserve('float64', box.length);
          if (!isReady) widenPresent(dtype, box, absent, doubles);
          kernels.addColumns(records, doubles);
        });
      }
    });
  }
}

/** Calls `visit` on each block, in the window, of the first `count` records. */
export function forEachRecords(
  table: Float64Array,
  count: number,
  visit: (records: Float64Array, first: number, window: Window) => void,
): void {
  for (let first = 0; first < count; first += RECORDS_PER_BLOCK) {
    withWindow((window) => {
      visit(
        includeRecords(window, table, first, Math.min(RECORDS_PER_BLOCK, count - first)),
        first,
        window,
      );
    });
  }
}

export function mergeTables(table: Float64Array, other: Float64Array, count: number): void {
  const { width } = kernels.momentsLayout();
  forEachRecords(other, count, (theirs, first) => {
    changeRecords(table, first, theirs.length / width, (own) => {
      kernels.mergeMoments(own, theirs);
    });
  });
}
