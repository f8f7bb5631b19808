import { DTYPES } from '../reference/dtypes.js';
import { product, range } from '../reference/shapes.js';

function partitionArgs(draw) {
  const count = draw.pick([2, 1, 3, 4, 7, 16, 17, 40]);
  const ids = draw.ids(draw.oneIn(2) ? [draw.int(0, 70)] : draw.shape(0, 2), count);
  return [draw.noise([...ids.shape, ...draw.list(0, 2, () => draw.int(0, 5))]), ids, count];
}

export default {
  dynamicPartition: { draw: partitionArgs },

  partitioner: {
    draw: partitionArgs,
    run(api, data, ids, count) {
      const plan = api.partitioner(ids, count);
      const [parts, packed] = [plan.partition(data), plan.pack(data)];
      const stitched = [plan.stitch(parts), plan.stitch(packed)];
      return { numPartitions: plan.numPartitions, counts: plan.counts, parts, packed, stitched };
    },
  },

  stitch: {
    draw(draw) {
      const count = draw.int(1, 5);
      const ids = draw.idValues(draw.int(1, 50), count);
      const [dtype, rowShape] = [draw.pick(DTYPES), draw.shape(0, 2)];
      const parts = range(count).map((part) => {
        const rows = ids.filter((id) => id === part).length;
        return rows === 0 && draw.oneIn(2) ? undefined : draw.noise([rows, ...rowShape], dtype);
      });
      return [ids, count, parts];
    },
    run: (api, ids, count, parts) => api.partitioner(ids, count).stitch(parts),
  },

  dynamicStitch: {
    draw(draw) {
      const [dtype, rowShape, rows] = [draw.pick(DTYPES), draw.shape(0, 1), draw.int(1, 60)];
      const indices = draw.list(1, 4, () => {
        const shape = draw.shape(0, 2);
        return draw.wholeNumbers(shape, draw.idValues(product(shape), rows));
      });
      return [indices, indices.map(({ shape }) => draw.noise([...shape, ...rowShape], dtype))];
    },
  },
};
