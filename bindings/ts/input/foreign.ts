// Other libraries' tensors, known by their fields, since the package depends on none of them.
import { slotsOf } from '../core/dtypes.js';
import type { DType } from '../core/dtypes.js';
import { describe, refuse } from '../core/refusal.js';
import { product, stridesOf } from '../core/shape.js';
import { readFlat, readShape, withShape } from './flat.js';
import type { Substitute } from './nested.js';
import { readChoice, readDType } from './options.js';
import type { Fields } from './options.js';
import { viewOf } from './strided.js';
import type { View } from './strided.js';
import { isTypedArray, readTypedArray } from './typed-array.js';
import type { Argument } from './typed-array.js';
import { checkWholeNumber } from './whole-numbers.js';

/** These have a `data` that a generic reader would take for something it is not. */
export function refuseUnknownLayout(object: Fields, data: unknown, name: string): void {
  if (typeof data === 'function') {
    refuse(`${name}.data is a method: pass { data: t.dataSync(), shape: t.shape }`);
  }
  if ('getChildAt' in object || ('nullCount' in object && 'type' in object)) {
    refuse(`${name} is Arrow data: pass fromArrow(column)`);
  }
  if ('strides' in object) refuseField(name, 'strides');
  if ('indptr' in object) refuseField(name, 'indptr');
  if ('fortran_order' in object && object.fortran_order) refuseField(name, 'fortran_order');
  // In scijs it is a list, which only repeats what the strides say.
  if ('order' in object && !('stride' in object) && isColumnOrder(object.order)) {
    refuseField(name, 'order');
  }
}

const isColumnOrder = (order: unknown) =>
  typeof order === 'string' && /^(f$|fortran|col)/i.test(order);

export function refuseField(name: string, field: string): never {
  refuse(
    `${name} has ${field}, so its layout is unknown: ` +
      'pass nested arrays, or { data, shape } of a row-major copy',
  );
}

/** ONNX Runtime and Transformers.js. A clone has lost its getters, and keeps the fields behind them. */
export function readOnnx(tensor: Fields, name: string, substitute?: Substitute): Argument {
  refuseUnknownLayout(tensor, undefined, name);
  // Transformers.js has a method of this name.
  if ('stride' in tensor && typeof tensor.stride === 'object') refuseField(name, 'stride');
  const location = tensor.location ?? tensor.dataLocation ?? 'cpu';
  if (location === 'none') refuse(`${name} is disposed, expected a tensor that holds data`);
  if (location !== 'cpu' && location !== 'cpu-pinned') {
    refuse(`${name} has its data in ${describe(location)}: await its getData() first`);
  }
  const label = readDType(tensor.type, `${name}.type`);
  const shape = readShape(tensor.dims, name, 'dims');
  return withShape(readFlat(tensor.data ?? tensor.cpuData, label, name, substitute), shape, name);
}

/** What scijs calls kinds of `data` that are not named as our dtypes are. The data tells. */
const SCIJS_KINDS = [
  undefined,
  'array',
  'buffer',
  'generic',
  'uint8_clamped',
  'bigint64',
  'biguint64',
];

/** A scijs `ndarray`, or a chunk of zarrita, which has no `offset`. */
export function readNdarray(
  array: Fields,
  data: unknown,
  name: string,
  substitute?: Substitute,
): View {
  const { dtype } = array;
  const label = SCIJS_KINDS.includes(dtype as string)
    ? undefined
    : readDType(dtype, `${name}.dtype`);
  const shape = readShape(array.shape, name, 'shape');
  const strides = readShape(array.stride, name, 'stride', -Infinity);
  if (strides.length !== shape.length) {
    refuse(
      `${name}.stride has length ${strides.length}, expected ${shape.length}, as its shape has`,
    );
  }
  const hasOffset = 'offset' in array;
  const offset = hasOffset ? checkWholeNumber(array.offset, `${name}.offset`) : 0;
  const flat = readFlat(data, label, name, substitute);
  // With no offset, only a view of all the data is sure to start at its start.
  if (!hasOffset && flat.data.length !== product(shape) * slotsOf(flat.dtype)) {
    refuse(`${name} has strides over part of its data, expected an offset beside them`);
  }
  return viewOf(flat, { shape, strides, offset }, name);
}

/** npyjs. */
export function readNpy(
  array: Fields,
  data: unknown,
  name: string,
  substitute?: Substitute,
): Argument | View {
  const isColumnMajor = readChoice(array.fortranOrder, `${name}.fortranOrder`, [false, true]);
  const shape = readShape(array.shape, name, 'shape');
  const stored = readNumpyCode(array.dtype, `${name}.dtype`);
  // npyjs widens float16 unless told not to, and keeps the code either way.
  const isWidened =
    stored === 'float16' && isTypedArray(data) && readTypedArray(data, name).dtype === 'float32';
  const flat = withShape(
    readFlat(data, isWidened ? 'float32' : stored, name, substitute),
    shape,
    name,
  );
  if (!isColumnMajor) return flat;
  const strides = stridesOf(shape.slice().reverse()).reverse();
  return viewOf(flat, { shape, strides, offset: 0 }, name);
}

const NUMPY_KINDS: Record<string, string> = { i: 'int', u: 'uint', f: 'float', c: 'complex' };

/** A code is a kind and a size in bytes, so `i8` is int64. */
function readNumpyCode(code: unknown, name: string): DType {
  const match = typeof code === 'string' ? /^([iufcbU])(\d+)$/.exec(code) : null;
  if (!match) return readDType(code, name);
  const [, kind, bytes] = match;
  if (kind === 'b') return 'bool';
  if (kind === 'U') return 'string';
  return readDType(`${NUMPY_KINDS[kind]}${8 * Number(bytes)}`, name);
}
