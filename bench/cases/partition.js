import { shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import * as tc from 'tensorcut';
import { generate, randomFloats, randomIds, randomTensor } from '../data.js';
import * as loops from '../loops/partition.js';
import { LARGE, SMALL, TINY } from '../sizes.js';
import { NATIVE_TF, copies, faster } from '../targets.js';

const scalars =
  (parts, makeIds = randomIds) =>
  (size) => [randomFloats(size), makeIds(size, parts), parts];

const rowsOf = (width, parts) => (size) => {
  const rows = Math.ceil(size / width);
  return [randomTensor([rows, width]), randomIds(rows, parts), parts];
};

const sortedIds = (size, parts) => generate(Int32Array, size, (_, i) => (i * parts) / size);
const dominantIds = (size, parts) =>
  generate(Int32Array, size, (u) => (u < 0.95 ? 0 : (u - 0.95) * 20 * parts));
const positions = (size) => generate(Int32Array, size, (_, i) => i);

const partitionCase = (name, input, targets, more) => ({
  name: `dynamicPartition, ${name}`,
  input,
  ours: tc.dynamicPartition,
  rivals: { loop: loops.partition },
  targets,
  ...more,
});

const randomIdsCase = (parts, factor, alsoAt) =>
  partitionCase(`${parts} parts`, scalars(parts), [faster('loop', factor), faster(NATIVE_TF)], {
    alsoAt,
    native: 'partition',
  });

/** The arguments of dynamicPartition, and a plan made from them outside the timing. */
const withPlan = (call) => ({
  prepare(data, ids, parts) {
    return call(tc.partitioner(ids, parts), data);
  },
});

const planCases = (parts) => {
  const shared = { input: scalars(parts), targets: [faster('dynamicPartition')] };
  const references = { dynamicPartition: tc.dynamicPartition };
  return [
    {
      name: `partitioner.partition, ${parts} parts`,
      ours: withPlan((plan, data) => () => plan.partition(data)),
      rivals: { loop: loops.partition },
      references,
      ...shared,
    },
    {
      name: `partitioner.stitch, ${parts} parts`,
      ours: withPlan((plan, data) => {
        const pieces = plan.partition(data);
        return () => plan.stitch(pieces);
      }),
      rivals: {
        loop: {
          prepare(data, ids) {
            const pieces = loops.partition(data, ids, parts);
            return () => loops.unpartition(pieces, ids);
          },
        },
      },
      references,
      ...shared,
    },
  ];
};

const stitchCase = (name, order, parts, factor, alsoAt) => ({
  name: `dynamicStitch, ${name}`,
  input(size) {
    const plan = tc.partitioner(randomIds(size, parts), parts);
    return [order(size), randomFloats(size)].map((column) =>
      plan.partition(column).map(({ data }) => data),
    );
  },
  ours: tc.dynamicStitch,
  rivals: { loop: loops.stitch },
  copyOf: (_, result) => result.data,
  targets: [faster('loop', factor)],
  alsoAt,
  native: 'stitch',
});

export const partitionCases = [
  randomIdsCase(2, 7, [TINY, SMALL]),
  randomIdsCase(16, 4, [TINY, SMALL, LARGE]),
  randomIdsCase(256, 4, [SMALL]),
  partitionCase('16 parts, rows of 3', rowsOf(3, 16), [faster('loop', 3)], {
    rivals: { loop: loops.partitionRowsOf3 },
    native: 'partition',
  }),
  partitionCase('16 parts, rows of 64', rowsOf(64, 16), [copies(2.2)], {
    rivals: { loop: loops.partitionWideRows },
    native: 'partition',
  }),
  partitionCase('16 parts, sorted ids', scalars(16, sortedIds), [faster('loop')]),
  partitionCase('16 parts, one dominant id', scalars(16, dominantIds), [faster('loop')]),
  partitionCase('65,536 parts', scalars(65_536), [faster('loop')], {
    rivals: { loop: loops.partitionToOwnBuffers, 'loop giving views': loops.partition },
  }),
  {
    name: 'partitioner and pack, 65,536 parts',
    input: scalars(65_536),
    ours: (data, ids, parts) => tc.partitioner(ids, parts).pack(data),
    rivals: { loop: loops.pack },
    targets: [faster('loop')],
  },
  ...planCases(2),
  ...planCases(16),
  stitchCase('2 rising pieces', positions, 2, 2, [TINY, SMALL, LARGE]),
  stitchCase('16 rising pieces', positions, 16, 2),
  stitchCase('2 shuffled pieces', (size) => shuffler(randomLcg(0.5))(positions(size)), 2, 1),
];
