import { moveGrid } from '../blocks/grid.js';
import { slotsOf } from '../core/dtypes.js';
import type { TypedDType } from '../core/dtypes.js';
import { operation } from '../input/operation.js';
import { refuse, reject } from '../core/refusal.js';
import { formatShape, product, rejectShape, sameShape, withDimension } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import type { DTypeOf, Tensor, TensorLike } from '../core/types.js';
import { checkDType } from '../input/dense.js';
import { readOptionalChoice, readOptions } from '../input/options.js';
import type { Reader } from '../input/reader.js';
import type { OutOptions } from '../output/destination.js';
import {
  findWildcard,
  readPartCount,
  readWholeNumber,
  readWholeNumbers,
  resolveAxis,
} from '../input/sizes.js';
import type { Argument } from '../input/typed-array.js';

export interface SplitOptions {
  /**
   * Copies nothing, and returns subarrays of the input. The input must be a contiguous typed array
   * in which every dimension before `axis` is 1.
   */
  view?: boolean;
}

/**
 * Cuts a tensor into equal parts along an axis, as TensorFlow's Split.
 *
 * @example
 * ```js
 * split([1, 2, 3, 4], 2).map(toArray); // => [[1, 2], [3, 4]]
 * ```
 */
export function split<Input extends TensorLike>(
  value: Input,
  numSplit: TensorLike,
  axis: TensorLike = 0,
  options?: SplitOptions,
): Tensor<DTypeOf<Input>>[] {
  return operation('split', (reader) => {
    const count = readPartCount(numSplit, 'numSplit');
    return splitAlong(reader, value, axis, options, (dimension) => {
      if (dimension % count !== 0) reject('numSplit', count, `a divisor of ${dimension}`);
      return new Array<number>(count).fill(dimension / count);
    });
  }) as Tensor<DTypeOf<Input>>[];
}

/**
 * Cuts a tensor into parts of the given sizes along an axis, as TensorFlow's SplitV. One size may
 * be -1, which takes what is left.
 *
 * @example
 * ```js
 * const [boxes, scores] = splitV([[1, 2, 9], [3, 4, 8]], [2, -1], 1);
 * toArray(boxes); // => [[1, 2], [3, 4]]
 * toArray(scores); // => [[9], [8]]
 * ```
 */
export function splitV<Input extends TensorLike>(
  value: Input,
  sizeSplits: TensorLike,
  axis: TensorLike = 0,
  options?: SplitOptions,
): Tensor<DTypeOf<Input>>[] {
  return operation('splitV', (reader) => {
    const sizes = readWholeNumbers(sizeSplits, 'sizeSplits', -1);
    if (sizes.length === 0) refuse('sizeSplits is empty, expected at least one size');
    const wildcard = findWildcard(sizes, 'sizeSplits');
    const total = sizes.reduce((sum, size) => sum + Math.max(size, 0), 0);
    return splitAlong(reader, value, axis, options, (dimension) => {
      if (wildcard < 0 ? total !== dimension : total > dimension) {
        const expected = wildcard < 0 ? dimension : `at most ${dimension}`;
        refuse(`sizeSplits adds up to ${total}, expected ${expected}, the length of the axis`);
      }
      return wildcard < 0 ? sizes : withDimension(sizes, wildcard, dimension - total);
    });
  }) as Tensor<DTypeOf<Input>>[];
}

/**
 * Joins tensors along an axis, as TensorFlow's ConcatV2. It undoes `split` and `splitV`.
 *
 * @example
 * ```js
 * toArray(concat([[[1], [3]], [[2], [4]]], 1)); // => [[1, 2], [3, 4]]
 * ```
 */
export function concat<Input extends TensorLike>(
  values: readonly Input[],
  axis: TensorLike = 0,
  options?: OutOptions<DTypeOf<Input>>,
): Tensor<DTypeOf<Input>> {
  return operation('concat', (reader) => {
    const { out } = readOptions(options, ['out']);
    const givenAxis = readWholeNumber(axis, 'axis');
    const parts = reader.tensors(values, 'values');
    const destination = reader.finish(out);
    const [{ dtype, shape }] = parts;
    const along = resolveAxis(givenAxis, shape.length);
    parts.forEach((part, index) => {
      checkDType(part, `values[${index}]`, dtype);
      if (!sameShape(part.shape, withDimension(shape, along, part.shape[along]))) {
        rejectShape(`values[${index}]`, part.shape, `${formatShape(shape)} but for axis ${along}`);
      }
    });

    const edges = edgesAlong(shape, along, parts);
    const whole = destination.tensor(
      dtype,
      withDimension(shape, along, edges[along][parts.length]),
    );
    moveGrid({ whole, edges, parts }, 'join');
    return destination.handOver(whole);
  }) as Tensor<DTypeOf<Input>>;
}

function splitAlong(
  reader: Reader,
  value: unknown,
  axis: unknown,
  options: unknown,
  sizesFor: (dimension: number) => number[],
): Tensor[] {
  const view = readOptionalChoice(readOptions(options, ['view']).view, 'view', [false, true]);
  const givenAxis = readWholeNumber(axis, 'axis');
  const whole = reader.tensor(value, 'value');
  const destination = reader.finish();
  const along = resolveAxis(givenAxis, whole.shape.length);
  const shapes = sizesFor(whole.shape[along]).map((size) =>
    withDimension(whole.shape, along, size),
  );
  if (view) return viewsOf(whole, along, shapes);

  const parts = destination.tensors(whole.dtype, shapes);
  moveGrid({ whole, edges: edgesAlong(whole.shape, along, parts), parts }, 'cut');
  return parts;
}

function edgesAlong(shape: Shape, along: number, parts: readonly Tensor[]): number[][] {
  const cuts = [0];
  parts.forEach((part, index) => cuts.push(cuts[index] + part.shape[along]));
  return shape.map((dimension, axis) => (axis === along ? cuts : [0, dimension]));
}

function viewsOf(whole: Argument, along: number, shapes: number[][]): Tensor[] {
  if (!whole.borrowed) refuse('view is true, but value is not held in a contiguous typed array');
  if (whole.shape.slice(0, along).some((dimension) => dimension !== 1)) {
    rejectShape('value', whole.shape, `1 in every dimension before axis ${along}, as view is true`);
  }
  const { dtype, data } = whole as Tensor<TypedDType>;
  let end = 0;
  return shapes.map((shape) => {
    const start = end;
    end += product(shape) * slotsOf(dtype);
    return { dtype, shape, data: data.subarray(start, end) };
  });
}
