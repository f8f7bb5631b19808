import { ARRAY_OF, slotsOf } from '../core/dtypes.js';
import type { DType, TypedData, TypedDType } from '../core/dtypes.js';
import { refuse } from '../core/refusal.js';
import { product } from '../core/shape.js';
import type { DTypeOfTag, Tensor, TypedArray } from '../core/types.js';

const DTYPE_OF_TAG: DTypeOfTag = {
  Int8Array: 'int8',
  Int16Array: 'int16',
  Int32Array: 'int32',
  BigInt64Array: 'int64',
  Uint8Array: 'uint8',
  Uint8ClampedArray: 'uint8',
  Uint16Array: 'uint16',
  Uint32Array: 'uint32',
  BigUint64Array: 'uint64',
  Float16Array: 'float16',
  Float32Array: 'float32',
  Float64Array: 'float64',
};

/** The built-in getters see arrays from any realm, and no subclass can override them. */
function builtIn<Key extends keyof TypedArray>(array: unknown, key: Key): TypedArray[Key] {
  return Reflect.get(Int8Array.prototype as TypedArray, key, array);
}

export function isTypedArray(value: unknown): value is TypedArray {
  return (
    ArrayBuffer.isView(value) && Object.hasOwn(DTYPE_OF_TAG, builtIn(value, Symbol.toStringTag))
  );
}

function rejectDetached(name: string): never {
  refuse(`${name} has a buffer that is detached or was resized, expected one that is intact`);
}

/** A tensor as read from an argument. It never leaves the library. */
export interface Argument<D extends DType = DType> extends Tensor<D> {
  /** Whether `data` is the caller's own memory, and not a copy. */
  borrowed?: true;
}

/** A rank 1 tensor on the array's memory, whose `data` is a plain typed array of this realm. */
export function readTypedArray(array: TypedArray, name: string): Argument<TypedDType> {
  const dtype = DTYPE_OF_TAG[builtIn(array, Symbol.toStringTag)];
  const length = builtIn(array, 'length');
  try {
    // A detached or out-of-bounds array looks empty, but its methods throw.
    if (length === 0) Int8Array.prototype.at.call(array, 0);
  } catch {
    rejectDetached(name);
  }
  const ArrayClass = ARRAY_OF[dtype];
  const data =
    Object.getPrototypeOf(array) === ArrayClass.prototype
      ? (array as TypedData)
      : new ArrayClass(builtIn(array, 'buffer'), builtIn(array, 'byteOffset'), length);
  return { dtype, shape: [length], data, borrowed: true };
}

/** Call once all arguments are read: a getter of a later one may have detached an earlier one. */
export function checkIntact({ dtype, shape, data }: Tensor, name: string): void {
  if (data.length !== product(shape) * slotsOf(dtype)) rejectDetached(name);
}

export function checkAllIntact(tensors: readonly (Tensor | undefined)[], name: string): void {
  tensors.forEach((tensor, index) => {
    if (tensor) checkIntact(tensor, `${name}[${index}]`);
  });
}
