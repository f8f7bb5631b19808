import { rejectElement } from '../input/convert.js';
import { slotBytes } from '../core/dtypes.js';
import type { Data, TypedData, TypedDType } from '../core/dtypes.js';
import { MAX_ELEMENTS } from '../core/limits.js';
import { operation } from '../input/operation.js';
import { refuse } from '../core/refusal.js';
import { firstAtOrAbove } from '../core/search.js';
import { checkSameShape } from '../core/shape.js';
import { copyRange, wordsOf, wordsPerSlot, zeros } from '../core/storage.js';
import type { Words } from '../core/storage.js';
import {
  BLOCK_BYTES,
  DIRECT_RUN_BYTES,
  FEWEST_ROWS_PER_VISIT,
  SET_RUN_WORDS,
} from '../core/tuning.js';
import type { DTypeOf, Tensor, TensorLike } from '../core/types.js';
import { withWindow } from '../kernels/window.js';
import { checkDType } from '../input/dense.js';
import { readIndices } from '../input/ids.js';
import { checkHoldsNumbers } from '../input/whole-numbers.js';
import { rowShapeOf } from '../groups/row-shape.js';
import { scatterRows } from '../kernels/rows.js';

interface Piece {
  indices: Int32Array;
  data: Data;
}

/**
 * Puts each row of each piece of `data` at the place that its index names, as TensorFlow's
 * DynamicStitch. The last duplicate wins, and gaps are zero.
 *
 * @example
 * ```js
 * toArray(dynamicStitch([[0, 3], [1]], [[10, 40], [20]])); // => [10, 20, 0, 40]
 * ```
 */
export function dynamicStitch<Input extends TensorLike>(
  indices: readonly TensorLike[],
  data: readonly Input[],
): Tensor<DTypeOf<Input>> {
  return operation('dynamicStitch', (reader) => {
    const places = reader.tensors(indices, 'indices');
    const rows = reader.tensors(data, 'data');
    reader.finish();
    if (rows.length !== places.length) {
      refuse(`data has length ${rows.length}, expected ${places.length}, as indices has`);
    }
    const { dtype } = rows[0];
    const rowShape = rowShapeOf(rows[0], places[0].shape, 'data[0]', 'indices[0]');
    rows.forEach((piece, index) => {
      checkDType(piece, `data[${index}]`, dtype);
      checkSameShape(`data[${index}]`, piece.shape, [...places[index].shape, ...rowShape]);
    });

    let rowCount = 0;
    let allRise = true;
    const pieces = places.map((given, index): Piece => {
      const name = `indices[${index}]`;
      const ids = checkHoldsNumbers(given, name);
      const { values, largest, firstFall } = readIndices(ids, { name, end: Infinity }, 1);
      if (largest >= MAX_ELEMENTS) {
        rejectElement(ids, values.indexOf(largest), name, `less than ${largest}`, 'LIMIT_EXCEEDED');
      }
      rowCount = Math.max(rowCount, largest + 1);
      allRise &&= firstFall === values.length;
      return { indices: values, data: rows[index].data };
    });

    const whole = zeros(dtype, [rowCount, ...rowShape]);
    if (whole.data.length > 0) stitchPieces(whole, pieces, allRise);
    return whole;
  }) as Tensor<DTypeOf<Input>>;
}

function stitchPieces({ dtype, shape, data }: Tensor, pieces: Piece[], allRise: boolean): void {
  const rowSlots = data.length / shape[0];
  if (allRise && dtype !== 'string' && rowSlots * slotBytes(dtype) < DIRECT_RUN_BYTES) {
    const blockRows = Math.min(shape[0], Math.floor(BLOCK_BYTES / (rowSlots * slotBytes(dtype))));
    const visits = Math.ceil(shape[0] / blockRows) * pieces.length;
    const rows = pieces.reduce((sum, piece) => sum + piece.indices.length, 0);
    if (rows >= visits * FEWEST_ROWS_PER_VISIT) {
      stitchByBlocks(dtype, data, pieces, rowSlots, blockRows);
      return;
    }
  }
  for (const piece of pieces) scatter(data, piece, rowSlots);
}

/** With rising indices, each block of the result takes one run of each piece, and is written once. */
function stitchByBlocks(
  dtype: TypedDType,
  whole: Data,
  pieces: Piece[],
  rowSlots: number,
  blockRows: number,
): void {
  withWindow((window) => {
    const places = window.reserve('int32', blockRows);
    const rows = window.reserve(dtype, blockRows * rowSlots);
    const block = window.reserve(dtype, rows.length);
    const rowBytes = rowSlots * slotBytes(dtype);
    const used = new Int32Array(pieces.length);

    for (let first = 0; first * rowSlots < whole.length; first += blockRows) {
      wordsOf(block).fill(0);
      pieces.forEach(({ indices, data }, piece) => {
        const start = used[piece];
        const limit = Math.min(indices.length, start + blockRows);
        used[piece] = firstAtOrAbove(indices, first + blockRows, start, limit);
        const count = used[piece] - start;
        copyRange(places, 0, indices, start, count);
        copyRange(rows, 0, data, start * rowSlots, count * rowSlots);
        scatterRows(places, count, rows, rowBytes, first, block);
      });
      const start = first * rowSlots;
      copyRange(whole, start, block, 0, Math.min(block.length, whole.length - start));
    }
  });
}

/** Rows in random order land all over the result, which no window can hold. */
function scatter(whole: Data, { indices, data }: Piece, rowSlots: number): void {
  if (Array.isArray(data) || rowSlots * wordsPerSlot(data) >= SET_RUN_WORDS) {
    for (let row = 0; row < indices.length; row++) {
      copyRange(whole, indices[row] * rowSlots, data, row * rowSlots, rowSlots);
    }
  } else {
    scatterWords(
      wordsOf(whole as TypedData),
      indices,
      wordsOf(data),
      rowSlots * wordsPerSlot(data),
    );
  }
}

function scatterWords(whole: Words, indices: Int32Array, rows: Words, rowWords: number): void {
  if (rowWords === 1) {
    for (let row = 0; row < indices.length; row++) whole[indices[row]] = rows[row];
    return;
  }
  for (let row = 0, from = 0; row < indices.length; row++) {
    const start = indices[row] * rowWords;
    for (let word = 0; word < rowWords; word++) whole[start + word] = rows[from++];
  }
}
