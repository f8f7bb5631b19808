import { product } from '../reference/shapes.js';
import { outFor, withOwnOut } from '../support/out.js';
import { drawMask, drawRagged } from '../support/rows.js';

const drawIndices = (draw, shape, end) =>
  draw.wholeNumbers(shape, draw.idValues(product(shape), end));

export default {
  gather: {
    draw(draw) {
      if (draw.oneIn(4)) {
        const rows = draw.int(1, 30);
        return [drawRagged(draw, rows), drawIndices(draw, [draw.int(0, 40)], rows), 0, {}];
      }
      const x = draw.noise(draw.shape(1));
      const axis = draw.int(0, x.shape.length - 1);
      const shape = x.shape[axis] === 0 ? [0] : draw.shape(0, 2);
      const options = outFor(draw, x.dtype, x.shape.toSpliced(axis, 1, ...shape));
      const indices = drawIndices(draw, shape, x.shape[axis]);
      return [x, indices, draw.axisName(axis, x.shape.length), options];
    },
    run: (api, x, indices, axis, options) => api.gather(x, indices, axis, withOwnOut(options)),
  },

  booleanMask: {
    draw(draw) {
      if (draw.oneIn(4)) {
        const rows = draw.int(0, 80);
        return [drawRagged(draw, rows), drawMask(draw, [rows]), 0, {}];
      }
      const x = draw.noise(draw.oneIn(4) ? [draw.int(0, 300)] : draw.shape(1, 4));
      const rank = x.shape.length;
      const axis = draw.int(0, rank - 1);
      const mask = drawMask(draw, x.shape.slice(axis, draw.int(axis + 1, rank)));
      return [x, mask, draw.axisName(axis, rank), outFor(draw, x.dtype, x.shape)];
    },
    run: (api, x, mask, axis, options) => api.booleanMask(x, mask, axis, withOwnOut(options)),
  },
};
