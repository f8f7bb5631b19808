// The two halves of an object that holds a tensor: its flat data and its shape.
import { canHold, slotsOf } from '../core/dtypes.js';
import type { DType, TypedDType } from '../core/dtypes.js';
import { MAX_RANK } from '../core/limits.js';
import { refuse, reject } from '../core/refusal.js';
import { checkShapeLimits, formatShape, product } from '../core/shape.js';
import { zeros } from '../core/storage.js';
import { convert } from './convert.js';
import { readNested } from './nested.js';
import type { Substitute } from './nested.js';
import { isTypedArray, readTypedArray } from './typed-array.js';
import type { Argument } from './typed-array.js';
import { wholeNumbersOf } from './whole-numbers.js';

/** The field `key` of the object `name`: a whole number for each axis. Strides may be negative. */
export function readShape(value: unknown, name: string, key: string, least = 0): number[] {
  if (Array.isArray(value) && value.length <= MAX_RANK) {
    // A plain list of a few good numbers is the usual case, and needs no tensor.
    const items = new Array<unknown>(value.length);
    let isGood = true;
    for (let i = 0; i < items.length; i++) {
      const item: unknown = value[i];
      const isWhole = typeof item === 'number' && (item | 0) === item && item >= least;
      items[i] = isWhole ? item | 0 : item;
      isGood &&= isWhole;
    }
    if (isGood) return items as number[];
    value = items;
  }
  const field = `${name}.${key}`;
  if (isTypedArray(value)) return wholeNumbersOf(readTypedArray(value, field), field, least);
  if (!Array.isArray(value)) reject(field, value, 'a list of dimensions');
  return wholeNumbersOf(readNested(value, field), field, least);
}

/**
 * The `data` of the object `name`. A label names the bits of a typed array, and converts the values
 * of a plain one.
 */
export function readFlat(
  data: unknown,
  label: DType | undefined,
  name: string,
  substitute?: Substitute,
): Argument {
  const field = `${name}.data`;
  if (isTypedArray(data)) {
    const flat: Argument = readTypedArray(data, field);
    if (label === undefined || label === flat.dtype) return flat;
    if (!canHold(flat.dtype as TypedDType, label)) {
      refuse(`${field} holds ${flat.dtype}, expected the array type of dtype ${label}`);
    }
    flat.dtype = label;
    return flat;
  }
  if (!Array.isArray(data)) reject(field, data, 'a typed array or a flat list');
  const flat = readNested(data, field, label, substitute);
  if (flat.shape.length !== 1) refuse(`${field} is nested, expected a flat list`);
  // The object has a dtype and a shape, even with no values.
  if (flat.untyped) return zeros(label ?? 'float64', flat.shape);
  return label === undefined ? flat : toSlots(flat, label, field);
}

/** Converts a list of values into the slots of `dtype`: for a complex one, they are the parts. */
export function toSlots(values: Argument, dtype: DType, name: string): Argument {
  if (slotsOf(dtype) === 1) return convert(values, dtype, name);
  return { ...convert(values, dtype === 'complex64' ? 'float32' : 'float64', name), dtype };
}

/** Gives `flat` its shape. */
export function withShape(flat: Argument, shape: number[], name: string): Argument {
  const { dtype, data } = flat;
  checkShapeLimits(name, shape);
  const expected = product(shape) * slotsOf(dtype);
  if (data.length !== expected) {
    refuse(
      `${name}.data has length ${data.length}, expected ${expected} for shape ${formatShape(shape)}`,
    );
  }
  flat.shape = shape;
  return flat;
}
