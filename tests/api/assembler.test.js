import { tiling, toArray } from 'tensorcut';
import { NUMERIC, integerRange } from '../reference/dtypes.js';
import * as reference from '../reference/index.js';
import { range } from '../reference/shapes.js';
import { SCENARIOS } from '../scenarios/index.js';
import { WEIGHTED_BLENDS, geometry } from '../scenarios/tiles.js';
import { expectClose, expectInvalid, expectSame } from '../support/assertions.js';
import { Draw } from '../support/draw.js';
import { expectAgreementForAll, forAll } from '../support/properties.js';
import { counting, tensorOf } from '../support/samples.js';

const SHORT_INTEGERS = ['uint8', 'int8', 'uint16', 'int16'];

/** Cuts `input`, sends each tile through `model`, and adds them in a random order. */
function roundTrip(draw, input, options, blend, model = (tensor) => tensor) {
  const plan = tiling(input.shape, options);
  const assembler = plan.assembler({ blend });
  for (const { index, tensor } of draw.shuffle([...plan.tiles(input)])) {
    assembler.add(index, model(tensor));
  }
  return assembler.finish();
}

/** Joins two tiles along one axis, the first all 0 and the second all 1. */
function seam(size, overlap, blend, scale = 1) {
  const assembler = tiling([2 * size - overlap], { tileShape: [size], overlap }).assembler(blend);
  for (const index of [0, 1]) assembler.add(index, new Float64Array(size * scale).fill(index));
  return assembler.finish();
}

describe("'crop'", () => {
  test('agrees with the reference on tiles of any dtype, scale and order', () => {
    expectAgreementForAll('crop');
  });

  test('is the default, and takes floor(o / 2) shared cells from the earlier tile', () => {
    expect(toArray(seam(4, 3))).toEqual([0, 0, 1, 1, 1]);
  });

  test('divides the shared cells after scaling', () => {
    expect(toArray(seam(2, 1, { blend: 'crop' }, 2))).toEqual([0, 0, 0, 1, 1, 1]);
  });

  test('gives back the input bit for bit', () => {
    forAll((draw) => {
      const { shape, options } = geometry(draw);
      const input = draw.noise(shape);
      expectSame(roundTrip(draw, input, options, 'crop'), input);
    });
  });

  test('makes a 3 x 3 blur by tiles with overlap 2 equal the blur of the whole', () => {
    function blur({ shape: [height, width], data }) {
      const near = (at, end) => [at - 1, at, at + 1].map((i) => Math.max(0, Math.min(end - 1, i)));
      const values = range(height * width).map((i) =>
        near(Math.floor(i / width), height)
          .flatMap((y) => near(i % width, width).map((x) => data[y * width + x]))
          .reduce((total, value) => total + value / 9, 0),
      );
      return tensorOf('float32', values, [height, width]);
    }
    const draw = Draw.seeded(13);
    const image = draw.noise([37, 50], 'uint8');
    const options = { tileShape: [16, 12], overlap: 2 };
    expectSame(roundTrip(draw, image, options, 'crop', blur), blur(image));
  });
});

