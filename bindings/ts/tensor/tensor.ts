import { convert } from '../input/convert.js';
import type { DType } from '../core/dtypes.js';
import { operation } from '../input/operation.js';
import { refuse } from '../core/refusal.js';
import { checkShapeLimits, formatShape, product, withDimension } from '../core/shape.js';
import type { DTypeOf, Tensor, TensorLike } from '../core/types.js';
import { readTensor } from '../input/dense.js';
import { readDType, readOptions } from '../input/options.js';
import { findWildcard, readWholeNumbers } from '../input/sizes.js';

export interface TensorOptions<D extends DType = DType> {
  /** Reshapes. One dimension may be -1, which takes what is left. */
  shape?: TensorLike;
  /** Converts the values. A value that an integer dtype cannot hold is an error. */
  dtype?: D;
}

/**
 * Makes a `Tensor`. It shares the input's typed array unless it has to convert it.
 *
 * @example
 * ```js
 * const t = tensor([1, 2, 3, 4], { shape: [2, -1], dtype: 'int32' });
 * t; // => { dtype: 'int32', shape: [2, 2], data: Int32Array.of(1, 2, 3, 4) }
 * ```
 */
export function tensor<Input extends TensorLike, D extends DType = DTypeOf<Input>>(
  input: Input,
  options?: TensorOptions<D>,
): Tensor<D> {
  return operation('tensor', () => {
    const given = readOptions(options, ['shape', 'dtype']);
    const dtype = given.dtype === undefined ? undefined : readDType(given.dtype, 'dtype');
    const shape =
      given.shape === undefined ? undefined : readWholeNumbers(given.shape, 'shape', -1);
    const source = readTensor(input, 'input', dtype);
    const newShape = shape ? reshape(shape, product(source.shape)) : source.shape;
    const converted = convert(source, dtype ?? source.dtype, 'input');
    return { dtype: converted.dtype, shape: newShape, data: converted.data } as Tensor<D>;
  });
}

function reshape(wanted: number[], count: number): number[] {
  const wildcard = findWildcard(wanted, 'shape');
  const known = wanted.map(Math.abs);
  checkShapeLimits('the result', known);
  const shape = wildcard < 0 ? known : withDimension(known, wildcard, count / product(known));
  if (!shape.every(Number.isInteger) || product(shape) !== count) {
    refuse(`shape is ${formatShape(wanted)}, expected one that fits ${count} elements in one way`);
  }
  return shape;
}
