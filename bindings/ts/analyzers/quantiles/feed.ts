// Hands a batch to the sketches, as runs of each position's values. Where a sketch is halved depends
// on where its runs end, so the sizes here cannot change without changing results.
import { blockOf } from '../../blocks/block.js';
import { copyBlock } from '../../blocks/copy.js';
import { allocate, copyRange } from '../../core/storage.js';
import { BLOCK_ELEMENTS } from '../../core/tuning.js';
import type { RealTensor } from '../../core/types.js';
import { noDataAs } from '../../input/no-data.js';
import { convertValues } from '../../kernels/numbers.js';
import { widenPresent } from '../../kernels/sample.js';
import { stream } from '../../kernels/stream.js';
import { withWindow } from '../../kernels/window.js';
import { checkIndices, forEachPresentBlock } from '../cells.js';
import { isPlain } from '../sample.js';
import type { Sample } from '../sample.js';
import { gather } from './gather.js';
import type { Gathered } from './gather.js';
import type { SketchTable } from './sketch-table.js';
import { FEWEST_KERNEL_VALUES, MOST_SCATTERED_SKETCHES } from './tuning.js';

const BLOCK_VALUES = 2 ** 16;
const FEWEST_BLOCK_ROWS = 2 ** 8;

/** Returns the number of values that were seen, but were NaN or `noData`. */
export function feed(table: SketchTable, sample: Sample, values: RealTensor): number {
  if (isPlain(sample) && sample.noData === undefined) {
    checkIndices(sample);
    if (sample.size === 0) return 0;
    const { positions } = sample;
    return positions === 1
      ? table.addRun(0, values.dtype, values.data)
      : feedColumns(table, values, positions);
  }
  if (sample.cells > MOST_SCATTERED_SKETCHES && sample.size >= sample.cells) {
    return feedInOrder(table, sample, values);
  }
  if (sample.cells > 1 || sample.plan) return feedScattered(table, sample, values);
  let missing = 0;
  forEachPresentBlock(sample, values, (block) => {
    missing += table.addRun(0, block.dtype, block.values);
  });
  return missing;
}

/** Where runs end does not matter to a sketch that stays short of full. The others are scattered. */
function feedInOrder(table: SketchTable, sample: Sample, values: RealTensor): number {
  const gathered = gather({ ...sample, noData: undefined }, values);
  const { lengths } = gathered;
  const doubles = toDoubles(gathered, sample.noData);
  const isDone = allocate('uint8', sample.cells).fill(1);
  let missing = 0;
  for (let cell = 0, start = 0; cell < lengths.length; start += lengths[cell++]) {
    if (lengths[cell] === 0) continue;
    if (table.hasRoom(cell, lengths[cell]))
      missing += table.addShortRun(cell, doubles, start, lengths[cell]);
    else isDone[cell] = 0;
  }
  return isDone.includes(0) ? missing + feedScattered(table, sample, values, isDone) : missing;
}

/** With NaN for `noData`. */
function toDoubles({ dtype, data }: Gathered, noData: Sample['noData']): Float64Array {
  const doubles = allocate('float64', data.length);
  const element = noDataAs(noData, dtype);
  withWindow((window) => {
    const absent = element && window.load(dtype, element);
    const block = window.reserve(dtype, Math.min(data.length, BLOCK_ELEMENTS));
    const widened = window.reserve('float64', block.length);
    stream(data, block, (count, start) => {
      widenPresent(dtype, block, absent, widened);
      copyRange(doubles, start, widened, 0, count);
    });
  });
  return doubles;
}

function feedScattered(
  table: SketchTable,
  sample: Sample,
  values: RealTensor,
  isDone?: Uint8Array,
): number {
  return withWindow((window) => {
    const doubles = window.reserve('float64', Math.min(sample.size, BLOCK_VALUES));
    const cells = window.reserve('int32', doubles.length);
    let missing = 0;
    let filled = 0;
    const scatter = () => {
      for (let i = 0; isDone && i < filled; i++)
        if (cells[i] >= 0 && isDone[cells[i]]) cells[i] = -1;
      missing += table.scatter(window.within(doubles, 'float64', 0, filled), cells);
      filled = 0;
    };
    forEachPresentBlock(sample, values, (block) => {
      const { length } = block.values;
      if (filled + length > doubles.length) scatter();
      const room = window.within(doubles, 'float64', filled, length);
      convertValues(block.dtype, block.values, 'float64', room, length);
      cells.set(block.cells as Int32Array, filled);
      filled += length;
    });
    scatter();
    return missing;
  });
}

function feedColumns(table: SketchTable, { dtype, data }: RealTensor, columns: number): number {
  const rows = data.length / columns;
  const blockRows = Math.min(rows, Math.max(FEWEST_BLOCK_ROWS, Math.floor(BLOCK_VALUES / columns)));
  const blockColumns = Math.min(columns, Math.floor(BLOCK_VALUES / blockRows));
  let missing = 0;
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
          for (let i = 0; i < width; i++) {
            missing += table.addShortRun(column + i, doubles, i * height, height);
          }
          return;
        }
        for (let i = 0; i < width; i++) {
          missing += table.addRun(column + i, dtype, block.subarray(i * height, (i + 1) * height));
        }
      });
    }
  }
  return missing;
}
