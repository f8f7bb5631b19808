import { DTYPES } from '../reference/dtypes.js';
import { product, range } from '../reference/shapes.js';
import { outFor, withOwnOut } from '../support/out.js';

/** A list as a plain array or as a typed one. */
const listForm = (draw, values) => (draw.oneIn(3) ? Int32Array.from(values) : values);

function splitArgs(draw, shape, axis, sizes) {
  const value = draw.noise(shape);
  const canView = value.dtype !== 'string' && shape.slice(0, axis).every((dim) => dim === 1);
  const options = draw.some({ view: canView });
  const out = options.view ? {} : outFor(draw, value.dtype, shape);
  return [value, sizes, draw.axisName(axis, shape.length), { ...options, ...out }];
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
  const least = shape.map((dim, d) => (counts[d] - (dim % counts[d])) % counts[d]);
  const isAuto = draw.oneIn(2);
  const padded = shape.map((dim, d) => dim + (isAuto ? least : paddings)[d]);
  const options = { paddings: isAuto ? 'auto' : paddings, ...outFor(draw, dtype, padded) };
  return [draw.noise(shape, dtype), counts, options];
}

export default {
  split: {
    draw(draw) {
      const shape = draw.shape(1);
      const [axis, count] = [draw.int(0, shape.length - 1), draw.int(1, 5)];
      if (draw.oneIn(2))
        return splitArgs(draw, shape.with(axis, count * draw.int(0, 3)), axis, count);
      const args = splitArgs(draw, shape, axis, count);
      return args.with(3, { ...args[3], uneven: true });
    },
    run: (api, value, count, axis, options) => api.split(value, count, axis, withOwnOut(options)),
  },

  splitV: {
    draw(draw) {
      const shape = draw.shape(1);
      const axis = draw.int(0, shape.length - 1);
      const sizes = draw.sizes(shape[axis], draw.int(1, 5));
      if (draw.oneIn(2)) sizes[draw.int(0, sizes.length - 1)] = -1;
      return splitArgs(draw, shape, axis, listForm(draw, sizes));
    },
    run: (api, value, sizes, axis, options) => api.splitV(value, sizes, axis, withOwnOut(options)),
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

  stack: {
    draw(draw) {
      const [dtype, shape] = [draw.pick(DTYPES), draw.shape()];
      const values = draw.list(1, 5, () => draw.noise(shape, dtype));
      const axis = draw.axisName(draw.int(0, shape.length), shape.length + 1);
      return [values, axis, outFor(draw, dtype, [values.length, ...shape])];
    },
    run: (api, values, axis, options) => api.stack(values, axis, withOwnOut(options)),
  },

  unstack: {
    draw(draw) {
      const x = draw.noise(draw.shape(1));
      const axis = draw.axisName(draw.int(0, x.shape.length - 1), x.shape.length);
      return [x, axis, outFor(draw, x.dtype, x.shape)];
    },
    run: (api, x, axis, options) => api.unstack(x, axis, withOwnOut(options)),
  },

  transpose: {
    draw(draw) {
      const x = draw.noise(draw.shape(0, 4));
      const rank = x.shape.length;
      const perm = draw.shuffle(range(rank)).map((axis) => draw.axisName(axis, rank));
      return [x, draw.oneIn(4) ? undefined : listForm(draw, perm), outFor(draw, x.dtype, x.shape)];
    },
    run: (api, x, perm, options) => api.transpose(x, perm, withOwnOut(options)),
  },

  splitND: {
    draw: splitNDArgs,
    run: (api, input, counts, options) => api.splitND(input, counts, withOwnOut(options)),
  },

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
      return [
        initial,
        draw.noise(initial.shape, initial.dtype),
        outFor(draw, initial.dtype, initial.shape),
      ];
    },
    run(api, initial, next, options) {
      const variable = new api.Variable(initial);
      const before = variable.read(withOwnOut(options));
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
    run: (api, initial, counts, options) =>
      api.readVariableSplitND(new api.Variable(initial), counts, withOwnOut(options)),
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
