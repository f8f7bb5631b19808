import { DTYPES } from '../reference/dtypes.js';
import { product, range } from '../reference/shapes.js';

/** A list as a plain array or as a typed one. */
const listForm = (draw, values) => (draw.oneIn(3) ? Int32Array.from(values) : values);

const outFor = (draw, dtype, shape) =>
  dtype !== 'string' && draw.oneIn(4) ? { out: draw.noise(shape, dtype).data } : {};

function partitionArgs(draw) {
  const count = draw.pick([2, 1, 3, 4, 7, 16, 17, 40]);
  const ids = draw.ids(draw.oneIn(2) ? [draw.int(0, 70)] : draw.shape(0, 2), count);
  return [draw.noise([...ids.shape, ...draw.list(0, 2, () => draw.int(0, 5))]), ids, count];
}

function splitArgs(draw, shape, axis, sizes) {
  const value = draw.noise(shape);
  const canView = value.dtype !== 'string' && shape.slice(0, axis).every((dim) => dim === 1);
  return [value, sizes, draw.axisName(axis, shape.length), draw.some({ view: canView })];
}

function grid(draw) {
  const tileShape = draw.shape(0, 3);
  const counts = tileShape.map(() => draw.int(1, 3));
  const padded = tileShape.map((dim, d) => dim * counts[d]);
  const paddings = padded.map((dim) => (draw.oneIn(2) ? draw.int(0, dim) : 0));
  const shape = padded.map((dim, d) => dim - paddings[d]);
  const dtype = draw.pick(DTYPES);
  const tiles = () => range(product(counts)).map(() => draw.noise(tileShape, dtype));
  return { dtype, shape, counts: listForm(draw, counts), paddings, tiles };
}

function splitNDArgs(draw) {
  const { dtype, shape, counts, paddings } = grid(draw);
  return [draw.noise(shape, dtype), counts, { paddings: draw.pick([paddings, 'auto']) }];
}

/** Each side writes into its own `out`, so that neither sees the other's answer. */
export function withOwnOut(options) {
  const out = Object.getOwnPropertyDescriptor(options ?? {}, 'out')?.value;
  if (!(ArrayBuffer.isView(out) && out.length > 0)) return options;
  // Descriptors, so that getters among the options stay for the library to run.
  const own = { value: structuredClone(out), enumerable: true };
  return Object.create(Object.prototype, {
    ...Object.getOwnPropertyDescriptors(options),
    out: own,
  });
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

  split: {
    draw(draw) {
      const shape = draw.shape(1);
      const [axis, count] = [draw.int(0, shape.length - 1), draw.int(1, 5)];
      return splitArgs(draw, shape.with(axis, count * draw.int(0, 3)), axis, count);
    },
  },

  splitV: {
    draw(draw) {
      const shape = draw.shape(1);
      const axis = draw.int(0, shape.length - 1);
      const sizes = draw.sizes(shape[axis], draw.int(1, 5));
      if (draw.oneIn(2)) sizes[draw.int(0, sizes.length - 1)] = -1;
      return splitArgs(draw, shape, axis, listForm(draw, sizes));
    },
  },

  concat: {
    draw(draw) {
      const [dtype, shape] = [draw.pick(DTYPES), draw.shape(1)];
      const axis = draw.int(0, shape.length - 1);
      const sizes = draw.sizes(shape[axis], draw.int(1, 5));
      const values = sizes.map((size) => draw.noise(shape.with(axis, size), dtype));
      return [values, draw.axisName(axis, shape.length), outFor(draw, dtype, shape)];
    },
    run: (api, values, axis, options) => api.concat(values, axis, withOwnOut(options)),
  },

  splitND: { draw: splitNDArgs },

  concatND: {
    draw(draw) {
      const { dtype, shape, counts, paddings, tiles } = grid(draw);
      const crop = draw.pick([{ paddings }, { shape }]);
      return [tiles(), counts, { ...crop, ...outFor(draw, dtype, shape) }];
    },
    run: (api, tiles, counts, options) => api.concatND(tiles, counts, withOwnOut(options)),
  },

  Variable: {
    draw(draw) {
      const initial = draw.noise(draw.shape());
      return [initial, draw.noise(initial.shape, initial.dtype)];
    },
    run(api, initial, next) {
      const variable = new api.Variable(initial);
      const before = variable.read();
      variable.assign(next);
      return { dtype: variable.dtype, shape: variable.shape, before, after: variable.read() };
    },
  },

  readVariableSplitND: {
    draw(draw) {
      const [initial, counts, options] = splitNDArgs(draw);
      const checks = draw.some({ dtype: initial.dtype, count: product(counts) });
      return [initial, counts, { ...options, ...checks }];
    },
    run: (api, initial, ...rest) => api.readVariableSplitND(new api.Variable(initial), ...rest),
  },

  assignVariableConcatND: {
    draw(draw) {
      const { dtype, shape, counts, paddings, tiles } = grid(draw);
      return [draw.noise(shape, dtype), tiles(), counts, { paddings }];
    },
    run(api, initial, ...rest) {
      const variable = new api.Variable(initial);
      return [api.assignVariableConcatND(variable, ...rest), variable.read()];
    },
  },
};
