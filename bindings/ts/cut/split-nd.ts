import type { DType } from '../core/dtypes.js';
import { operation } from '../input/operation.js';
import { refuse } from '../core/refusal.js';
import type { DTypeOf, Tensor, TensorLike } from '../core/types.js';
import { readOptions } from '../input/options.js';
import type { OutOptions } from '../output/destination.js';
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
  return operation('splitND', (reader) => {
    const given = readOptions(options, ['paddings']);
    const counts = readCounts(numSplits, 'numSplits');
    const paddings = readSplitPaddings(given.paddings, counts);
    const whole = reader.tensor(input, 'input');
    return cutTiles(whole, counts, paddings, reader.finish());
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
  return operation('concatND', (reader) => {
    const given = readOptions(options, ['paddings', 'shape', 'out']);
    if (given.paddings !== undefined && given.shape !== undefined) {
      refuse('paddings and shape are both given, expected at most one');
    }
    const counts = readCounts(numConcats, 'numConcats');
    const paddings = readPaddings(given.paddings, counts);
    const crop = given.shape === undefined ? undefined : readWholeNumbers(given.shape, 'shape', 0);
    const parts = reader.tensors(tiles, 'tiles');
    const destination = reader.finish(given.out);

    const padded = paddedShapeOf(parts, counts);
    if (crop) checkWithin(crop, 'shape', padded);
    const whole = destination.tensor(parts[0].dtype, crop ?? withoutPaddings(padded, paddings));
    joinTiles(whole, parts, counts);
    return destination.handOver(whole);
  }) as Tensor<DTypeOf<Input>>;
}
