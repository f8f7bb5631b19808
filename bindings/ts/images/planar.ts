// The usual case, in one pass: pixels of bytes on one side, and float32 planes on the other.
import { copyRange } from '../core/storage.js';
import { loadLines, pixelsToPlanes, planesToRgba } from '../kernels/pixels.js';
import type { Line } from '../kernels/pixels.js';
import type { Window } from '../kernels/window.js';
import { RGBA } from './options.js';

/** Pixels in one trip through the window. With their planes they stay in the second-level cache. */
const BLOCK_PIXELS = 2 ** 13;
/** The kernels take pixels by fours, and may read this many bytes past them. */
const LANES = 4;

const blockFor = (pixels: number) => Math.min(BLOCK_PIXELS, Math.ceil(pixels / LANES) * LANES);

export function bytesToPlanes(
  window: Window,
  result: Float32Array,
  image: Uint8Array,
  depth: number,
  lines: readonly Line[],
): void {
  const total = image.length / depth;
  const block = blockFor(total);
  const table = loadLines(window, lines);
  const bytes = window.reserve('uint8', block * depth + LANES);
  const planes = window.reserve('float32', block * lines.length);

  for (let start = 0; start < total; start += block) {
    const count = Math.min(block, total - start);
    copyRange(bytes, 0, image, start * depth, count * depth);
    pixelsToPlanes(bytes, depth, block, table, planes);
    if (total === block) {
      result.set(planes);
      return;
    }
    for (let channel = 0; channel < lines.length; channel++) {
      result.set(window.within(planes, 'float32', channel * block, count), channel * total + start);
    }
  }
}

export function planesToBytes(
  window: Window,
  image: Uint8Array,
  source: Float32Array,
  lines: readonly Line[],
): void {
  const total = image.length / RGBA;
  const block = blockFor(total);
  const table = loadLines(window, lines);
  const planes = window.reserve('float32', block * lines.length);
  const rgba = window.reserve('uint8', block * RGBA);

  for (let start = 0; start < total; start += block) {
    const count = Math.min(block, total - start);
    if (total === block) planes.set(source);
    else {
      for (let channel = 0; channel < lines.length; channel++) {
        copyRange(planes, channel * block, source, channel * total + start, count);
      }
    }
    planesToRgba(planes, block, table, rgba);
    image.set(window.within(rgba, 'uint8', 0, count * RGBA), start * RGBA);
  }
}
