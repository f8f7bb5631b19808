// Runs a loop over video frames, and prints the size of the largest buffer that it allocated.
import { largestAllocationIn } from './allocations.js';

const { bucketize, fromImage, split, toImage } = await import('tensorcut');

const [width, height] = [160, 90];
const pixels = width * height;
const frame = { data: new Uint8ClampedArray(4 * pixels), width, height };
const boundaries = Float32Array.of(0.25, 0.5, 0.75);

function posterize({ planes, channels, levels, rgba }) {
  const input = fromImage(frame, { layout: 'chw', out: planes });
  const [, green] = split(input, 3, 0, { out: channels });
  const buckets = bucketize(green, boundaries, { out: levels });
  return toImage(buckets, { layout: 'chw', scale: 1 / 85, out: rgba });
}

const reused = {
  planes: new Float32Array(3 * pixels),
  channels: new Float32Array(3 * pixels),
  levels: new Uint8Array(pixels),
  rgba: new Uint8ClampedArray(4 * pixels),
};
// The first call also starts the modules.
posterize({});
const fresh = largestAllocationIn(() => posterize({}));
const greys = new Set();
const withOut = largestAllocationIn(() => {
  for (let index = 0; index < 1000; index++) {
    frame.data.fill(index % 256);
    greys.add(posterize(reused).data.at(-2));
  }
});
console.log(JSON.stringify({ withOut, fresh, pixels, greys: [...greys] }));
