import { ascending, greatest, pairs } from 'd3';
import { bucketize, histogram, type Tensor } from 'tensorcut';
import { evenBoundaries, snapping } from '../../bins';
import {
  inPrecisionOf,
  quantileBoundaries,
  typedBoundaries,
  type Boundaries,
  type Side,
} from '../../boundaries';
import { chosenSeries, type Series, type Table } from '../../columns';
import { MAX_PARTS } from '../../palette';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { entriesOf } from '../../state/parse';
import { numbersOf } from '../../tensors';

export const METHODS = { custom: 'By hand', width: 'Equal width', quantile: 'Quantiles' };
export const SIDES = { left: 'Left', right: 'Right' };
export const BUCKETS = { min: 1, max: MAX_PARTS };

export const FORM = {
  defaults: {
    boundaries: '250, 750, 1400, 2200',
    count: '5',
    method: 'custom',
    closed: 'left',
    data: '0',
  },
  labels: {
    boundaries: 'Boundaries',
    count: 'Buckets',
    method: 'Place boundaries',
    closed: 'Closed side',
    data: 'Column',
  },
};

export type Settings = typeof FORM.defaults;

export interface Bucketing {
  table: Table;
  series: Series;
  boundaries: number[];
  note?: string;
  closed: Side;
  /** Missing values are one past the last bucket. */
  buckets: Tensor<'uint8'>;
  counts: number[];
  missing: number;
  snippet: Snippet;
}

/** Fine enough not to be seen, and coarse enough for a label. */
const FINE_STOPS = 10_000;

function findBoundaries(series: Series, settings: Settings): Boundaries {
  const { method, boundaries, count } = entriesOf(settings, FORM);
  switch (method.choice(METHODS)) {
    case 'custom':
      return typedBoundaries(boundaries, series, BUCKETS.max - 1);
    case 'width': {
      const { snap } = snapping(series.range, FINE_STOPS);
      const even = evenBoundaries(series.range, count.whole(BUCKETS));
      return { list: even.map((value) => inPrecisionOf(series, snap(value))) };
    }
    case 'quantile':
      return quantileBoundaries(series, count.whole(BUCKETS));
  }
}

export function withBoundary(boundaries: number[], added: number): number[] {
  return [...boundaries, added].sort(ascending);
}

/** The boundaries, and one more that halves the widest bucket. */
export function withWidestHalved({ series, boundaries }: Bucketing): number[] {
  const [low, high] = series.range;
  const edges = [low, ...boundaries.filter((value) => value > low && value < high), high];
  const [left, right] = greatest(pairs(edges), ([from, to]) => to - from)!;
  return withBoundary(boundaries, snapping(series.range, FINE_STOPS).snap((left + right) / 2));
}

export function computeBuckets(settings: Settings, table: Table): Bucketing {
  const entries = entriesOf(settings, FORM);
  const series = chosenSeries(table, entries.data, 'number');
  const { values } = series;
  const { list: boundaries, note } = findBoundaries(series, settings);
  const closed = entries.closed.choice(SIDES);

  const options = { closed, nan: 'separate', dtype: 'uint8' } as const;
  const buckets = bucketize(values, boundaries, options);
  const tally = histogram(values, boundaries, { closed });
  const counts = numbersOf(tally.counts);

  const isQuantile = settings.method === 'quantile' && counts.length > 1;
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
  return {
    table,
    series,
    boundaries,
    note,
    closed,
    buckets,
    counts,
    missing: tally.missing,
    snippet: code,
  };
}
