import { DTYPES, FLOATS, NUMERIC } from '../reference/dtypes.js';
import { tensorToJSON, toArray } from '../reference/index.js';
import { product } from '../reference/shapes.js';
import { expectSame } from '../support/assertions.js';

/** The bits of a NaN that went through a JavaScript number are the engine's choice. */
function expectSameValues(actual, expected) {
  expectSame(tensorToJSON(actual), tensorToJSON(expected));
}

function nested(draw) {
  return toArray(draw.noise(draw.shape(), draw.pick(['float64', 'int64', 'bool', 'string'])));
}

export default {
  tensor: {
    draw(draw) {
      if (draw.oneIn(3)) return [nested(draw)];
      const source = draw.noise(draw.shape());
      const shape = draw.shuffle([1, ...source.shape]);
      if (product(shape) > 0) shape[draw.int(0, shape.length - 1)] = -1;
      return [source, draw.some({ shape, dtype: source.dtype })];
    },
    compare: expectSameValues,
  },

  nullsAndDates: {
    draw(draw) {
      const value = () => draw.pick([null, undefined, 0.1, -3n, true, new Date(draw.int(-9, 9))]);
      const width = draw.int(0, 4);
      const rows = draw.list(1, 4, () => draw.list(width, width, value));
      return [
        draw.pick([rows, rows[0]]),
        { nulls: 'nan', ...draw.some({ dtype: draw.pick(FLOATS) }) },
      ];
    },
    run: (api, ...args) => api.tensor(...args),
    compare: expectSameValues,
  },

  conversion: {
    draw(draw) {
      const dtype = draw.pick(['bool', ...NUMERIC]);
      const spread = FLOATS.includes(dtype) ? draw.spread() : (next) => (100 * next()) >> 3;
      return [draw.numbers(draw.shape(), draw.pick(['bool', ...NUMERIC]), spread), { dtype }];
    },
    run: (api, ...args) => api.tensor(...args),
    compare: expectSameValues,
  },

  toArray: { draw: (draw) => [draw.noise(draw.shape())] },

  tensorToJSON: { draw: (draw) => [draw.noise(draw.shape())] },

  tensorFromJSON: {
    draw: (draw) => [tensorToJSON(draw.noise(draw.shape(), draw.pick(DTYPES)))],
    compare: expectSameValues,
  },
};
