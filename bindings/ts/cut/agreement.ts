// What the tensors of a join must have in common. A plain array with no elements fits any dtype.
import type { DType } from '../core/dtypes.js';
import { checkSameShape, sameShape } from '../core/shape.js';
import { checkDType } from '../input/dense.js';
import type { Argument } from '../input/typed-array.js';

export function checkFitsDType(tensor: Argument, name: string, dtype: DType): void {
  if (!tensor.untyped) checkDType(tensor, name, dtype);
}

/** `name` is that of the list. Unless it is given, the first typed part sets the dtype. */
export function commonDType(
  parts: readonly Argument[],
  name: string,
  dtype = (parts.find((part) => !part.untyped) ?? parts[0]).dtype,
): DType {
  parts.forEach((part, index) => {
    if (part.dtype !== dtype) checkFitsDType(part, `${name}[${index}]`, dtype);
  });
  return dtype;
}

export function commonShape(parts: readonly Argument[], name: string): number[] {
  const { shape } = parts[0];
  parts.forEach((part, index) => {
    if (!sameShape(part.shape, shape)) checkSameShape(`${name}[${index}]`, part.shape, shape);
  });
  return shape;
}
