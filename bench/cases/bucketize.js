import * as tc from 'tensorcut';
import { generate, randomFloats, spaced } from '../data.js';
import * as loops from '../loops/bucketize.js';
import * as tfjs from '../peers/tfjs.js';
import { LARGE, SMALL, TINY } from '../sizes.js';
import { TFJS, copies, faster, fasterThanAll } from '../targets.js';

const branchFree = { 'branch-free loop': loops.withBranchFreeSearch };
const fastest = { ...branchFree, [TFJS]: tfjs.bucketize };
const withLoop = { ...fastest, 'binary-search loop': loops.withBinarySearch };

const evenly = (count) => (size) => [randomFloats(size), spaced(Float32Array, count)];

/** Values and their exact quantiles, from the inverse of their distribution function. */
const distributed = (Type, count, inverse) => (size) => [
  generate(Type, size, inverse),
  spaced(Type, count, inverse),
];

const pareto = (u) => (1 - u) ** -3;
const fourClusters = (u) => Math.floor(4 * u) * 100 + ((4 * u) % 1) / 100;
const mostlyZero = (u) => (u < 0.7 ? 0 : Math.floor((u - 0.7) * 100));

const awkward = (name, input, rivals = fastest) => ({
  name: `bucketize, ${name}`,
  input,
  rivals,
  targets: [fasterThanAll(2)],
});

const narrow = (name, input) => ({
  name: `bucketize, ${name}`,
  input,
  rivals: { 'lookup-table loop': loops.withTable },
  copyOf: (_, ids) => ids.data,
  targets: [copies(3)],
});

export const bucketizeCases = [
  {
    name: 'bucketize, 15 boundaries',
    input: evenly(15),
    rivals: { ...withLoop, 'd3-array': loops.withD3 },
    targets: [
      faster(TFJS, 6),
      copies(3),
      faster('binary-search loop', 10),
      faster('branch-free loop', 10),
    ],
    alsoAt: [TINY, SMALL, LARGE],
    native: 'bucketize',
  },
  {
    name: 'bucketize, 255 boundaries',
    input: evenly(255),
    rivals: { ...withLoop, 'd3-array': loops.withD3 },
    targets: [faster(TFJS, 9), copies(4)],
    alsoAt: [TINY, SMALL],
    native: 'bucketize',
  },
  {
    name: 'bucketize, 4,095 boundaries',
    input: evenly(4095),
    rivals: fastest,
    targets: [faster(TFJS, 14), copies(4)],
    alsoAt: [TINY, SMALL],
    native: 'bucketize',
  },
  {
    name: 'bucketize, 255 quantiles of skewed data',
    input: distributed(Float32Array, 255, pareto),
    rivals: fastest,
    targets: [faster(TFJS, 6)],
  },
  awkward('255 clustered boundaries', distributed(Float32Array, 255, fourClusters)),
  // Most values take the same path, which suits a search with branches.
  awkward('255 repeated boundaries', distributed(Float32Array, 255, mostlyZero), withLoop),
  awkward('100,000 boundaries', evenly(100_000)),
  awkward(
    'float64, 255 boundaries',
    distributed(Float64Array, 255, (u) => u),
    branchFree,
  ),
  awkward(
    'int32, 255 boundaries',
    distributed(Int32Array, 255, (u) => (u - 0.5) * 2 ** 31),
  ),
  awkward(
    'int64, 255 boundaries',
    distributed(BigInt64Array, 255, (u) => BigInt(Math.floor(1.7e18 + u * 3e16))),
    branchFree,
  ),
  narrow(
    'uint8, 15 boundaries',
    distributed(Uint8Array, 15, (u) => u * 256),
  ),
  narrow(
    'int16, 255 boundaries',
    distributed(Int16Array, 255, (u) => (u - 0.5) * 2 ** 16),
  ),
].map((benchCase) => ({ ours: tc.bucketize, ...benchCase }));
