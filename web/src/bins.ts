// What the histograms of the buckets and partition views share.
import { nice, range } from 'd3';
import { histogram, quantiles } from 'tensorcut';
import { formatValue } from './format';
import { Refusal } from './refusal';
import { numbersOf, type NumericTensor } from './tensors';
import type { Scale } from './ui/axes';

export type Interval = [low: number, high: number];

/** A round range for an axis. It leaves out a long thin tail, which would squash the rest. */
export function axisRange(
  values: NumericTensor,
  { min, max }: { min: number; max: number },
): Interval {
  const inner = numbersOf(quantiles(values, 200)).filter(Number.isFinite);
  if (inner.length === 0) throw new Refusal('There are too few finite values to draw.');
  const [first, last] = [inner[0], inner[inner.length - 1]];
  const reach = last > first ? (last - first) / 4 : Number.MAX_VALUE;
  const low = first - min <= reach ? min : first;
  const high = max - last <= reach ? max : last;
  if (!Number.isFinite(high - low)) throw new Refusal('The values are too far apart to draw.');
  const margin = low < high ? 0 : Math.abs(low) / 2 || 1;
  return nice(low - margin, high + margin, 20);
}

/** The `count - 1` boundaries that cut a range into equal steps. */
export function evenBoundaries([low, high]: Interval, count: number): number[] {
  return range(1, count).map((step) => low + ((high - low) * step) / count);
}

/** Counts in equal bins. Values outside the range are counted in the end bins. */
export function binCounts(values: NumericTensor, interval: Interval, bins: number): number[] {
  return numbersOf(histogram(values, evenBoundaries(interval, bins)).counts);
}

/** One SVG path with a bar for each bin. */
export function barsPath(heights: number[], x: Scale, y: Scale): string {
  const [left, right] = x.range();
  const pitch = (right - left) / heights.length;
  const width = pitch > 4 ? pitch - 1 : pitch;
  return heights
    .map((height, bin) => `M${left + bin * pitch} ${y(0)}V${y(height)}h${width}V${y(0)}Z`)
    .join('');
}

/** The values that a bucket takes, such as "250 ≤ x < 750". */
export function describeBucket(
  boundaries: number[],
  bucket: number,
  closed = 'left',
  name = 'x',
): string {
  const [low, high] = [boundaries[bucket - 1], boundaries[bucket]];
  const [afterLow, beforeHigh] = closed === 'left' ? ['≤', '<'] : ['<', '≤'];
  if (boundaries.length === 0) return `every ${name}`;
  if (high === undefined) return `${name} ${closed === 'left' ? '≥' : '>'} ${formatValue(low)}`;
  const upper = `${name} ${beforeHigh} ${formatValue(high)}`;
  return low === undefined ? upper : `${formatValue(low)} ${afterLow} ${upper}`;
}
