import { valuesOf } from '../input/convert.js';
import { isComplex } from '../core/dtypes.js';
import type { DType } from '../core/dtypes.js';
import { checkLimit, MAX_POSITIONS } from '../core/limits.js';
import { operation } from '../input/operation.js';
import { product } from '../core/shape.js';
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
    const shape = isComplex(input.dtype) ? [...input.shape, 2] : input.shape;
    checkLimit('the number of items', product(input.shape), MAX_POSITIONS);
    // Shapes such as [2^30, 0] and [2^20, 1, 1, ...] have far more rows than elements.
    const rows = shape.slice(0, -1).reduceRight((inner, dimension) => dimension * (1 + inner), 0);
    checkLimit('the number of rows', rows, MAX_POSITIONS);
    const values = valuesOf(input);
    let next = 0;
    const build = (depth: number): unknown => {
      if (depth === shape.length) return input.dtype === 'bool' ? !!values[next++] : values[next++];
      // A short row that grew by `push` would take three times the memory.
      const row = new Array<unknown>(shape[depth]);
      for (let i = 0; i < row.length; i++) row[i] = build(depth + 1);
      return row;
    };
    return build(0) as NestedValues<ValueOf<DTypeOf<Input>>>;
  });
}
