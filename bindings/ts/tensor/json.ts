import { valuesOf } from '../input/convert.js';
import { isBigInt, slotsOf } from '../core/dtypes.js';
import type { DType } from '../core/dtypes.js';
import { operation } from '../input/operation.js';
import { refuse, reject } from '../core/refusal.js';
import { checkShapeLimits, formatShape, product } from '../core/shape.js';
import { allocateList } from '../core/storage.js';
import type { DTypeOf, Tensor, TensorLike } from '../core/types.js';
import { readTensor } from '../input/dense.js';
import { readFlat } from '../input/flat.js';
import { isRecord, readDType } from '../input/options.js';
import { readWholeNumbers } from '../input/sizes.js';
import { decodeBigInt, decodeNumber, encodeNumber } from '../core/json-values.js';

/** A tensor that `JSON.stringify` carries without loss. */
export interface TensorJSON<D extends DType = DType> {
  dtype: D;
  shape: number[];
  /** Flat and row-major. NaN, the infinities, -0 and 64-bit integers are strings. */
  values: (number | string | boolean)[];
}

/**
 * Writes a tensor as plain JSON data, for instance to save fitted boundaries.
 *
 * @example
 * ```js
 * tensorToJSON([0.5, Infinity]); // => { dtype: 'float64', shape: [2], values: [0.5, 'Infinity'] }
 * ```
 */
export function tensorToJSON<Input extends TensorLike>(t: Input): TensorJSON<DTypeOf<Input>> {
  return operation('tensorToJSON', () => {
    const input = readTensor(t, 't');
    const values = allocateList<number | string | boolean>(input.data.length, 0);
    const slots = valuesOf(input);
    for (let i = 0; i < values.length; i++) {
      const slot = slots[i];
      if (input.dtype === 'bool') values[i] = slot !== 0;
      else values[i] = typeof slot === 'string' ? slot : encodeNumber(slot);
    }
    return { dtype: input.dtype as DTypeOf<Input>, shape: input.shape, values };
  });
}

/**
 * Reads what `tensorToJSON` wrote, or the same form from another language.
 *
 * @example
 * ```js
 * const saved = '{ "dtype": "float32", "shape": [2], "values": [0.5, "NaN"] }';
 * tensorFromJSON(JSON.parse(saved)).data; // => Float32Array.of(0.5, NaN)
 * ```
 */
export function tensorFromJSON<D extends DType = DType>(value: TensorJSON<D>): Tensor<D>;
export function tensorFromJSON(value: unknown): Tensor;
export function tensorFromJSON(value: unknown): Tensor {
  return operation('tensorFromJSON', () => {
    if (!isRecord(value)) reject('value', value, 'an object: { dtype, shape, values }');
    const dtype = readDType(value.dtype, 'dtype');
    const shape = readWholeNumbers(value.shape, 'shape', 0);
    checkShapeLimits('value', shape);
    const { values } = value;
    if (!Array.isArray(values)) reject('values', values, 'a flat list');
    const length = product(shape) * slotsOf(dtype);
    if (values.length !== length) {
      refuse(`values has length ${values.length}, expected ${length} for ${formatShape(shape)}`);
    }

    const decoded = allocateList<unknown>(length, 0);
    for (let i = 0; i < length; i++) decoded[i] = decode(values[i], dtype, () => `values[${i}]`);
    return { dtype, shape, data: readFlat(decoded, dtype, 'values').data };
  });
}

function decode(value: unknown, dtype: DType, name: () => string): unknown {
  if (dtype === 'string' || dtype === 'bool') {
    const kind = dtype === 'bool' ? 'boolean' : dtype;
    return typeof value === kind ? value : reject(name(), value, `a ${kind}`);
  }
  return isBigInt(dtype) ? decodeBigInt(value, name) : decodeNumber(value, name);
}
