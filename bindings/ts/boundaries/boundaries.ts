import { numbersOf, valuesOf } from '../input/convert.js';
import { isBigInt } from '../core/dtypes.js';
import { checkLimit, MAX_PARTS } from '../core/limits.js';
import { reject } from '../core/refusal.js';
import { elementName, product, rejectShape } from '../core/shape.js';
import { allocate, allocateList } from '../core/storage.js';
import type { Nested, TensorLike } from '../core/types.js';
import { checkNumeric } from '../input/dense.js';
import { walkNested } from '../input/nested.js';
import { readOptionalChoice } from '../input/options.js';
import type { Reader } from '../input/reader.js';
import { toFloat32 } from './rounding.js';

/** A list that never falls, or such a list for each position. Numbers and bigints may be mixed. */
export type Boundaries = TensorLike | Nested<number | bigint>;

export interface BucketOptions {
  /** A value on a boundary goes to the upper bucket with `'left'`, the default, else the lower. */
  closed?: 'left' | 'right';
  /** Rounds as TensorFlow's Bucketize op does: boundaries and integer input go to float32. */
  compat?: 'tensorflow';
}

export type Boundary = number | bigint;

/** Checked boundaries, in a copy of their own, and how values are compared with them. */
export interface BucketRule {
  /** The positions that each have a list, or `[]` for one list. */
  positions: number[];
  /** The boundaries in each list. */
  length: number;
  values: Float32Array | Float64Array | Boundary[];
  closed: 'left' | 'right';
  compat: boolean;
}

interface Lists {
  shape: number[];
  values: BucketRule['values'];
}

type RuleOptions = Partial<Record<keyof BucketOptions, unknown>>;

export function readBucketRule(
  reader: Reader,
  boundaries: unknown,
  options: RuleOptions,
): BucketRule {
  const lists = Array.isArray(boundaries)
    ? readMixed(reader, boundaries)
    : readDense(reader, boundaries);
  return checkBucketRule(lists, options);
}

/** Takes over `values`. */
export function checkBucketRule({ shape, values }: Lists, options: RuleOptions): BucketRule {
  const closed = readOptionalChoice(options.closed, 'closed', ['left', 'right']);
  const compat = !!readOptionalChoice(options.compat, 'compat', [undefined, 'tensorflow']);
  checkListLength(shape);
  const length = shape[shape.length - 1];

  if (compat) for (let i = 0; i < values.length; i++) values[i] = toFloat32(values[i]);
  for (let start = 0; start < values.length; start += length) {
    const bad = firstOutOfOrder(values, start, start + length);
    if (bad < 0) continue;
    const expected = Number.isNaN(values[bad]) ? 'a number' : `${values[bad - 1]} or more`;
    reject(elementName('boundaries', bad, shape), values[bad], expected);
  }
  return { positions: shape.slice(0, -1), length, values, closed, compat };
}

/** NaN is out of order too. */
function firstOutOfOrder(values: BucketRule['values'], start: number, end: number): number {
  if (Number.isNaN(values[start])) return start;
  for (let i = start + 1; i < end; i++) if (!(values[i] >= values[i - 1])) return i;
  return -1;
}

function checkListLength(shape: number[]): void {
  if (shape.length === 0) rejectShape('boundaries', shape, 'a list');
  checkLimit('the number of boundaries in a list', shape[shape.length - 1], MAX_PARTS);
}

function readDense(reader: Reader, boundaries: unknown): Lists {
  const given = checkNumeric(reader.tensor(boundaries, 'boundaries'), 'boundaries');
  checkListLength(given.shape);
  if (isBigInt(given.dtype)) {
    const values = allocateList<Boundary>(given.data.length, 0).map((_, i) => given.data[i]);
    return { shape: given.shape, values };
  }
  const values = allocate(given.dtype === 'float32' ? 'float32' : 'float64', given.data.length);
  values.set(numbersOf(given));
  return { shape: given.shape, values };
}

/** No dtype holds both numbers and bigints exactly, so they stay JavaScript values. */
function readMixed(reader: Reader, boundaries: unknown[]): Lists {
  let values: Boundary[] | undefined;
  const list = (row: ArrayLike<unknown>, length: number, start: number, shape: number[]) => {
    checkListLength(shape);
    values ??= allocateList<Boundary>(product(shape), 0);
    for (let i = 0; i < length; i++) {
      const value = row[i];
      if (typeof value !== 'number' && typeof value !== 'bigint') {
        reject(elementName('boundaries', start + i, shape), value, 'a number or a bigint');
      }
      values[start + i] = value;
    }
  };
  const shape = walkNested(boundaries, 'boundaries', {
    list,
    typed: (row, start, shape) => {
      reader.hold(row, 'boundaries');
      list(valuesOf(row), row.shape[0], start, shape);
    },
  });
  return { shape, values: values ?? [] };
}
