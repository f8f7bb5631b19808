import { product } from '../draw.js';

function drawPartition(draw, parts = draw.pick(1, 2, 3, 16, 17, 256, 1000)) {
  const row = draw.pick([], [], [3], [2, 2], [33]);
  const ids = draw.ids(draw.rows(product(row)), parts);
  return { data: draw.bits([ids.length, ...row]), ids, parts };
}

export const partitions = {
  dynamicPartition(tc, draw) {
    const { data, ids, parts } = drawPartition(draw);
    return tc.dynamicPartition(data, ids, parts);
  },

  'dynamicPartition of float32 values'(tc, draw) {
    const parts = draw.inTurn([2, 5, 16, 256, 5000]);
    const ids = draw.ids(draw.rows(), parts);
    return tc.dynamicPartition(draw.bits([ids.length], 'float32').data, ids, parts);
  },

  'dynamicPartition by a mask of rank 2'(tc, draw) {
    const shape = draw.shape(2);
    return tc.dynamicPartition(draw.bits(shape), draw.bits(shape, 'bool'), 2);
  },

  'a plan partitions, packs and stitches'(tc, draw) {
    const { data, ids, parts } = drawPartition(draw);
    const plan = tc.partitioner(ids, parts);
    const others = Array.from(plan.counts, (count) =>
      count > 0 ? draw.bits([count, 2], 'int16') : undefined,
    );
    const packed = plan.pack(data);
    const { numPartitions, counts } = plan;
    return [
      numPartitions,
      counts,
      plan.partition(data),
      packed,
      plan.stitch(packed),
      plan.stitch(others),
    ];
  },

  'dynamicStitch with gaps and duplicates'(tc, draw) {
    const row = draw.pick([], [], [3], [20]);
    const pieces = draw.int(1, 4);
    const rows = draw.rows(product(row));
    const indices = draw.list(pieces, () => draw.ids(Math.ceil(rows / pieces), rows));
    return tc.dynamicStitch(
      indices,
      indices.map(({ length }) => draw.bits([length, ...row])),
    );
  },

  'dynamicStitch by rising indices'(tc, draw) {
    const { data, ids, parts } = drawPartition(draw, draw.pick(2, 16));
    const positions = draw.fill(Int32Array, ids.length, (i) => i);
    const [indices, pieces] = [positions, data].map((x) => tc.dynamicPartition(x, ids, parts));
    return tc.dynamicStitch(indices, pieces);
  },
};
