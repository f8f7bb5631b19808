import { NUMERIC } from '../reference/dtypes.js';
import { outFor, withOwnOut } from '../support/out.js';

/** Scores with ties, NaN and signed zeros among them, and an axis that is not empty. */
function scoresOf(draw) {
  const drawn = draw.shape(1);
  const axis = draw.int(0, drawn.length - 1);
  const shape = drawn.with(axis, draw.oneIn(4) ? draw.int(1, 90) : drawn[axis] || 1);
  const dtype = draw.oneIn(3) ? 'float32' : draw.pick([...NUMERIC, 'bool']);
  const x = draw.oneIn(4) ? draw.noise(shape, dtype) : draw.numbers(shape, dtype);
  const reduced = shape.toSpliced(axis, 1);
  return { x, axis: draw.axisName(axis, shape.length), length: shape[axis], reduced };
}

export default {
  argmax: {
    draw(draw) {
      const { x, axis, reduced } = scoresOf(draw);
      const dtype = draw.pick(['int32', 'uint8', 'uint16']);
      return [x, axis, draw.oneIn(2) ? { dtype } : outFor(draw, dtype, reduced)];
    },
    run: (api, x, axis, options) => api.argmax(x, axis, withOwnOut(options)),
  },

  max: {
    draw(draw) {
      const { x, axis, reduced } = scoresOf(draw);
      return [x, axis, outFor(draw, x.dtype, reduced)];
    },
    run: (api, x, axis, options) => api.max(x, axis, withOwnOut(options)),
  },

  topK: {
    draw(draw) {
      const { x, axis, length } = scoresOf(draw);
      return [x, draw.int(0, draw.oneIn(2) ? length : Math.min(length, 3)), axis];
    },
  },
};
