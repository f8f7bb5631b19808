// The two halves of an object that holds a tensor: its flat data and its shape.
import { convert } from './convert.js';
import { canHold, slotsOf } from '../core/dtypes.js';
import type { DType } from '../core/dtypes.js';
import { refuse, reject } from '../core/refusal.js';
import { checkShapeLimits, formatShape, product } from '../core/shape.js';
import { readNested } from './nested.js';
import { isTypedArray, readTypedArray } from './typed-array.js';
import type { Argument } from './typed-array.js';
import { wholeNumbersOf } from './whole-numbers.js';

/** A whole number for each axis. Strides pass a lower `least`. */
export function readShape(value: unknown, name: string, least = 0): number[] {
  if (isTypedArray(value)) return wholeNumbersOf(readTypedArray(value, name), name, least);
  if (!Array.isArray(value)) reject(name, value, 'a list of dimensions');
  return wholeNumbersOf(readNested(value, name), name, least);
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
  if (!canHold(flat.dtype, label)) {
    refuse(`${name} holds ${flat.dtype}, expected the array type of dtype ${label}`);
  }
  return { ...flat, dtype: label };
}

export function withShape(flat: Argument, shape: number[], name: string): Argument {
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
