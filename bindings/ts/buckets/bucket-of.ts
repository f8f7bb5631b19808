// The bucket of one value. A trip to a kernel would cost more than the whole search.
import { bisect } from '../boundaries/bisect.js';
import { restate } from '../boundaries/thresholds.js';
import { refuse, reject } from '../core/refusal.js';
import { toFloat32 } from '../core/rounding.js';
import { formatShape } from '../core/shape.js';
import { allocate } from '../core/storage.js';
import { checkDatesFit, timeOf } from '../input/dates.js';
import { operation } from '../input/operation.js';
import type { Settings } from './settings.js';

export function bucketFinder({ prepared, noData }: Settings): (value: unknown) => number {
  const { rule, nanBucket } = prepared;
  const checked = (find: () => number) => operation('bucketizer.bucketOf', find);
  if (rule.positions.length > 0) {
    const each = `boundaries has a list for each position of ${formatShape(rule.positions)}`;
    return () => checked(() => refuse(`${each}, expected one list`));
  }

  const doubles = allocate('float64', rule.length);
  restate(rule, 0, 'float64', doubles, 0);
  const count = rule.closed === 'left' ? countAtOrBelow : countBelow;
  const absent = Number(noData);
  const ofNumber = (value: number) =>
    Number.isNaN(value) || value === absent ? nanBucket : count(doubles, value);

  const ofOther = (value: unknown) => {
    if (typeof value !== 'bigint') {
      return ofNumber(timeOf(value) ?? reject('value', value, 'a number, bigint or Date'));
    }
    if (rule.dates) checkDatesFit('boundaries', 'int64');
    if (noData !== undefined && value <= noData && value >= noData) return nanBucket;
    return bisect(rule, 0, rule.compat ? toFloat32(value) : value, false);
  };
  const checkedOther = (value: unknown) => checked(() => ofOther(value));
  return (value) => (typeof value === 'number' ? ofNumber(value) : checkedOther(value));
}

// Both turn each comparison into a mask, so that random values cause no mispredicted branches.

function countAtOrBelow(sorted: Float64Array, value: number): number {
  let count = 0;
  for (let left = sorted.length; left > 0; left >>= 1) {
    const step = (left + 1) >> 1;
    count += step & -Number(sorted[count + step - 1] <= value);
  }
  return count;
}

function countBelow(sorted: Float64Array, value: number): number {
  let count = 0;
  for (let left = sorted.length; left > 0; left >>= 1) {
    const step = (left + 1) >> 1;
    count += step & -Number(sorted[count + step - 1] < value);
  }
  return count;
}
