// Where each value of an array of any shape goes on the map.
import { formatCount, plural } from '../../format';

const MAX_ASPECT = 8;
const MAX_CHANNELS = 4;
/** The frame's width over its height, roughly. */
const FRAME_ASPECT = 2;

export interface MapLayout {
  width: number;
  height: number;
  /** How to read the map, unless that is plain. */
  note?: string;
  /** The map is planes of this size, side by side and then row by row. */
  plane: { width: number; height: number };
  /** How many planes are interleaved in the array. */
  channels: number;
}

/**
 * The last two axes, or the two before a short last one, are drawn as pictures side by side. A
 * list, or a matrix too thin to see, wraps like text.
 */
export function layOut(fullShape: readonly number[], length: number): MapLayout {
  const shape = fullShape.filter((size) => size > 1);
  const channels = shape.length > 2 && shape.at(-1)! <= MAX_CHANNELS ? shape.pop()! : 1;
  const [height, width] = shape.slice(-2);
  const count = length / (height * width);

  if (!width || (count === 1 && Math.max(width / height, height / width) > MAX_ASPECT)) {
    const wrapAt = Math.min(length, Math.ceil(Math.sqrt(FRAME_ASPECT * length)));
    const plane = { width: wrapAt, height: Math.ceil(length / wrapAt) };
    return { ...plane, plane, channels: 1, note: `in rows of ${formatCount(wrapAt)}` };
  }
  const across = Math.min(count, Math.ceil(Math.sqrt((FRAME_ASPECT * count * height) / width)));
  return {
    width: across * width,
    height: Math.ceil(count / across) * height,
    plane: { width, height },
    channels,
    note: count > 1 ? `as ${plural(count, 'plane')} side by side` : undefined,
  };
}

/** The place in the array of every `stride`-th row and column. Blank ones are past its end. */
export function placesOf(
  { width, height, plane, channels }: MapLayout,
  stride: number,
): Int32Array {
  const places = new Int32Array(Math.ceil(width / stride) * Math.ceil(height / stride));
  const across = width / plane.width;
  let pixel = 0;
  for (let y = 0; y < height; y += stride) {
    for (let x = 0; x < width; x += stride) {
      const index = Math.floor(y / plane.height) * across + Math.floor(x / plane.width);
      const row = Math.floor(index / channels) * plane.height + (y % plane.height);
      places[pixel++] = (row * plane.width + (x % plane.width)) * channels + (index % channels);
    }
  }
  return places;
}
