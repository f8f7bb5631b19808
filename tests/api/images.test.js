import { fromImage, toImage } from 'tensorcut';
import { range } from '../reference/shapes.js';
import { LAYOUTS } from '../scenarios/images.js';
import { expectInvalid, expectSame } from '../support/assertions.js';
import { Draw } from '../support/draw.js';
import { expectAgreementForAll } from '../support/properties.js';
import { counting, tensorOf } from '../support/samples.js';

const IMAGENET = { mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225] };
const twoPixels = { data: new Uint8ClampedArray(range(8)), width: 2, height: 1 };

describe('fromImage', () => {
  test('agrees with the reference on any layout, channels and normalization', () => {
    expectAgreementForAll('fromImage', 400);
  });

  test.each([
    ['hwc', [1, 2, 3], [0, 1, 2, 4, 5, 6]],
    ['nhwc', [1, 1, 2, 3], [0, 1, 2, 4, 5, 6]],
    ['chw', [3, 1, 2], [0, 4, 1, 5, 2, 6]],
    ['nchw', [1, 3, 1, 2], [0, 4, 1, 5, 2, 6]],
  ])("lays out the first three channels as '%s'", (layout, shape, values) => {
    expectSame(fromImage(twoPixels, { layout, scale: 1 }), tensorOf('float32', values, shape));
  });

  test.each([
    ['no layout', { layout: undefined }, 'layout'],
    ['an unknown layout', { layout: 'whc' }, 'whc'],
    ['more channels than there are', { channels: 5 }, 'channels'],
    ['no channels', { channels: 0 }, 'channels'],
    ['a mean for two channels', { mean: [0, 0] }, 'mean'],
    ['a std of 0', { std: [1, 0, 1] }, 'std'],
    ['a std so small that the result overflows', { std: 5e-324 }, 'std'],
    ['a scale that is text', { scale: '1' }, 'scale'],
  ])('refuses %s', (_, change, mention) => {
    expectInvalid(() => fromImage(twoPixels, { layout: 'hwc', ...change }), 'fromImage', mention);
  });

  test('refuses what is not [height, width, channels]', () => {
    expectInvalid(() => fromImage(new Uint8Array(12), { layout: 'hwc' }), 'fromImage', 'image');
  });
});

describe('toImage', () => {
  test('agrees with the reference on any layout, channels and normalization', () => {
    expectAgreementForAll('toImage', 400);
  });

  test('rounds, clamps, and spreads grey over opaque RGBA', () => {
    const values = [-5, 0.49, 0.51, 254.6, 256, 3e9, Infinity, -Infinity, NaN];
    const grey = [0, 0, 1, 255, 255, 255, 255, 0, 0];
    const twice = (list) => [...list, ...list];
    const input = tensorOf('float32', twice(values), [1, 2, 9]);
    const data = new Uint8ClampedArray(twice(grey).flatMap((level) => [level, level, level, 255]));
    expectSame(toImage(input, { layout: 'chw', scale: 1 }), { data, width: 9, height: 2 });
  });

  test.each(LAYOUTS)("undoes fromImage exactly in '%s', at every vector tail", (layout) => {
    const draw = Draw.seeded(23);
    for (const width of range(36).map((i) => i + 1)) {
      const data = new Uint8ClampedArray(draw.noise([3, width, 4], 'uint8').data);
      const image = { data, width, height: 3 };
      expectSame(toImage(fromImage(image, { layout, channels: 4 }), { layout }), image);
      const opaque = { ...image, data: data.map((sample, i) => (i % 4 === 3 ? 255 : sample)) };
      const options = { layout, ...IMAGENET };
      expectSame(toImage(fromImage(image, options), options), opaque);
    }
  });

  test('refuses a std that overflows, which would turn 0 into NaN', () => {
    const call = () => toImage([[[0]]], { layout: 'hwc', mean: 1, std: 1e308 });
    expectInvalid(call, 'toImage', 'std', '1e+308');
  });

  test.each([
    ['two channels', counting(1, 1, 2), 'hwc'],
    ['five channels', counting(5, 1, 1), 'chw'],
    ['a batch of two', counting(2, 3, 1, 1), 'nchw'],
    ['a rank that is not the layout’s', counting(1, 1, 3), 'nhwc'],
    ['strings', [[['a']]], 'hwc'],
    ['no layout', counting(1, 1, 3), undefined],
  ])('refuses %s', (_, input, layout) => {
    expectInvalid(() => toImage(input, { layout }), 'toImage');
  });
});
