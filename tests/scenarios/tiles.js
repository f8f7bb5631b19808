import { DTYPES, INTEGERS, NUMERIC } from '../reference/dtypes.js';
import { tiling } from '../reference/index.js';
import { read } from '../reference/inputs.js';
import { range } from '../reference/shapes.js';
import { expectClose, numbersOf } from '../support/assertions.js';
import { Draw, SPREADS } from '../support/draw.js';
import { withOwnOut } from '../support/out.js';

export const PADS = ['edge', 'reflect', 'symmetric', 'constant'];

/** A shape and tiling options. Tile sizes and overlaps are multiples of `unit`. */
export function geometry(draw, unit = 1) {
  const rank = draw.int(1, 3);
  const axes = draw.shuffle(range(rank)).slice(0, draw.int(1, rank));
  const longest = [40, 9, 4][axes.length - 1];
  const shape = range(rank).map((d) => draw.int(1, axes.includes(d) ? longest : 4));
  const tileShape = axes.map(() => unit * draw.int(1, Math.ceil(longest / 1.5 / unit)));
  const overlap = tileShape.map((size) => unit * draw.int(0, size / unit - 1));
  const names = axes.map((axis) => draw.axisName(axis, rank));
  return { shape, axes, options: { tileShape, axes: names, overlap, pad: draw.pick(PADS) } };
}

/** Tiles as a model might return them: another dtype, other carried sizes, scaled. */
function modelOutput(draw, makeTile) {
  const unit = draw.int(1, 2);
  const { shape, axes, options } = geometry(draw, unit);
  const tileShape = shape.map(() => draw.int(1, 4));
  axes.forEach((axis, k) => {
    tileShape[axis] = options.tileShape[k] * draw.pick([1, 1 / unit, axes.length > 1 ? 1 : 3, 2]);
  });
  const order = draw.shuffle(range(tiling(shape, options).count));
  const content = Draw.seeded(draw.int(0, 2 ** 30));
  return [shape, options, order.map((index) => [index, makeTile(content, tileShape)])];
}

function assemble(api, shape, options, added, blend) {
  const assembler = api.tiling(shape, options).assembler({ blend });
  // The fuzzer may have put anything in place of the list or of a pair.
  for (let i = 0; i < added?.length; i++) assembler.add(added[i]?.[0], added[i]?.[1]);
  return assembler.finish();
}

const PRECISIONS = { float16: 2 ** -9, bfloat16: 2 ** -6, float32: 2e-6, float64: 1e-13 };

/** Rounding errors follow the largest input. An integer on a tie may round either way. */
export function compareBlends(actual, expected, inputs) {
  const largest = inputs
    .flatMap((input) => numbersOf(read(input)))
    .reduce((most, value) => (Number.isFinite(value) ? Math.max(most, Math.abs(value)) : most), 0);
  const rounding = largest * (PRECISIONS[expected.dtype] ?? PRECISIONS.float64);
  expectClose(actual, expected, () => rounding + (INTEGERS.includes(expected.dtype) ? 1 : 0));
}

export default {
  tiling: {
    draw(draw) {
      const { shape, options } = geometry(draw);
      const input = draw.noise(shape);
      if (options.pad === 'constant' && NUMERIC.includes(input.dtype)) options.padValue = 7;
      return [shape, options, input];
    },
    run(api, shape, options, input) {
      const plan = api.tiling(shape, options);
      return { count: plan.count, grid: plan.grid, tiles: [...plan.tiles(input)] };
    },
  },

  tile: {
    draw(draw) {
      const { shape, options } = geometry(draw);
      const [plan, input] = [tiling(shape, options), draw.noise(shape)];
      const out = input.dtype === 'string' ? undefined : plan.tile(input, 0).data;
      return [shape, options, input, draw.int(0, plan.count - 1), draw.some({ out })];
    },
    run: (api, shape, options, input, index, tileOptions) =>
      api.tiling(shape, options).tile(input, index, withOwnOut(tileOptions)),
  },

  crop: {
    draw(draw) {
      const dtype = draw.pick(DTYPES);
      return modelOutput(draw, (content, shape) => content.noise(shape, dtype));
    },
    run: assemble,
  },

  blend: {
    draw(draw) {
      const dtype = draw.pick(NUMERIC);
      const makeTile = (content, shape) => content.numbers(shape, dtype, SPREADS.even);
      return [...modelOutput(draw, makeTile), draw.pick(['linear', 'cosine'])];
    },
    run: assemble,
    compare: (actual, expected, [, , added]) =>
      compareBlends(
        actual,
        expected,
        added.map(([, tile]) => tile),
      ),
  },
};
