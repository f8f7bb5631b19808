import { product, rejectShape } from '../core/shape.js';
import { copyRange } from '../core/storage.js';
import type { DTypeOf, RaggedTensor, RealTensor, Tensor, TensorLike } from '../core/types.js';
import { MOVES_RAGGED_ROWS, takeRows } from '../groups/ragged-rows.js';
import { raggedRowsOf, readRows } from '../input/rows.js';
import type { Ragged, RaggedResult } from '../groups/ragged-rows.js';
import { scratch } from '../groups/scratch.js';
import type { RaggedBatch } from '../input/batch.js';
import { streamIds } from '../input/ids.js';
import { operation } from '../input/operation.js';
import { checkOptions } from '../input/options.js';
import { readWholeNumber, resolveAxis } from '../input/sizes.js';
import { checkHoldsNumbers } from '../input/whole-numbers.js';
import { withWindow } from '../kernels/window.js';
import type { OutOptions } from '../output/destination.js';
import { checkRaggedAxis, pickRows } from './pick.js';

/**
 * Picks cells along an axis by their indices, as `tf.gather` and `np.take`.
 *
 * @param x - A tensor of any dtype, of rank 1 or more.
 * @param indices - Whole numbers below the length of the axis, in any order, with repeats. Their
 * shape stands in the place of the axis, so a scalar drops it.
 * @param axis - 0 by default. A negative one counts from the end.
 * @param options - `out` becomes the result's `data`.
 * @throws `OUT_OF_RANGE` for an index that is negative, past the axis or not whole.
 * `INVALID_ARGUMENT` for an axis that `x` lacks, or an `out` that does not fit. `LIMIT_EXCEEDED`
 * for a result of more than 2^31 - 1 elements.
 * @example
 * ```js
 * toArray(gather(['cat', 'dog', 'owl'], [2, 0, 2])); // => ['owl', 'cat', 'owl']
 * toArray(gather([[1, 2, 3], [4, 5, 6]], [2, 0], 1)); // => [[3, 1], [6, 4]]
 * ```
 * @category Select
 */
export function gather<Input extends TensorLike>(
  x: Input,
  indices: TensorLike,
  axis?: TensorLike,
  options?: OutOptions<DTypeOf<Input>>,
): Tensor<DTypeOf<Input>>;
/**
 * Picks rows of a ragged tensor by indices of rank 1. The result has `int32` row splits.
 *
 * @example
 * ```js
 * toArray(gather(toRagged([[1, 2], [], [3]]), [2, 0])); // => [[3], [1, 2]]
 * ```
 * @category Select
 */
export function gather<Values>(
  x: RaggedTensor<Values>,
  indices: TensorLike,
  axis?: 0,
): RaggedResult<Values>;
export function gather(
  x: unknown,
  indices: unknown,
  axis: unknown = 0,
  options?: unknown,
): unknown {
  return operation('gather', (reader) => {
    const rows = readRows(reader, x, 'x');
    const places = checkHoldsNumbers(reader.tensor(indices, 'indices'), 'indices');
    const givenAxis = readWholeNumber(axis, 'axis');
    const destination = reader.finish(checkOptions(options, ['out']).out);
    if (rows.kind === 'ragged') {
      destination.checkFresh(MOVES_RAGGED_ROWS);
      checkRaggedAxis(givenAxis, rows);
      return gatherRagged(rows, places);
    }

    const { dtype, shape } = rows.values;
    const along = resolveAxis(givenAxis, shape.length);
    const before = shape.slice(0, along);
    const result = destination.tensor(dtype, before.concat(places.shape, shape.slice(along + 1)));
    pickRows(result, rows.values, product(before), places, { name: 'indices', end: shape[along] });
    return destination.handOver(result);
  });
}

function gatherRagged(rows: RaggedBatch, indices: RealTensor): Ragged {
  if (indices.shape.length !== 1) rejectShape('indices', indices.shape, 'rank 1, as x is ragged');
  return withWindow((window) => {
    const order = scratch(window, 'int32', indices.shape[0]);
    const rule = { name: 'indices', end: rows.rowStarts.length - 1 };
    streamIds(indices, rule, (block, count, start) => {
      copyRange(order, start, block, 0, count);
    });
    return takeRows(raggedRowsOf(rows), order)[0];
  });
}
