import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { examples, runNode, scratchPaths } from './run-example.js';

const { PNG } = createRequire(join(examples, 'package.json'))('pngjs');
const scratch = scratchPaths();

/** One channel of pixel (x, y) of the whole image doubled by bilinear interpolation. */
function bilinear({ data, width, height }, x, y, channel) {
  const taps = (position, length) => [
    [position >> 1, 0.75],
    [Math.min(Math.max((position >> 1) + (position % 2 ? 1 : -1), 0), length - 1), 0.25],
  ];
  let value = 0;
  for (const [row, down] of taps(y, height)) {
    for (const [column, across] of taps(x, width)) {
      value += down * across * data[4 * (row * width + column) + channel];
    }
  }
  return value;
}

test('upscaling tile by tile equals upscaling the whole photograph, seams and edges included', () => {
  const { stderr } = runNode('upscale/upscale.js', 'data/coffee.png', scratch('out.png'));
  expect(stderr).toContain('24/24 tiles');

  const input = PNG.sync.read(readFileSync(join(examples, 'data/coffee.png')));
  const { data, width, height } = PNG.sync.read(readFileSync(scratch('out.png')));
  expect([width, height]).toEqual([1200, 800]);

  const worstError = data.reduce((worst, value, i) => {
    const expected = bilinear(input, (i >> 2) % width, Math.floor(i / 4 / width), i % 4);
    return Math.max(worst, Math.abs(value - expected));
  }, 0);
  expect(worstError).toBeLessThanOrEqual(0.5);
});

test('a file that is not a PNG is refused by name', () => {
  expect(() => runNode('upscale/upscale.js', 'README.md', scratch('none.png'))).toThrow(
    'README.md is not a complete PNG file',
  );
});
