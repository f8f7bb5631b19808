// Passes values through the bucketize kernels, for `bucketize` and for histograms.
import { blockOf, copyRuns, shifted } from '../blocks/block.js';
import { isFloat } from '../core/dtypes.js';
import type { RealDType } from '../core/dtypes.js';
import { MAX_PARTS } from '../core/limits.js';
import { refuse } from '../core/refusal.js';
import { formatShape, rejectShape, sameShape } from '../core/shape.js';
import { BLOCK_ELEMENTS, MOST_CELLS, VALUES_PER_CELL } from '../core/tuning.js';
import type { RealTensor } from '../core/types.js';
import { withWindow } from '../core/window.js';
import type { Window } from '../core/window.js';
import type { ParsedBatch } from '../input/batch.js';
import { checkNumeric } from '../input/dense.js';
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
  const listsThatFit = isShared ? columns : Math.max(1, Math.floor(MAX_PARTS / thresholds.length));
  const boxColumns = Math.min(columns, BLOCK_ELEMENTS, listsThatFit);
  const boxRows = Math.min(rows, Math.floor(BLOCK_ELEMENTS / boxColumns));
  const matrix = blockOf({ dtype: values.dtype, shape: [rows, columns], data: values.data });

  withWindow((window) => {
    const loaded = window.reserve(values.dtype, boxRows * boxColumns);
    const buckets = window.reserve('int32', loaded.length);
    const roundsInput = thresholds.dtype === 'float32' && !isFloat(values.dtype);
    const dtype = roundsInput ? 'float32' : values.dtype;
    const input = roundsInput ? window.reserve(dtype, loaded.length) : loaded;
    const operands = { dtype, input: input.byteOffset, buckets: buckets.byteOffset };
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
          if (roundsInput) {
            const [from, to] = [window.code(values.dtype), window.code(dtype)];
            window.kernels.convert(from, loaded.byteOffset, count, to, input.byteOffset);
          }
          search(count);
          visit(buckets, box);
        }
      });
    }
  });
}

/** Addresses in the window. */
interface Operands {
  dtype: RealDType;
  input: number;
  buckets: number;
}

function loadThresholds(window: Window, thresholds: Thresholds, start: number, count: number) {
  const { dtype, data, justAbove } = thresholds;
  const address = window.load(dtype, data.subarray(start, start + count)).byteOffset;
  window.kernels.toThresholds(window.code(dtype), address, count, justAbove);
  return address;
}

function searchOneList(window: Window, thresholds: Thresholds, operands: Operands, size: number) {
  const { kernels } = window;
  const [length] = thresholds.reachable;
  const list = loadThresholds(window, thresholds, 0, length);
  const cells = size < length ? 0 : Math.min(MOST_CELLS, Math.floor(size / VALUES_PER_CELL));
  const table = window.reserve('int32', cells).byteOffset;
  const search = window.reserve('uint8', kernels.SEARCH_BYTES).byteOffset;
  kernels.prepareSearch(search, window.code(thresholds.dtype), list, length, table, cells);
  const dtype = window.code(operands.dtype);
  return (count: number) => {
    kernels.bucketize(search, dtype, operands.input, count, operands.buckets);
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
    window.kernels.bucketizeByPosition(
      window.code(dtype),
      input,
      count,
      loaded,
      length,
      reachable.byteOffset,
      lists,
      buckets,
    );
  };
}
