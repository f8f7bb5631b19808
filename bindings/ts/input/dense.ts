// Reads any `TensorLike` as a `Tensor`, sharing its memory where that is row-major already.
import { convert } from '../core/convert.js';
import { ARRAY_OF, isReal, slotsOf } from '../core/dtypes.js';
import type { DType } from '../core/dtypes.js';
import { refuse, reject } from '../core/refusal.js';
import { checkShapeLimits, formatShape, product, rejectShape, sameShape } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import type { RealTensor, Tensor } from '../core/types.js';
import { checkWholeNumber, wholeNumbersOf } from './whole-numbers.js';
import { readNested } from './nested.js';
import { isRecord, readDType, readList } from './options.js';
import type { Fields } from './options.js';
import { checkAllIntact, isTypedArray, readTypedArray } from './typed-array.js';
import type { Argument } from './typed-array.js';

/** `wanted` is the dtype that the caller will convert to. */
export function readTensor(value: unknown, name: string, wanted?: DType): Argument {
  if (isRecord(value)) return readObject(value, name);
  const tensor = isTypedArray(value)
    ? readTypedArray(value, name)
    : readNested(value, name, wanted);
  checkShapeLimits(name, tensor.shape);
  return tensor;
}

export function readTensors(value: unknown, name: string): Argument[] {
  const tensors = readList(value, name, readTensor);
  checkAllIntact(tensors, name);
  return tensors;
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

/** The shape of `tensor` after the dimensions that ids of shape `idShape` stand for. */
export function rowShapeOf(tensor: Tensor, name: string, idShape: Shape): number[] {
  if (!sameShape(tensor.shape.slice(0, idShape.length), idShape)) {
    rejectShape(
      name,
      tensor.shape,
      `one that starts with ${formatShape(idShape)}, as its ids have`,
    );
  }
  return tensor.shape.slice(idShape.length);
}

function readObject(object: Fields, name: string): Argument {
  const { data } = object;
  if (typeof data === 'function') {
    refuse(`${name}.data is a method: pass { data: t.dataSync(), shape: t.shape }`);
  }
  for (const key of ['strides', 'stride', 'dims', 'fortranOrder']) {
    if (key in object) refuse(`${name} has ${key}, expected row-major { data, shape }`);
  }
  if (data === undefined) reject(name, object, 'a typed array, nested arrays or { data, shape }');

  const { shape, dtype } = object;
  const label = dtype === undefined ? undefined : readDType(dtype, `${name}.dtype`);
  if (shape === undefined && 'width' in object) return readImage(object, data, label, name);
  const dimensions = readShape(shape, `${name}.shape`);
  return withShape(readFlat(data, label, `${name}.data`), dimensions, name);
}

function readShape(value: unknown, name: string): number[] {
  if (!Array.isArray(value) && !isTypedArray(value)) reject(name, value, 'a list of dimensions');
  return wholeNumbersOf(readTensor(value, name), name, 0);
}

/** A label names the bits of a typed array, and converts the values of a plain one. */
export function readFlat(data: unknown, label: DType | undefined, name: string): Argument {
  if (Array.isArray(data)) {
    const flat = readNested(data, name, label);
    if (flat.shape.length !== 1) refuse(`${name} is nested, expected a flat list`);
    if (label === undefined || slotsOf(label) === 1)
      return convert(flat, label ?? flat.dtype, name);
    return { ...convert(flat, label === 'complex64' ? 'float32' : 'float64', name), dtype: label };
  }
  if (!isTypedArray(data)) reject(name, data, 'a typed array or a flat list');
  const flat = readTypedArray(data, name);
  if (label === undefined || label === flat.dtype) return flat;
  if (label === 'string' || flat.dtype === 'float16' || ARRAY_OF[label] !== ARRAY_OF[flat.dtype]) {
    refuse(`${name} holds ${flat.dtype}, expected the array type of dtype ${label}`);
  }
  return { ...flat, dtype: label };
}

function withShape(flat: Argument, shape: number[], name: string): Argument {
  const { dtype, data } = flat;
  checkShapeLimits(name, shape);
  const expected = product(shape) * slotsOf(dtype);
  if (data.length !== expected) {
    refuse(
      `${name}.data has length ${data.length}, expected ${expected} for shape ${formatShape(shape)}`,
    );
  }
  return { ...flat, shape };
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
