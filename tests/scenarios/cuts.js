import { DTYPES } from '../reference/dtypes.js';
import { product, range } from '../reference/shapes.js';
import { outFor, withOwnOut } from '../support/out.js';

/** A list as a plain array or as a typed one. */
const listForm = (draw, values) => (draw.oneIn(3) ? Int32Array.from(values) : values);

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

export default {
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
