import * as tc from 'tensorcut';
import { randomFloats } from '../data.js';
import { byColumn } from '../loops/analyzers.js';
import { byD3, byDDSketch, bySorting, byTDigest } from '../peers/quantiles.js';
import { TINY } from '../sizes.js';
import { faster } from '../targets.js';
import { perPositionCase } from './per-position.js';

const BUCKETS = 100;
// A uniform value is its own rank, and both sketches may be off by 0.01.
const SKETCH_TOLERANCE = 0.025;

function fitSketch(batches, buckets, options) {
  const analyzer = tc.quantilesAnalyzer(buckets, { epsilon: 0.01, ...options });
  for (const batch of batches) analyzer.update(batch);
  return analyzer;
}

const sketchCase = (name, batchLength, target) => ({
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
  targets: [target],
});

const sortByColumn = { 'Float32Array.sort': byColumn(bySorting) };

export const cases = [
  {
    name: 'quantiles, 100 buckets',
    input: (size) => [randomFloats(size), BUCKETS],
    ours: tc.quantiles,
    rivals: { 'Float32Array.sort': bySorting, 'd3-array': byD3 },
    alsoAt: [TINY],
    native: 'quantiles',
  },
  sketchCase('quantilesAnalyzer, one batch', Infinity, faster('sketches-js', 3, { Firefox: 2 })),
  sketchCase('quantilesAnalyzer, batches of 256', 256, faster('sketches-js')),
  perPositionCase('quantiles', tc.quantiles, [BUCKETS], sortByColumn),
  perPositionCase(
    'quantilesAnalyzer',
    (matrix, ...rest) => fitSketch([matrix], ...rest).result(),
    [BUCKETS],
    sortByColumn,
    SKETCH_TOLERANCE,
  ),
];