describe('blending', () => {
  test('agrees with the reference on tiles of any dtype, scale and order', () => {
    expectAgreementForAll('blend');
  });

  test.each([
    ['linear', (t) => t],
    ['cosine', (t) => Math.sin((Math.PI * t) / 2) ** 2],
  ])("'%s' weighs the later tile as documented", (blend, weight) => {
    const ramp = range(4).map((j) => weight((j + 0.5) / 4));
    const expected = tensorOf('float64', [0, 0, 0, 0, ...ramp, 1, 1, 1, 1]);
    expectClose(seam(8, 4, { blend }), expected, () => 1e-15);
  });

  test("'gaussian' weighs a cell by its distance from the middle, and at least 0.001", () => {
    const weight = (j) => Math.max(0.001, Math.exp(-((j - 15.5) ** 2) / (2 * 4 ** 2)));
    const shares = range(16).map((j) => weight(j) / (weight(j) + weight(j + 16)));
    const expected = tensorOf('float64', [...range(16).fill(0), ...shares, ...range(16).fill(1)]);
    expectClose(seam(32, 16, { blend: 'gaussian' }), expected, () => 1e-15);
  });

  test('rounds integers once, to the nearest', () => {
    forAll((draw) => {
      const [shape, options, added, blend] = SCENARIOS.blend.draw(draw);
      const dtype = draw.pick([...SHORT_INTEGERS, 'int32', 'uint32']);
      const content = Draw.seeded(draw.int(0, 1000));
      const tiles = added.map(([index, tile]) => [index, content.noise(tile.shape, dtype)]);
      const widen = (tile) => reference.tensor(tile, { dtype: 'float64' });
      const wideTiles = tiles.map(([index, tile]) => [index, widen(tile)]);
      const exact = SCENARIOS.blend.run(reference, shape, options, wideTiles, blend);
      const actual = SCENARIOS.blend.run({ tiling }, shape, options, tiles, blend);
      expectClose(widen(actual), exact, () => 0.55);
    }, 60);
  });

  describe.each(WEIGHTED_BLENDS)("with '%s'", (blend) => {
    test('gives back integers of up to 16 bits exactly', () => {
      forAll((draw) => {
        const { shape, options } = geometry(draw);
        const input = draw.noise(shape, draw.pick(SHORT_INTEGERS));
        expectSame(roundTrip(draw, input, options, blend), input);
      });
    });

    test('does so even where hundreds of tiles cover a cell', () => {
      const draw = Draw.seeded(14);
      const input = draw.numbers([70, 70], 'uint16', (next) => 65536 - 500 * next());
      expectSame(roundTrip(draw, input, { tileShape: [32, 32], overlap: 31 }, blend), input);
    });

    test('keeps a constant image constant, borders included', () => {
      forAll((draw) => {
        const { shape, options } = geometry(draw);
        const input = draw.numbers(shape, draw.pick(NUMERIC), () => 100);
        expectClose(roundTrip(draw, input, options, blend), input, () => 1e-4);
      });
    });

    test.each([
      ['float16', 65504, 0],
      ['bfloat16', 3.3895313892515355e38, 0],
      ['float32', 3.4028234663852886e38, 1e-6],
      ['float64', Number.MAX_VALUE, 1e-14],
    ])('keeps the ends of %s finite', (dtype, largest, precision) => {
      forAll((draw) => {
        const { shape, options } = geometry(draw);
        const extreme = draw.pick([largest, -largest]);
        const input = draw.numbers(shape, dtype, () => extreme);
        expectClose(roundTrip(draw, input, options, blend), input, () => precision * largest);
      }, 40);
    });

    test('keeps a NaN or an infinity to its own cell', () => {
      const input = tensorOf('float32', [0, -Infinity, NaN, 0, Infinity, 0, -Infinity, NaN, 0]);
      const options = { tileShape: [5], overlap: 3 };
      expectClose(roundTrip(Draw.seeded(16), input, options, blend), input);
    });

    test.each(['int32', 'uint32', 'int64', 'uint64'])(
      'does not wrap at the ends of %s',
      (dtype) => {
        for (const extreme of integerRange(dtype)) {
          const input = tensorOf(dtype, range(20).fill(extreme));
          const result = roundTrip(Draw.seeded(15), input, { tileShape: [7], overlap: 5 }, blend);
          expectClose(result, input, (value) => 1e-14 * Math.abs(value));
        }
      },
    );
  });

  test.each([[[true, false]], [['a', 'b']]])('refuses tiles such as %j', (tile) => {
    const assembler = tiling([2], { tileShape: [2] }).assembler({ blend: 'linear' });
    expectInvalid(() => assembler.add(0, tile), 'add');
  });

  test('starts each sum at 0, so that -0 comes back as 0', () => {
    const input = tensorOf('float32', range(200).fill(-0));
    const result = roundTrip(Draw.seeded(1), input, { tileShape: [200] }, 'cosine');
    expectSame(result.data, new Float32Array(200));
  });

  test('lets one plan serve one kind of tile after another', () => {
    const [shape, options] = [[9, 8], { tileShape: [4], axes: [0], overlap: 2 }];
    const plan = tiling(shape, options);
    const kinds = [
      ['gaussian', 'float32', [4, 3]],
      ['gaussian', 'float32', [4, 3]],
      ['linear', 'float32', [4, 3]],
      ['linear', 'int32', [4, 3]],
      ['linear', 'int32', [8, 3]],
    ];
    for (const [blend, dtype, tileShape] of kinds) {
      const added = range(4).map((index) => [index, Draw.seeded(index).noise(tileShape, dtype)]);
      const joinedBy = (api) => SCENARIOS.blend.run(api, shape, options, added, blend);
      const result = joinedBy({ tiling: () => plan });
      expectSame(result, joinedBy({ tiling }));
      result.shape.fill(0);
    }
  });

  test('refuses an unknown blend', () => {
    const plan = tiling([2], { tileShape: [2] });
    expectInvalid(() => plan.assembler({ blend: 'cubic' }), 'assembler', 'blend', 'cubic');
  });
});

