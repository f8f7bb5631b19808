import { valuesOf } from '../core/convert.js';
import { isComplex } from '../core/dtypes.js';
import type { DType } from '../core/dtypes.js';
import { checkLimit, MAX_POSITIONS } from '../core/limits.js';
import { operation } from '../core/operation.js';
import type { DTypeOf, TensorLike } from '../core/types.js';
import { readTensor } from '../input/dense.js';

type ValueOf<D extends DType> = D extends 'int64' | 'uint64'
  ? bigint
  : D extends 'bool'
    ? boolean
    : D extends 'string'
      ? string
      : D extends 'complex64' | 'complex128'
        ? [number, number]
        : number;

type NestedValues<Value> = Value | NestedValues<Value>[];

/**
 * Gives nested arrays of numbers, bigints, booleans or strings, or one value at rank 0. A complex
 * number is `[re, im]`.
 *
 * @example
 * ```js
 * toArray({ data: Float32Array.of(1, 2, 3, 4), shape: [2, 2] }); // => [[1, 2], [3, 4]]
 * ```
 */
export function toArray<Input extends TensorLike>(t: Input): NestedValues<ValueOf<DTypeOf<Input>>> {
  return operation('toArray', () => {
    const input = readTensor(t, 't');
    // Rows count too, since a shape such as [2^30, 0] has no elements but many arrays.
    let items = 1;
    for (const dimension of input.shape) {
      checkLimit('the number of items', (items *= dimension), MAX_POSITIONS);
    }
    const shape = isComplex(input.dtype) ? [...input.shape, 2] : input.shape;
    const values = valuesOf(input);
    let next = 0;
    const build = (depth: number): unknown => {
      if (depth === shape.length) return input.dtype === 'bool' ? !!values[next++] : values[next++];
      const row: unknown[] = [];
      for (let i = 0; i < shape[depth]; i++) row.push(build(depth + 1));
      return row;
    };
    return build(0) as NestedValues<ValueOf<DTypeOf<Input>>>;
  });
}
