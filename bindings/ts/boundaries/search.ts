// Passes values through the bucketize kernels, for `bucketize` and for histograms.
import { blockOf, copyRuns, shifted } from '../blocks/block.js';
import { isFloat } from '../core/dtypes.js';
import type { RealDType, TypedData } from '../core/dtypes.js';
import { refuse } from '../core/refusal.js';
import { formatShape, rejectShape, sameShape } from '../core/shape.js';
import { BLOCK_ELEMENTS, MOST_CELLS, VALUES_PER_CELL } from '../core/tuning.js';
import type { RealTensor } from '../core/types.js';
import { openWindow, withWindow } from '../kernels/window.js';
import type { Window } from '../kernels/window.js';
import type { ParsedBatch } from '../input/batch.js';
import { checkNumeric } from '../input/dense.js';
import {
  prepareSearch,
  searchBuckets,
  searchBucketsByPosition,
  toThresholds,
} from '../kernels/buckets.js';
import { convertValues } from '../kernels/numbers.js';
import type { BucketRule } from './boundaries.js';
import type { Thresholds } from './thresholds.js';

/** The values of a batch that suits the rule. */
export function valuesToBucketize(
  { kind, name, values }: ParsedBatch,
  rule: BucketRule,
): RealTensor {
  if (rule.positions.length > 0) {
    const each = `boundaries has a list for each position of ${formatShape(rule.positions)}`;
    if (kind !== 'dense') refuse(`${name} is ${kind}, expected dense, as ${each}`);
    if (!sameShape(values.shape.slice(1), rule.positions)) {
      rejectShape(name, values.shape, `[rows, ${rule.positions.join(', ')}], as ${each}`);
    }
  }
  return checkNumeric(values, name);
}

/** A box of the values, seen as a matrix. */
export interface Box {
  origin: [row: number, column: number];
  shape: [rows: number, columns: number];
}

/**
 * Calls `visit` on the int32 buckets, in the window, of each box of the values. `columns` is the
 * number of threshold lists when there are several, and any divisor of the size when there is one.
 */
export function forEachBucketBox(
  values: RealTensor,
  columns: number,
  thresholds: Thresholds,
  visit: (buckets: Int32Array, box: Box) => void,
): void {
  const size = values.data.length;
  if (size === 0) return;
  const rows = size / columns;
  const isShared = thresholds.reachable.length === 1;
  // Half of the window is left for the box, and for what `visit` needs.
  const listBytes = 2 * thresholds.length * thresholds.data.BYTES_PER_ELEMENT;
  const listsThatFit = isShared ? columns : Math.max(1, openWindow().roomFor(listBytes));
  const boxColumns = Math.min(columns, BLOCK_ELEMENTS, listsThatFit);
  const boxRows = Math.min(rows, Math.floor(BLOCK_ELEMENTS / boxColumns));
  const matrix = blockOf({ dtype: values.dtype, shape: [rows, columns], data: values.data });

  withWindow((window) => {
    const loaded = window.reserve(values.dtype, boxRows * boxColumns);
    const buckets = window.reserve('int32', loaded.length);
    const roundsInput = thresholds.dtype === 'float32' && !isFloat(values.dtype);
    const dtype = roundsInput ? 'float32' : values.dtype;
    const input = roundsInput ? window.reserve(dtype, loaded.length) : loaded;
    const operands = { dtype, input, buckets };
    const shared = isShared ? searchOneList(window, thresholds, operands, size) : undefined;

    for (let column = 0; column < columns; column += boxColumns) {
      const width = Math.min(boxColumns, columns - column);
      window.scope(() => {
        const search = shared ?? searchByPosition(window, thresholds, operands, column, width);
        for (let row = 0; row < rows; row += boxRows) {
          const box: Box = { origin: [row, column], shape: [Math.min(boxRows, rows - row), width] };
          const count = box.shape[0] * width;
          const target = blockOf({ dtype: values.dtype, shape: box.shape, data: loaded });
          copyRuns(target, shifted(matrix, box.origin), box.shape);
          if (roundsInput) convertValues(values.dtype, loaded, dtype, input, count);
          search(count);
          visit(buckets, box);
        }
      });
    }
  });
}

/** In the window. */
interface Operands {
  dtype: RealDType;
  input: TypedData;
  buckets: Int32Array;
}

function loadThresholds(window: Window, thresholds: Thresholds, start: number, count: number) {
  const { dtype, data, justAbove } = thresholds;
  const loaded = window.load(dtype, data.subarray(start, start + count));
  toThresholds(dtype, loaded, justAbove);
  return loaded;
}

function searchOneList(window: Window, thresholds: Thresholds, operands: Operands, size: number) {
  const [length] = thresholds.reachable;
  const list = loadThresholds(window, thresholds, 0, length);
  const cells = size < length ? 0 : Math.min(MOST_CELLS, Math.floor(size / VALUES_PER_CELL));
  const search = prepareSearch(window, thresholds.dtype, list, cells);
  return (count: number) => {
    searchBuckets(search, operands.dtype, operands.input, count, operands.buckets);
  };
}

function searchByPosition(
  window: Window,
  thresholds: Thresholds,
  { dtype, input, buckets }: Operands,
  first: number,
  lists: number,
) {
  const { length } = thresholds;
  const loaded = loadThresholds(window, thresholds, first * length, lists * length);
  const reachable = window.load('int32', thresholds.reachable.subarray(first, first + lists));
  return (count: number) => {
    searchBucketsByPosition(loaded, reachable, dtype, input, count, buckets);
  };
}