describe.each(['crop', 'linear'])("an assembler with '%s'", (blend) => {
  const input = tensorOf('int16', range(28), [14, 2]);
  const plan = tiling(input.shape, { tileShape: [4], axes: [0], overlap: 2 });
  const tileOf = (index) => plan.tile(input, index);

  function finishWith(assembler, indices) {
    for (const index of indices) assembler.add(index, tileOf(index));
    expectSame(assembler.finish(), input);
  }

  test('resolves the axes again when the tiles have another rank', () => {
    const options = { tileShape: [2, 2], axes: [-2, -1] };
    const dropChannel = ({ data }) => ({ data, shape: [2, 2] });
    const result = roundTrip(Draw.seeded(17), counting(1, 1, 3, 5), options, blend, dropChannel);
    expectSame(result, counting(3, 5));
  });

  test('rounds the size of the result up when it scales down', () => {
    const shrink = () => Int16Array.of(1, 1);
    const result = roundTrip(Draw.seeded(18), counting(9), { tileShape: [8] }, blend, shrink);
    expectSame(result, tensorOf('int16', [1, 1, 1]));
  });

  test('keeps no tile, so one buffer can carry them all', () => {
    const [assembler, out] = [plan.assembler({ blend }), new Int16Array(8)];
    for (const index of range(plan.count)) assembler.add(index, plan.tile(input, index, { out }));
    out.fill(0);
    finishWith(assembler, []);
  });

  test('checks out at the first tile, and writes every cell of it', () => {
    const out = new Int16Array(28).fill(99);
    const assembler = plan.assembler({ blend, out });
    expectInvalid(() => assembler.add(0, counting(4, 2)), 'add', 'out', 'Int32Array');
    expectInvalid(() => assembler.add(0, { data: out.subarray(20), shape: [4, 2] }), 'add', 'out');
    for (const index of range(6)) assembler.add(index, tileOf(index));
    expect(assembler.finish().data).toBe(out);
    expectSame(out, input.data);
  });

  test('hands its result over once', () => {
    const assembler = plan.assembler({ blend });
    finishWith(assembler, range(6));
    expectInvalid(() => assembler.finish(), 'finish', 'before');
    expectInvalid(() => assembler.add(0, tileOf(0)), 'add', 'before');
  });

  test('names a missing tile, and can still be finished', () => {
    const assembler = plan.assembler({ blend });
    expectInvalid(() => assembler.finish(), 'finish', '0');
    for (const index of [0, 1, 2, 4, 5]) assembler.add(index, tileOf(index));
    expectInvalid(() => assembler.finish(), 'finish', '3');
    finishWith(assembler, [3]);
  });

  test.each([
    ['a repeated tile', 5, tensorOf('int16', range(8).fill(99), [4, 2])],
    ['another dtype', 3, counting(4, 2)],
    ['other carried axes', 3, tensorOf('int16', range(4), [4, 1])],
    ['another scale', 3, tensorOf('int16', range(16), [8, 2])],
    ['an index past the last', 6, tileOf(0)],
    ['a negative index', -1, tileOf(0)],
  ])('names %s, and keeps what it had', (_, index, tile) => {
    const assembler = plan.assembler({ blend });
    assembler.add(5, tileOf(5));
    expectInvalid(() => assembler.add(index, tile), 'add', `${index}`);
    finishWith(assembler, range(5));
  });

  test.each([
    ['a factor that is not whole', counting(6, 2)],
    ['a step that does not scale to a whole number', counting(1, 2)],
    ['no cells along a tiled axis', counting(0, 2)],
    ['too few axes', counting()],
  ])('refuses a first tile with %s, and learns nothing from it', (_, tile) => {
    const assembler = plan.assembler({ blend });
    expectInvalid(() => assembler.add(5, tile), 'add', '5');
    finishWith(assembler, range(6));
  });
});

test('blending the largest uint64 does not wrap around', () => {
  const largest = BigUint64Array.of(2n ** 64n - 1n);
  const assembler = tiling([1], { tileShape: [1] }).assembler({ blend: 'linear' });
  expectSame(assembler.add(0, largest).finish().data, largest);
});
