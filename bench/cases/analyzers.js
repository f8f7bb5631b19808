import * as tc from 'tensorcut';
import { generate, randomFloats, spaced } from '../data.js';
import * as loops from '../loops/analyzers.js';
import { TINY } from '../sizes.js';
import { faster } from '../targets.js';
import { PER_POSITION, perPositionCase } from './per-position.js';

const boundaries = spaced(Float32Array, 255);

// Sums of millions of values differ in their last digits with the order of adding.
const SUM_TOLERANCE = 1e-4;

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
  targets: [faster('loop', 0.9)],
});

export const cases = [
  sparseCase('int32', Int32Array, Math.floor),
  sparseCase('int64', BigInt64Array, (index) => BigInt(Math.floor(index))),
  {
    name: 'summary',
    input: (size) => [randomFloats(size)],
    ours: tc.summary,
    rivals: { 'Welford loop': loops.welfordSummary, 'shifted-sums loop': loops.shiftedSummary },
    tolerance: SUM_TOLERANCE,
    alsoAt: [TINY],
    native: 'summary',
  },
  {
    name: 'histogram, 255 boundaries',
    input: (size) => [randomFloats(size), boundaries],
    ours: tc.histogram,
    rivals: {
      'binary-search loop': loops.binarySearchHistogram,
      'branch-free loop': loops.branchFreeHistogram,
    },
    alsoAt: [TINY],
    native: 'histogram',
  },
  perPositionCase(
    'summary',
    tc.summary,
    [],
    { 'shifted-sums loop': loops.byColumn(loops.shiftedSummary) },
    SUM_TOLERANCE,
  ),
  perPositionCase('histogram', tc.histogram, [boundaries], {
    'branch-free loop': loops.byColumn(loops.branchFreeHistogram),
  }),
];
