// Other libraries' tensors, known by their fields, since the package depends on none of them.
import type { DType } from '../core/dtypes.js';
import { describe, refuse } from '../core/refusal.js';
import { stridesOf } from '../core/shape.js';
import { readFlat, readShape, withShape } from './flat.js';
import { readChoice, readDType } from './options.js';
import type { Fields } from './options.js';
import { readStrided } from './strided.js';
import { isTypedArray, readTypedArray } from './typed-array.js';
import type { Argument } from './typed-array.js';
import { checkWholeNumber } from './whole-numbers.js';

/** These have a `data` that a generic reader would take for something it is not. */
export function refuseUnknownLayout(object: Fields, data: unknown, name: string): void {
  if (typeof data === 'function') {
    refuse(`${name}.data is a method: pass { data: t.dataSync(), shape: t.shape }`);
  }
  if ('strides' in object) {
    refuse(
      `${name} has strides, so its layout is unknown: ` +
        'pass nested arrays, or { data, shape } of a row-major copy',
    );
  }
  if ('getChildAt' in object) refuse(`${name} is Arrow data: pass fromArrow(column)`);
}

/** ONNX Runtime and Transformers.js. A clone has lost its getters, and keeps the fields behind them. */
export function readOnnx(tensor: Fields, name: string): Argument {
  const location = tensor.location ?? tensor.dataLocation ?? 'cpu';
  if (location === 'none') refuse(`${name} is disposed, expected a tensor that holds data`);
  if (location !== 'cpu' && location !== 'cpu-pinned') {
    refuse(`${name} has its data in ${describe(location)}: await its getData() first`);
  }
  const label = readDType(tensor.type, `${name}.type`);
  const shape = readShape(tensor.dims, `${name}.dims`);
  return withShape(readFlat(tensor.data ?? tensor.cpuData, label, `${name}.data`), shape, name);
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

/** scijs `ndarray`. */
export function readNdarray(array: Fields, data: unknown, name: string): Argument {
  const { dtype } = array;
  const label = SCIJS_KINDS.includes(dtype as string)
    ? undefined
    : readDType(dtype, `${name}.dtype`);
  const shape = readShape(array.shape, `${name}.shape`);
  const strides = readShape(array.stride, `${name}.stride`, -Infinity);
  if (strides.length !== shape.length) {
    refuse(
      `${name}.stride has length ${strides.length}, expected ${shape.length}, as its shape has`,
    );
  }
  const offset = checkWholeNumber(array.offset, `${name}.offset`);
  return readStrided(readFlat(data, label, `${name}.data`), { shape, strides, offset }, name);
}

/** npyjs. */
export function readNpy(array: Fields, data: unknown, name: string): Argument {
  const isColumnMajor = readChoice(array.fortranOrder, `${name}.fortranOrder`, [false, true]);
  const shape = readShape(array.shape, `${name}.shape`);
  const stored = readNumpyCode(array.dtype, `${name}.dtype`);
  // npyjs widens float16 unless told not to, and keeps the code either way.
  const isWidened =
    stored === 'float16' && isTypedArray(data) && readTypedArray(data, name).dtype === 'float32';
  const flat = withShape(
    readFlat(data, isWidened ? 'float32' : stored, `${name}.data`),
    shape,
    name,
  );
  if (!isColumnMajor) return flat;
  const strides = stridesOf(shape.slice().reverse()).reverse();
  return readStrided(flat, { shape, strides, offset: 0 }, name);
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
