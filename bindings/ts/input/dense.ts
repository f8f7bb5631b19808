// Reads any `TensorLike` as a `Tensor`, sharing its memory where that is row-major already.
import { isReal, slotsOf } from '../core/dtypes.js';
import type { DType } from '../core/dtypes.js';
import { refuse, reject } from '../core/refusal.js';
import { checkShapeLimits, product } from '../core/shape.js';
import type { RealTensor, Tensor } from '../core/types.js';
import { readFlat, readShape, withShape } from './flat.js';
import { readNdarray, readNpy, readOnnx, refuseUnknownLayout } from './foreign.js';
import { readNested } from './nested.js';
import { isRecord, readDType } from './options.js';
import type { Fields } from './options.js';
import { isTypedArray, readTypedArray } from './typed-array.js';
import type { Argument } from './typed-array.js';
import { checkWholeNumber } from './whole-numbers.js';

/**
 * For a short argument that is copied at once. Any other goes through a `Reader`. `wanted` is the
 * dtype that the caller will convert to.
 */
export function readTensor(value: unknown, name: string, wanted?: DType): Argument {
  if (isRecord(value)) return readObject(value, name);
  const tensor = isTypedArray(value)
    ? readTypedArray(value, name)
    : readNested(value, name, wanted);
  checkShapeLimits(name, tensor.shape);
  const isUntyped = tensor.dtype === 'float64' && tensor.data.length === 0 && Array.isArray(value);
  return isUntyped ? { ...tensor, untyped: true } : tensor;
}

/** For functions that compute with the values: the integer and float dtypes. */
export function checkNumeric(tensor: Tensor, name: string): RealTensor {
  if (!isReal(tensor.dtype) || tensor.dtype === 'bool') {
    refuse(`${name} has dtype ${tensor.dtype}, expected integers or floats`);
  }
  return tensor as RealTensor;
}

export function checkDType(tensor: Tensor, name: string, expected: DType): void {
  if (tensor.dtype !== expected) refuse(`${name} has dtype ${tensor.dtype}, expected ${expected}`);
}

function readObject(object: Fields, name: string): Argument {
  // First, since reading `data` throws when an ONNX Runtime tensor has none.
  if ('dims' in object && 'type' in object) return readOnnx(object, name);
  const { data } = object;
  refuseUnknownLayout(object, data, name);
  if (data === undefined) reject(name, object, 'a typed array, nested arrays or { data, shape }');
  if ('stride' in object) return readNdarray(object, data, name);
  if ('fortranOrder' in object) return readNpy(object, data, name);

  const { shape, dtype } = object;
  const label = dtype === undefined ? undefined : readDType(dtype, `${name}.dtype`);
  if (shape === undefined && 'width' in object) return readImage(object, data, label, name);
  const dimensions = readShape(shape, `${name}.shape`);
  return withShape(readFlat(data, label, `${name}.data`), dimensions, name);
}

function readImage(image: Fields, data: unknown, label: DType | undefined, name: string): Argument {
  const { width, height, channels } = image;
  const shape = [
    checkWholeNumber(height, `${name}.height`, 0),
    checkWholeNumber(width, `${name}.width`, 0),
  ];
  const flat = readFlat(data, label, `${name}.data`);
  const depth = channels ?? flat.data.length / slotsOf(flat.dtype) / product(shape);
  if (channels === undefined && !(Number.isInteger(depth) && (depth as number) > 0)) {
    refuse(
      `${name}.data has length ${flat.data.length}, expected whole channels for ` +
        `${shape[1]} x ${shape[0]} pixels`,
    );
  }
  return withShape(flat, [...shape, checkWholeNumber(depth, `${name}.channels`, 0)], name);
}
