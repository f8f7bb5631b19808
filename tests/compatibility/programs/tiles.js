import { near } from '../outcomes.js';

const LAYOUTS = ['hwc', 'chw', 'nhwc', 'nchw'];

const drawSides = (draw) =>
  draw.list(2, () => (draw.isLarge ? draw.int(250, 330) : draw.int(1, 14)));

function drawTiling(draw) {
  const sides = drawSides(draw);
  const channels = draw.pick(1, 3);
  const tileShape = draw.list(2, () => (draw.isLarge ? draw.pick(64, 200) : draw.int(2, 8)));
  const overlap = tileShape.map((length) => draw.int(0, draw.isLarge ? 32 : length - 1));
  const [shape, axes] = draw.pick(
    [
      [...sides, channels],
      [0, 1],
    ],
    [
      [channels, ...sides],
      [1, -1],
    ],
  );
  return { shape, options: { tileShape, axes, overlap } };
}

/** Blends tiles that disagree where they overlap. */
function blendAnyTiles(tc, draw, dtype) {
  const { shape, options } = drawTiling(draw);
  const plan = tc.tiling(shape, options);
  const assembler = plan.assembler({ blend: draw.inTurn(['linear', 'cosine']) });
  for (const { index, tensor } of plan.tiles(draw.bits(shape, 'uint8'))) {
    assembler.add(index, draw.numbers(tensor.shape, dtype, []));
  }
  return assembler.finish();
}

function drawNormalization(draw, channels) {
  const perChannel = (low) => draw.list(channels, () => low + draw.unit() / 2);
  return draw.pick(
    {},
    { scale: 1 },
    { mean: 0.5, std: 0.25 },
    { mean: perChannel(0), std: perChannel(0.1) },
  );
}

export const tiles = {
  'tiles are cut and padded'(tc, draw) {
    const { shape, options } = drawTiling(draw);
    const plan = tc.tiling(shape, {
      ...options,
      pad: draw.pick('edge', 'reflect', 'symmetric', 'constant'),
    });
    const input = draw.bits(shape);
    return [plan.count, plan.grid, [...plan.tiles(input)], plan.tile(input, plan.count - 1)];
  },

  'a tile is padded with a value, into out'(tc, draw) {
    const { shape, options } = drawTiling(draw);
    const plan = tc.tiling(shape, { ...options, pad: 'constant', padValue: 9 });
    const input = draw.numbers(shape);
    const out = plan.tile(input, 0).data;
    return [plan.tile(input, plan.count - 1, { out }).data === out, out];
  },

  'tiles of twice the size are cropped together, last first'(tc, draw) {
    const { shape, options } = drawTiling(draw);
    const plan = tc.tiling(shape, options);
    const tiled = options.axes.map((axis) => (axis + 3) % 3);
    const { shape: tileShape } = plan.tile(draw.bits(shape, 'uint8'), 0);
    const doubled = tileShape.map((length, axis) => (tiled.includes(axis) ? 2 * length : length));
    const assembler = plan.assembler();
    for (let index = plan.count - 1; index >= 0; index--) assembler.add(index, draw.bits(doubled));
    return assembler.finish();
  },

  'a blend of float32': (tc, draw) => near(blendAnyTiles(tc, draw, 'float32'), 2e-6),

  'a blend of float64': (tc, draw) => near(blendAnyTiles(tc, draw, 'float64'), 1e-13),

  'a blend of integers': (tc, draw) =>
    blendAnyTiles(tc, draw, draw.pick('uint8', 'int16', 'int32')),

  async 'mapTiles gives unchanged integers back'(tc, draw) {
    const { shape, options } = drawTiling(draw);
    const seen = [];
    const result = await tc.mapTiles(
      draw.bits(shape, draw.pick('uint8', 'int8', 'uint16', 'int16')),
      {
        ...options,
        blend: draw.inTurn(['crop', 'linear', 'cosine']),
        onProgress: (p) => seen.push(p),
      },
      async (tile, { index, origin }) => {
        seen.push([index, origin]);
        return tile;
      },
    );
    return [result, seen];
  },

  fromImage(tc, draw) {
    const [height, width] = drawSides(draw);
    const stored = draw.pick(4, 4, 3);
    const channels = draw.pick(1, 3, 3, stored);
    const data = new Uint8ClampedArray(draw.bits([height, width, stored], 'uint8').data);
    const options = {
      layout: draw.inTurn(LAYOUTS),
      channels,
      ...drawNormalization(draw, channels),
    };
    return tc.fromImage({ data, width, height }, options);
  },

  toImage(tc, draw) {
    const [h, w] = drawSides(draw);
    const [layout, c] = [draw.inTurn(LAYOUTS), draw.pick(1, 3, 3, 4)];
    const shape = [...layout].map((letter) => ({ n: 1, c, h, w })[letter]);
    // Half of the levels lie on a tie, and some need clamping.
    const level = () => (draw.unit() < 0.01 ? draw.pick(NaN, Infinity) : draw.int(-20, 530) / 510);
    const data = draw.fill(draw.pick(Float32Array, Float32Array, Float64Array), c * h * w, level);
    return tc.toImage({ data, shape }, { layout, ...drawNormalization(draw, c) });
  },
};
