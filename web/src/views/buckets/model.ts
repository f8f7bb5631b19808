import { bucketize, histogram, quantiles, type Tensor } from 'tensorcut';
import { evenBoundaries } from '../../bins';
import { chosenSeries, type Column, type Series } from '../../columns';
import { MAX_PARTS } from '../../palette';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { checkDrawable, toChoice, toNumber, toNumbers, toWhole } from '../../state/parse';
import { numbersOf } from '../../tensors';

export const METHODS = { custom: 'By hand', width: 'Equal width', quantile: 'Quantiles' };

export const DEFAULTS = {
  boundaries: '250,750,1400,2200',
  count: '5',
  method: 'custom',
  closed: 'left',
  data: '0',
};

type Settings = typeof DEFAULTS;

export interface Bucketing {
  series: Series;
  boundaries: number[];
  closed: 'left' | 'right';
  /** Missing values are one past the last bucket. */
  buckets: Tensor<'uint8'>;
  counts: number[];
  missing: number;
  snippet: Snippet;
}

function findBoundaries(series: Series, settings: Settings): number[] {
  switch (toChoice(settings.method, METHODS)) {
    case 'custom': {
      const boundaries = toNumbers(settings.boundaries);
      checkDrawable(boundaries.length + 1, MAX_PARTS, 'buckets');
      return boundaries;
    }
    case 'width':
      return evenBoundaries(series.range, toWhole(settings.count, 1, MAX_PARTS)).map(tidy);
    case 'quantile':
      checkDrawable(toNumber(settings.count), MAX_PARTS, 'buckets');
      return numbersOf(quantiles(series.values, toNumber(settings.count)));
  }
}

/** Drops the noise of binary arithmetic, as in 0.30000000000000004. */
export function tidy(value: number): number {
  return Number(value.toPrecision(15));
}

export function computeBuckets(columns: Column[], settings: Settings): Bucketing {
  const series = chosenSeries(columns, settings, 'data');
  const { values } = series;
  const boundaries = findBoundaries(series, settings);
  const closed = settings.closed as 'left' | 'right';

  const options = { closed, nan: 'separate', dtype: 'uint8' } as const;
  const buckets = bucketize(values, boundaries, options);
  const tally = histogram(values, boundaries, { closed });
  const counts = numbersOf(tally.counts);

  const isQuantile = settings.method === 'quantile';
  const source = isQuantile ? `quantiles(values, ${counts.length})` : literal(boundaries);
  const code = snippet(
    ['bucketize', 'histogram', ...(isQuantile ? ['quantiles'] : [])],
    [
      [
        `const boundaries = ${source};`,
        `const buckets = bucketize(values, boundaries, {`,
        `  ${literal(options).slice(2, -2)},`,
        `});`,
        prints('buckets.shape', buckets.shape),
      ].join('\n'),
      [
        `const { counts } = histogram(values, boundaries, ${literal({ closed })});`,
        prints('[...counts.data]', counts),
      ].join('\n'),
    ],
    { values },
  );
  return { series, boundaries, closed, buckets, counts, missing: tally.missing, snippet: code };
}
