// Hands a batch to the sketches, as runs of each position's values. Where a sketch is halved depends
// on where its runs end, so the sizes here cannot change without changing results.
import { blockOf } from '../../blocks/block.js';
import { copyBlock } from '../../blocks/copy.js';
import { copyRange } from '../../core/storage.js';
import type { RealTensor } from '../../core/types.js';
import { convertValues } from '../../kernels/numbers.js';
import { withWindow } from '../../kernels/window.js';
import type { Placed } from '../placement.js';
import type { SketchTable } from './sketch-table.js';
import { FEWEST_KERNEL_VALUES } from './tuning.js';

const BLOCK_VALUES = 2 ** 16;
const FEWEST_BLOCK_ROWS = 2 ** 8;

/** Returns the number of values other than NaN. */
export function feed(
  table: SketchTable,
  { values, positions, places }: Placed<RealTensor>,
): number {
  if (values.data.length === 0) return 0;
  if (positions === 1) return table.addRun(0, values.dtype, values.data);
  if (!places) return feedColumns(table, values, positions);
  let added = 0;
  for (let start = 0; start < places.length; start += BLOCK_VALUES) {
    withWindow((window) => {
      const block = window.load(values.dtype, values.data.subarray(start, start + BLOCK_VALUES));
      const doubles = window.reserve('float64', block.length);
      convertValues(values.dtype, block, 'float64', doubles, block.length);
      added += table.scatter(doubles, places.subarray(start, start + block.length));
    });
  }
  return added;
}

function feedColumns(table: SketchTable, { dtype, data }: RealTensor, columns: number): number {
  const rows = data.length / columns;
  const blockRows = Math.min(rows, Math.max(FEWEST_BLOCK_ROWS, Math.floor(BLOCK_VALUES / columns)));
  const blockColumns = Math.min(columns, Math.floor(BLOCK_VALUES / blockRows));
  let added = 0;
  for (let column = 0; column < columns; column += blockColumns) {
    const width = Math.min(blockColumns, columns - column);
    for (let row = 0; row < rows; row += blockRows) {
      withWindow((window) => {
        const height = Math.min(blockRows, rows - row);
        const block = window.reserve(dtype, width * height);
        const offset = row * columns + column;
        if (height === 1) {
          copyRange(block, 0, data, offset, width);
        } else {
          const shape = [width, height];
          const source = { dtype, data, offset, strides: [1, columns] };
          copyBlock(blockOf({ dtype, shape, data: block }), source, shape);
        }

        if (height < FEWEST_KERNEL_VALUES) {
          const doubles = window.reserve('float64', block.length);
          convertValues(dtype, block, 'float64', doubles, block.length);
          added += table.addShortRuns(column, doubles, height);
          return;
        }
        for (let i = 0; i < width; i++) {
          added += table.addRun(column + i, dtype, block.subarray(i * height, (i + 1) * height));
        }
      });
    }
  }
  return added;
}
