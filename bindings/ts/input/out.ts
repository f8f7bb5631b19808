import { ARRAY_OF, canHold, slotsOf } from '../core/dtypes.js';
import type { DataOf, DType, TypedData, TypedDType } from '../core/dtypes.js';
import { refuse, reject } from '../core/refusal.js';
import { checkShapeLimits, product } from '../core/shape.js';
import { zeros } from '../core/storage.js';
import type { Tensor } from '../core/types.js';
import { isTypedArray, readTypedArray } from './typed-array.js';

export interface OutOptions<D extends DType = DType> {
  /** A typed array of the result's type and exact length, which becomes the result's `data`. */
  out?: DataOf[Exclude<D, 'string'>];
}

export function readOut(out: unknown): Tensor<TypedDType> {
  if (!isTypedArray(out)) reject('out', out, 'a typed array');
  return readTypedArray(out, 'out');
}

function overlap(a: TypedData, b: TypedData): boolean {
  const start = Math.max(a.byteOffset, b.byteOffset);
  const end = Math.min(a.byteOffset + a.byteLength, b.byteOffset + b.byteLength);
  return start < end && a.buffer === b.buffer;
}

/** Has `fill` write every element of a result, which lives in `out` if that is given. */
export function produce<D extends DType>(
  { dtype, shape }: { dtype: D; shape: number[] },
  out: unknown,
  inputs: readonly Tensor[],
  fill: (result: Tensor<D>) => void,
): Tensor<D> {
  if (out === undefined) {
    const result = zeros(dtype, shape);
    fill(result);
    return result;
  }

  checkShapeLimits('the result', shape);
  const wanted: DType = dtype;
  if (wanted === 'string') refuse('out is given, but a string result has no typed array');
  const { dtype: given, data } = readOut(out);
  if (!canHold(given, dtype)) refuse(`out holds ${given}, expected a ${ARRAY_OF[wanted].name}`);
  const length = product(shape) * slotsOf(dtype);
  if (data.length !== length) refuse(`out has length ${data.length}, expected ${length}`);
  if (inputs.some((input) => !Array.isArray(input.data) && overlap(input.data, data))) {
    refuse('out overlaps an input, expected separate memory');
  }
  fill({ dtype, shape, data: data as DataOf[D] });
  return { dtype, shape, data: out as DataOf[D] };
}
