import { DTYPES, INTEGERS, NUMERIC } from '../reference/dtypes.js';
import { tiling } from '../reference/index.js';
import { read } from '../reference/inputs.js';
import { range } from '../reference/shapes.js';
import { expectClose, expectSame, numbersOf } from '../support/assertions.js';
import { Draw, SPREADS } from '../support/draw.js';
import { withOwnOut } from './cuts.js';

export const PADS = ['edge', 'reflect', 'symmetric', 'constant'];
export const LAYOUTS = ['hwc', 'chw', 'nhwc', 'nchw'];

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

function normalization(draw, channels) {
  const perChannel = (choices) =>
    draw.oneIn(2) ? draw.pick(choices) : range(channels).map(() => draw.pick(choices));
  return {
    layout: draw.pick(LAYOUTS),
    ...draw.some({
      scale: draw.pick([1, 1 / 255, 2 / 255]),
      mean: perChannel([0.485, 0, 1, 127.5]),
      std: perChannel([0.229, 1, 58.4]),
    }),
  };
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

  fromImage: {
    draw(draw) {
      const [height, width, stored] = [draw.int(1, 4), draw.int(1, 20), draw.pick([4, 3, 1, 2])];
      const channels = draw.int(1, stored);
      const dtype = draw.pick(['uint8', 'uint8', 'uint8', 'uint16', 'float32']);
      const { data } = draw.numbers([height, width, stored], dtype, (next) => 256 * next());
      return [
        { data, width, height },
        { ...normalization(draw, channels), channels },
      ];
    },
    compare(actual, expected, [, { scale = 1 / 255, mean = 0, std = 1 }]) {
      const magnitudes = (x) => [x].flat().map((each) => Math.abs(Number(each?.[0] ?? each)));
      const largestTerm = 256 * Math.max(...magnitudes(scale)) + Math.max(...magnitudes(mean));
      const rounding = (4e-7 * largestTerm) / Math.min(...magnitudes(std));
      expectClose(actual, expected, (value) => rounding + 4e-7 * Math.abs(value));
    },
  },

  toImage: {
    draw(draw) {
      const sizes = { n: 1, h: draw.int(1, 4), w: draw.int(1, 20), c: draw.pick([3, 1, 4]) };
      const options = normalization(draw, sizes.c);
      const shape = [...options.layout].map((letter) => sizes[letter]);
      const spread = draw.pick([(next) => 1.2 * next() - 0.1, SPREADS.even, SPREADS.special]);
      const dtype = draw.pick(['float32', 'float32', 'float64', 'float16', 'uint8']);
      return [draw.numbers(shape, dtype, spread), options];
    },
    compare(actual, expected) {
      const describe = ({ data, ...size }) => [data[Symbol.toStringTag], size];
      const samples = ({ data }) => ({ dtype: 'uint8', shape: [data.length], data });
      expectSame(describe(actual), describe(expected));
      // float32 arithmetic may fall on the other side of a tie.
      expectClose(samples(actual), samples(expected), () => 1);
    },
  },
};
