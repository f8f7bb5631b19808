import type { DType } from '../core/dtypes.js';
import { operation } from '../core/operation.js';
import { refuse } from '../core/refusal.js';
import type { DTypeOf, Tensor, TensorLike } from '../core/types.js';
import { readTensor, readTensors } from '../input/dense.js';
import { readOptions } from '../input/options.js';
import { produce } from '../input/out.js';
import type { OutOptions } from '../input/out.js';
import { readWholeNumbers } from '../input/sizes.js';
import {
  checkWithin,
  cutTiles,
  joinTiles,
  paddedShapeOf,
  readCounts,
  readPaddings,
  readSplitPaddings,
  withoutPaddings,
} from './equal-grid.js';

export interface SplitNDOptions {
  /** Zeros to append along each axis before cutting, or `'auto'` for the least that divides. */
  paddings?: TensorLike;
}

export interface ConcatNDOptions<D extends DType = DType> extends OutOptions<D> {
  /** How much to drop from the end of each axis. */
  paddings?: TensorLike;
  /** The shape to crop to, in place of `paddings`. */
  shape?: TensorLike;
}

/**
 * Cuts a tensor into a grid of equal tiles, in row-major order, as TensorFlow's XlaSplitND.
 *
 * @example
 * ```js
 * const tiles = splitND([[1, 2, 3], [4, 5, 6]], [1, 2], { paddings: 'auto' });
 * tiles.map(toArray); // => [[[1, 2], [4, 5]], [[3, 0], [6, 0]]]
 * ```
 */
export function splitND<Input extends TensorLike>(
  input: Input,
  numSplits: TensorLike,
  options?: SplitNDOptions,
): Tensor<DTypeOf<Input>>[] {
  return operation('splitND', () => {
    const given = readOptions(options, ['paddings']);
    const counts = readCounts(numSplits, 'numSplits');
    const paddings = readSplitPaddings(given.paddings, counts);
    return cutTiles(readTensor(input, 'input'), counts, paddings);
  }) as Tensor<DTypeOf<Input>>[];
}

/**
 * Joins a grid of equal tiles, as TensorFlow's XlaConcatND. It undoes `splitND`.
 *
 * @example
 * ```js
 * toArray(concatND([[1, 2], [3, 0]], [2], { shape: [3] })); // => [1, 2, 3]
 * ```
 */
export function concatND<Input extends TensorLike>(
  tiles: readonly Input[],
  numConcats: TensorLike,
  options?: ConcatNDOptions<DTypeOf<Input>>,
): Tensor<DTypeOf<Input>> {
  return operation('concatND', () => {
    const given = readOptions(options, ['paddings', 'shape', 'out']);
    if (given.paddings !== undefined && given.shape !== undefined) {
      refuse('paddings and shape are both given, expected at most one');
    }
    const counts = readCounts(numConcats, 'numConcats');
    const paddings = readPaddings(given.paddings, counts);
    const crop = given.shape === undefined ? undefined : readWholeNumbers(given.shape, 'shape', 0);
    const parts = readTensors(tiles, 'tiles');

    const padded = paddedShapeOf(parts, counts);
    if (crop) checkWithin(crop, 'shape', padded);
    const joined = { dtype: parts[0].dtype, shape: crop ?? withoutPaddings(padded, paddings) };
    return produce(joined, given.out, parts, (whole) => {
      joinTiles(whole, parts, counts);
    });
  }) as Tensor<DTypeOf<Input>>;
}
