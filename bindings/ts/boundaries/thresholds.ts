// The kernels count the thresholds at or below a value, in the value's own type. Every option of
// `bucketize` is a choice of thresholds made here.
import { ARRAY_OF, isFloat, slotBytes } from '../core/dtypes.js';
import type { RealDType } from '../core/dtypes.js';
import { product } from '../core/shape.js';
import { allocate } from '../core/storage.js';
import type { BucketRule } from './boundaries.js';
import { doubleAtOrAbove, doubleAtOrBelow, toFloat32 } from './rounding.js';

const RANGE_OF = {
  int32: [-(2 ** 31), 2 ** 31 - 1],
  uint32: [0, 2 ** 32 - 1],
  int64: [-(2n ** 63n), 2n ** 63n - 1n],
  uint64: [0n, 2n ** 64n - 1n],
} as const;

type IntegerType = keyof typeof RANGE_OF;
export type ComparedType = IntegerType | 'float32' | 'float64';

export interface Thresholds {
  dtype: ComparedType;
  /** The lists end to end, each `length` long. */
  data: Float32Array | Float64Array | Int32Array | Uint32Array | BigInt64Array | BigUint64Array;
  length: number;
  /** How many of each list a value of the type can reach. The rest are filler. */
  reachable: Int32Array;
  /** Whether each threshold is really the next float up. */
  justAbove: boolean;
}

export function comparedTypeOf(dtype: RealDType, { compat }: BucketRule): ComparedType {
  if (dtype === 'float64') return dtype;
  if (compat || isFloat(dtype)) return 'float32';
  return slotBytes(dtype) < 4 ? 'int32' : (dtype as IntegerType);
}

export function thresholdsOf(
  rule: BucketRule,
  dtype: ComparedType,
  separateNan: boolean,
): Thresholds {
  return dtype === 'float32' || dtype === 'float64'
    ? floatThresholds(rule, dtype, separateNan)
    : integerThresholds(rule, dtype);
}

function floatThresholds(
  rule: BucketRule,
  dtype: 'float32' | 'float64',
  separateNan: boolean,
): Thresholds {
  const lists = product(rule.positions);
  const justAbove = rule.closed === 'right';
  const toDouble = justAbove ? doubleAtOrBelow : doubleAtOrAbove;
  const { values } = rule;
  const numbers = Array.isArray(values)
    ? values.map(dtype === 'float32' ? toFloat32 : toDouble)
    : values;
  // The kernels order NaN last, so one more threshold at NaN gives it a bucket of its own.
  const length = rule.length + Number(separateNan);

  const isReady = !separateNan && numbers instanceof ARRAY_OF[dtype];
  const data = isReady ? numbers : allocate(dtype, lists * length);
  if (!isReady) data.set(numbers);
  for (let list = lists - 1; separateNan && list >= 0; list--) {
    data.copyWithin(list * length, list * rule.length, (list + 1) * rule.length);
    data[list * length + rule.length] = NaN;
  }
  return { dtype, data, length, reachable: allocate('int32', lists).fill(length), justAbove };
}

function integerThresholds({ positions, length, values, closed }: BucketRule, dtype: IntegerType) {
  const [lowest, highest] = RANGE_OF[dtype];
  const data = allocate(dtype, values.length);
  const reachable = allocate('int32', product(positions));
  for (let i = 0; i < values.length; i++) {
    const boundary = values[i];
    let threshold: number | bigint = highest;
    if (closed === 'left' ? boundary <= highest : boundary < highest) {
      reachable[Math.floor(i / length)]++;
      threshold = boundary < lowest ? lowest : firstIntegerPast(boundary, closed, typeof lowest);
    }
    data[i] = threshold;
  }
  return { dtype, data, length, reachable, justAbove: false };
}

/** The least integer that belongs above a finite boundary. */
function firstIntegerPast(boundary: number | bigint, closed: 'left' | 'right', kind: string) {
  const round = closed === 'left' ? Math.ceil : Math.floor;
  const whole = typeof boundary === 'number' ? round(boundary) : boundary;
  const step = closed === 'left' ? 0 : 1;
  return kind === 'bigint' ? BigInt(whole) + BigInt(step) : Number(whole) + step;
}
