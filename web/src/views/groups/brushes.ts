import { inRange, type Tensor } from 'tensorcut';
import type { Interval } from '../../bins';
import type { Series } from '../../columns';
import { formatDate, formatValue } from '../../format';
import type { Entry } from '../../state/parse';

/** A column with a histogram. Its brush keeps `low <= x < high`, and an end may be infinite. */
export interface Chart {
  series: Series;
  brush?: Interval;
}

/** The setting is `low,high`, in which an open end is left out. */
export function readBrush(entry: Entry): Interval | undefined {
  if (entry.text === '') return undefined;
  const ends = entry.text.split(',');
  if (ends.length !== 2) throw entry.refusal('the address must give its two ends.');
  const [low, high] = [
    ends[0] ? entry.number(ends[0]) : -Infinity,
    ends[1] ? entry.number(ends[1]) : Infinity,
  ];
  if (low > high) throw entry.refusal('its ends are the wrong way round.');
  return [low, high];
}

export function writeBrush(brush: Interval | undefined): string {
  if (!brush?.some(Number.isFinite)) return '';
  return brush.map((end) => (Number.isFinite(end) ? end : '')).join();
}

export function describeBrush({ series, brush = [-Infinity, Infinity] }: Chart): string {
  const [low, high] = brush.map((end) =>
    Number.isFinite(end) ? (series.kind === 'date' ? formatDate : formatValue)(end) : undefined,
  );
  if (low && high) return `${low} ≤ x < ${high}`;
  return low ? `x ≥ ${low}` : high ? `x < ${high}` : 'all';
}

/** The rows that pass every brush, or `undefined` when there is no brush. */
export function maskOf(charts: Chart[]): Tensor<'bool'> | undefined {
  let where: Tensor<'bool'> | undefined;
  for (const { series, brush } of charts) {
    if (brush) where = inRange(series.values, ...brush, { where, out: where?.data });
  }
  return where;
}
