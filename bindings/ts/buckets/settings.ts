// What `bucketize` reads on each call, and `bucketizer` once.
import { PreparedBoundaries } from '../boundaries/prepared.js';
import { readBucketRule } from '../boundaries/rule.js';
import { refuse } from '../core/refusal.js';
import { readNoData } from '../input/no-data.js';
import type { NoData } from '../input/no-data.js';
import { readChoice, readOptionalChoice } from '../input/options.js';
import type { Given } from '../input/options.js';
import type { Reader } from '../input/reader.js';
import type { BucketizerOptions, BucketType } from './types.js';

const NAN_POLICIES = ['last', 'separate'] as const;
const BUCKET_TYPES = ['int32', 'uint8', 'uint16'] as const;

export interface Settings {
  prepared: PreparedBoundaries;
  noData: NoData | undefined;
  /** Absent when `out` may choose it. */
  dtype: BucketType | undefined;
}

export function readSettings(
  reader: Reader,
  boundaries: unknown,
  { closed, compat, nan, dtype, noData }: Given<keyof BucketizerOptions>,
  isByGroup: boolean,
): Settings {
  const policy = readOptionalChoice(nan, 'nan', NAN_POLICIES);
  const rule = readBucketRule(reader, boundaries, { closed, compat }, isByGroup);
  return {
    prepared: new PreparedBoundaries(rule, policy),
    noData: readNoData(noData),
    dtype: dtype === undefined ? undefined : readBucketType(dtype, 'dtype', rule.length),
  };
}

export function readBucketType(value: unknown, name: string, highest: number): BucketType {
  const dtype = readChoice(value, name, BUCKET_TYPES);
  if (dtype !== 'int32' && highest > (dtype === 'uint8' ? 0xff : 0xffff)) {
    refuse(`${name} is '${dtype}', expected one that holds bucket ${highest}`);
  }
  return dtype;
}
