import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { examples, runNode, scratchPaths } from './run-example.js';

const { PNG } = createRequire(join(examples, 'package.json'))('pngjs');
const scratch = scratchPaths();
const [WIDTH, HEIGHT] = [120, 70];
/** In the result: there the model's own padding differs from ours. */
const BORDER = 20;

const WHOLE_RUN = `
  import { readFileSync, writeFileSync } from 'node:fs';
  import { PNG } from 'pngjs';
  import { loadModel } from './upscale/model.js';
  const { data, width, height } = PNG.sync.read(readFileSync(process.argv[1]));
  const whole = (await loadModel())({ data, shape: [height, width, 4] });
  writeFileSync(process.argv[2], new Uint8ClampedArray(whole.data));`;

let whole;

beforeAll(() => {
  // A part of the photograph that fades out to the left.
  const part = new PNG({ width: WIDTH, height: HEIGHT });
  const photograph = PNG.sync.read(readFileSync(join(examples, 'data/coffee.png')));
  PNG.bitblt(photograph, part, 320, 230, WIDTH, HEIGHT);
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    part.data[4 * pixel + 3] = Math.min(255, 4 * (pixel % WIDTH));
  }
  writeFileSync(scratch('part.png'), PNG.sync.write(part));
  runNode('--input-type=module', '-e', WHOLE_RUN, scratch('part.png'), scratch('whole.raw'));
  whole = readFileSync(scratch('whole.raw'));
}, 60_000);

function upscale(...options) {
  const paths = [scratch('part.png'), scratch('out.png')];
  const { stderr } = runNode('upscale/upscale.js', ...paths, '--tile=60', ...options);
  const { data, width, height } = PNG.sync.read(readFileSync(scratch('out.png')));
  expect([width, height]).toEqual([2 * WIDTH, 2 * HEIGHT]);
  const isInner = (at, length) => at >= BORDER && at < length - BORDER;
  const worstError = data.reduce((worst, value, i) => {
    const [x, y] = [(i >> 2) % width, Math.floor(i / 4 / width)];
    const counts = isInner(x, width) && isInner(y, height);
    return counts ? Math.max(worst, Math.abs(value - whole[i])) : worst;
  }, 0);
  return { data, worstError, stderr };
}

test('tiles with enough margin equal the whole run away from the border, alpha included', () => {
  const { data, worstError, stderr } = upscale();
  expect(stderr).toContain('6/6 tiles');
  expect(worstError).toBe(0);
  const alphaAt = (x) => data[4 * x + 3];
  expect([0, 1, 2, 101, 179].map(alphaAt)).toEqual([0, 1, 3, 201, 255]);
});

test('tiles with no margin show seams', () => {
  expect(upscale('--margin=0').worstError).toBeGreaterThan(20);
});

test('a file that is not a PNG is refused by name', () => {
  expect(() => runNode('upscale/upscale.js', 'README.md', scratch('none.png'))).toThrow(
    'README.md is not a complete PNG file',
  );
});
