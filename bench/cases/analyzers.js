import * as tc from 'tensorcut';
import { generate, randomFloats, randomTensor, spaced } from '../data.js';
import * as loops from '../loops/analyzers.js';
import { byD3, byDDSketch, bySorting, byTDigest } from '../peers/quantiles.js';
import { LARGE, SMALL, TINY } from '../sizes.js';
import { faster, stateUnder, within } from '../targets.js';

const COLUMNS = 64;
const BUCKETS = 100;
const PER_POSITION = { reduceInstanceDims: false };
const boundaries = spaced(Float32Array, 255);

// Sums of millions of values differ in their last digits with the order of adding.
const SUM_TOLERANCE = 1e-4;
// A uniform value is its own rank, and both sketches may be off by 0.01.
const SKETCH_TOLERANCE = 0.025;

const sparseCase = (dtype, Type, toIndex) => ({
  name: `size per position, sparse, ${dtype} indices`,
  input(size) {
    const [perRow, width] = [16, 1024];
    const index = (u, i) => toIndex(i % 2 === 0 ? i / 2 / perRow : u * width);
    const indices = { data: generate(Type, 2 * size, index), shape: [size, 2] };
    return [{ indices, values: randomFloats(size), denseShape: [size / perRow, width] }];
  },
  ours: (sparse) => tc.size(sparse, PER_POSITION),
  rivals: { loop: loops.sparseSize },
  copyOf: ([sparse]) => sparse.indices.data,
  targets: [faster('loop', 2)],
});

function fitSketch(batches, buckets, options) {
  const analyzer = tc.quantilesAnalyzer(buckets, { epsilon: 0.01, ...options });
  for (const batch of batches) analyzer.update(batch);
  return analyzer;
}

const sketchCase = (name, batchLength, factor) => ({
  name,
  input(size) {
    const values = randomFloats(size);
    const length = Math.min(batchLength, size);
    const batchAt = (_, i) => values.subarray(i * length, (i + 1) * length);
    return [Array.from({ length: size / length }, batchAt), BUCKETS];
  },
  ours: (batches, buckets) => fitSketch(batches, buckets).result(),
  rivals: { 'sketches-js': byDDSketch, tdigest: byTDigest },
  tolerance: SKETCH_TOLERANCE,
  copyOf: ([batches]) => new Float32Array(batches[0].buffer),
  stateOf: fitSketch,
  targets: [faster('sketches-js', factor), faster('tdigest'), stateUnder(300)],
});

/** `analyze(matrix, ...settings, options)` by column, against the same on the whole matrix. */
const perPositionCase = (name, analyze, settings, rivals, tolerance) => ({
  name: `${name} per position, 64 columns`,
  input: (size) => [randomTensor([Math.ceil(size / COLUMNS), COLUMNS]), ...settings],
  ours: (...args) => analyze(...args, PER_POSITION),
  rivals,
  tolerance,
  references: { 'whole dataset': analyze },
  targets: [within('whole dataset', 3)],
});

const sortByColumn = { 'Float32Array.sort': loops.byColumn(bySorting) };

export const analyzerCases = [
  sparseCase('int32', Int32Array, Math.floor),
  sparseCase('int64', BigInt64Array, (index) => BigInt(Math.floor(index))),
  {
    name: 'summary',
    input: (size) => [randomFloats(size)],
    ours: tc.summary,
    rivals: { 'Welford loop': loops.welfordSummary, 'shifted-sums loop': loops.shiftedSummary },
    tolerance: SUM_TOLERANCE,
    targets: [faster('Welford loop', 6), faster('shifted-sums loop', 6)],
    alsoAt: [TINY, SMALL],
    native: 'summary',
  },
  {
    name: 'quantiles, 100 buckets',
    input: (size) => [randomFloats(size), BUCKETS],
    ours: tc.quantiles,
    rivals: { 'Float32Array.sort': bySorting, 'd3-array': byD3 },
    targets: [faster('Float32Array.sort', 15), faster('d3-array')],
    alsoAt: [TINY, SMALL, LARGE],
    native: 'quantiles',
  },
  { ...sketchCase('quantilesAnalyzer, one batch', Infinity, 3), alsoAt: [SMALL] },
  sketchCase('quantilesAnalyzer, batches of 256', 256, 1),
  {
    name: 'histogram, 255 boundaries',
    input: (size) => [randomFloats(size), boundaries],
    ours: tc.histogram,
    rivals: {
      'binary-search loop': loops.binarySearchHistogram,
      'branch-free loop': loops.branchFreeHistogram,
    },
    targets: [faster('binary-search loop', 15), faster('branch-free loop', 15)],
    alsoAt: [TINY, SMALL],
    native: 'histogram',
  },
  perPositionCase(
    'summary',
    tc.summary,
    [],
    { 'shifted-sums loop': loops.byColumn(loops.shiftedSummary) },
    SUM_TOLERANCE,
  ),
  perPositionCase('quantiles', tc.quantiles, [BUCKETS], sortByColumn),
  perPositionCase(
    'quantilesAnalyzer',
    (matrix, ...rest) => fitSketch([matrix], ...rest).result(),
    [BUCKETS],
    sortByColumn,
    SKETCH_TOLERANCE,
  ),
  perPositionCase('histogram', tc.histogram, [boundaries], {
    'branch-free loop': loops.byColumn(loops.branchFreeHistogram),
  }),
];
