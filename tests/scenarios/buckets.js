import { NUMERIC } from '../reference/dtypes.js';
import { product, range } from '../reference/shapes.js';
import { withOwnOut } from '../support/out.js';

const BOUNDARY_COUNTS = [3, 0, 1, 2, 7, 15, 16, 17, 33, 70];

export const ruleOptions = (draw) =>
  draw.some({ closed: draw.pick(['left', 'right']), compat: 'tensorflow' });

/** A typed list, or a plain one in which some whole numbers are bigints. */
export function sharedBoundaries(draw, spread) {
  const cuts = draw.boundaries(draw.pick(BOUNDARY_COUNTS), spread);
  const mixed = (cut, i) => (i % 2 === 0 && cut % 1 === 0 ? BigInt(cut) : cut);
  return draw.pick([() => cuts, () => Float32Array.from(cuts), () => [...cuts].map(mixed)])();
}

export function boundariesPerPosition(draw, positions, spread, count = draw.int(0, 20)) {
  const lists = range(product(positions)).map(() => [...draw.boundaries(count, spread)]);
  return { dtype: 'float64', shape: [...positions, count], data: new Float64Array(lists.flat()) };
}

export default {
  bucketize: {
    draw(draw) {
      const [dtype, spread] = [draw.pick(NUMERIC), draw.spread()];
      const leaves = (shape) => draw.numbers(shape, dtype, spread);
      const narrow = draw.pick(['int32', 'uint16', 'uint8']);
      const options = {
        ...ruleOptions(draw),
        ...draw.some({ nan: draw.pick(['separate', 'last']), dtype: narrow }),
      };
      if (draw.oneIn(2)) return [draw.batch(leaves), sharedBoundaries(draw, spread), options];
      const input = leaves(draw.shape(1));
      if (draw.oneIn(3)) options.out = draw.noise(input.shape, narrow).data;
      return [input, boundariesPerPosition(draw, input.shape.slice(1), spread), options];
    },
    run: (api, input, boundaries, options) => api.bucketize(input, boundaries, withOwnOut(options)),
  },
};
