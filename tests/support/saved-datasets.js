// What the analyzers in fixtures/saved-v1 had seen. Those files are a released format: they are
// never written again, so nothing here may change either.
import { range } from '../reference/shapes.js';
import { PER_POSITION, tensorOf } from './samples.js';

const ragged = { values: [1, 2, 3, 4], rowSplits: [0, 3, 3, 4] };
const columns = [
  [1.7e12 + 0.1, NaN, -Infinity, -0],
  [1.7e12 + 0.2, NaN, 2, -0],
  [1.7e12 + 0.7, NaN, NaN, -0],
];
const shuffled = tensorOf(
  'float32',
  range(5003).map((i) => (i * 1237) % 5003),
);
const cuts = [-Infinity, 0.5, 2n ** 60n + 1n];

export const SAVED_DATASETS = [
  { file: 'size', kind: 'size', settings: [PER_POSITION], batch: ragged },
  { file: 'summary', kind: 'summary', settings: [PER_POSITION], batch: columns },
  { file: 'quantiles', kind: 'quantiles', settings: [3, PER_POSITION], batch: columns },
  { file: 'histogram', kind: 'histogram', settings: [cuts, { closed: 'right' }], batch: columns },
];

/** Long enough for a sketch of several levels. Each value is its own rank. */
export const SAVED_SKETCH = { file: 'sketch', numBuckets: 10, epsilon: 0.1, batch: shuffled };

const byAirport = (analyzer, api) =>
  analyzer.update(columns, {
    groups: api.groupBy(['JFK', 'LAX', 'SFO']).lookup(['SFO', 'JFK', 'SFO']),
  });

const byTwoKeys = (analyzer, api) =>
  analyzer.update(
    [
      [1e155, 0.5],
      [7, NaN],
      [-1e155, -9],
      [3, 4],
    ],
    {
      groups: api.groupBy([
        [2.5, -1, 2.5, 2.5],
        [2n ** 60n + 1n, 0n, 2n ** 60n + 1n, 0n],
      ]),
      where: [1, 1, 1, 0],
      noData: -9,
    },
  );

const byId = (analyzer, api) =>
  analyzer.update(columns, { groups: api.partitioner([1, -1, 1], 2, { outOfRange: 'drop' }) });

/** The same for fixtures/saved-v2. `fit(analyzer, api)` gives an analyzer what it had seen. */
export const SAVED_GROUPS = [
  { file: 'size-by-key', kind: 'size', settings: [{ numGroups: 3 }], fit: byAirport },
  {
    file: 'summary-by-key',
    kind: 'summary',
    settings: [{ numGroups: 3, ...PER_POSITION }],
    fit: byTwoKeys,
  },
  { file: 'histogram-by-id', kind: 'histogram', settings: [cuts, { numGroups: 2 }], fit: byId },
  {
    file: 'quantiles-by-key',
    kind: 'quantiles',
    settings: [3, { numGroups: 3, ...PER_POSITION }],
    fit: byAirport,
  },
  {
    file: 'probabilities',
    kind: 'quantiles',
    settings: [[0.95, 0, 0.5]],
    fit: (analyzer) => analyzer.update(columns),
  },
];
