import { runScript } from '../support/processes.js';

const MEGABYTE = 2 ** 20;

// Left alone, the engine keeps enlarging its young generation, which is no leak.
const flags = ['--expose-gc', '--max-semi-space-size=2'];

const measured = (script, ...args) =>
  JSON.parse(runScript(`processes/${script}.js`, { args, flags }));

test('WebAssembly memory does not grow with the length of the input', () => {
  const [short, long] = measured('long-input');
  expect(long.wasm).toEqual([short.wasm[0]]);
  expect(long.inputBytes).toBeGreaterThan(2 * long.wasm[0]);
});

test('100,000 mixed calls, failing ones among them, leave memory where it was', () => {
  const { before, after, refused } = measured('mixed-calls');
  expect(refused).toBe(50_000);
  expect(after.wasm).toEqual([before.wasm[0]]);
  expect(after.arrayBuffers - before.arrayBuffers).toBeLessThan(0.1 * MEGABYTE);
  expect(after.heapUsed - before.heapUsed).toBeLessThan(2 * MEGABYTE);
  expect(after.rss - before.rss).toBeLessThan(32 * MEGABYTE);
});

test.each([
  ['crop', 'the result', 1],
  ['cosine', 'one float32 accumulator', 4],
])("tiling 50 megapixels with '%s' holds %s and a few tiles", (blend, _, bytesPerPixel) => {
  const { isUnchanged, held, pixels, tileBytes } = measured('large-image', blend);
  expect(isUnchanged).toBe(true);
  expect(held).toBeGreaterThanOrEqual(pixels);
  expect(held).toBeLessThan(bytesPerPixel * pixels + 4 * tileBytes);
});

test('1,000 video frames with `out` allocate no buffer for their data', () => {
  const { withOut, fresh, pixels, greys } = measured('video-frames');
  expect(greys).toEqual([0, 85, 170, 255]);
  expect(fresh).toBe(3 * pixels * Float32Array.BYTES_PER_ELEMENT);
  // What is left is a copy of the three boundaries.
  expect(withOut).toBeLessThanOrEqual(64);
});
