import { numbersOf } from '../input/convert.js';
import { checkLimit, MAX_CHANNELS } from '../core/limits.js';
import { operation } from '../input/operation.js';
import { reject } from '../core/refusal.js';
import { rejectShape } from '../core/shape.js';
import { zeros } from '../core/storage.js';
import type { Tensor, TensorLike } from '../core/types.js';
import { withWindow } from '../kernels/window.js';
import { checkNumeric, readTensor } from '../input/dense.js';
import { readChoice, readOptions } from '../input/options.js';
import { readWholeNumber } from '../input/sizes.js';
import { normalise, paint, planesOf, RGBA } from './pixels.js';
import type { Line } from './pixels.js';

const LAYOUTS = ['hwc', 'chw', 'nhwc', 'nchw'] as const;
type Layout = (typeof LAYOUTS)[number];

export interface ToImageOptions {
  /** The order of the tensor's axes. `n` is 1. */
  layout: Layout;
  /** 1 / 255 by default. */
  scale?: number;
  /** One number, or one for each channel. 0 by default. */
  mean?: TensorLike;
  /** One number, or one for each channel. 1 by default. */
  std?: TensorLike;
}

export interface FromImageOptions extends ToImageOptions {
  /** How many of the first channels to keep. 3 by default. */
  channels?: TensorLike;
}

/** What `new ImageData(data, width, height)` takes. */
export interface RgbaImage {
  data: ReturnType<Uint8ClampedArray['slice']>;
  width: number;
  height: number;
}

/**
 * Turns an image into a model's float32 input: `(pixel * scale - mean) / std`.
 *
 * @example
 * ```js
 * const image = { data: Uint8ClampedArray.of(255, 0, 0, 255, 0, 255, 0, 255), width: 2, height: 1 };
 * toArray(fromImage(image, { layout: 'chw' })); // => [[[1, 0]], [[0, 1]], [[0, 0]]]
 * ```
 */
export function fromImage(image: TensorLike, options: FromImageOptions): Tensor<'float32'> {
  return operation('fromImage', () => {
    const given = readOptions(options, ['layout', 'channels', 'scale', 'mean', 'std']);
    const channels = readWholeNumber(
      given.channels === undefined ? 3 : given.channels,
      'channels',
      1,
    );
    const { layout, perChannel } = readNormalisation(given);
    const source = checkNumeric(readTensor(image, 'image'), 'image');
    if (source.shape.length !== 3) rejectShape('image', source.shape, '[height, width, channels]');
    const [height, width, depth] = source.shape;
    if (channels > depth) reject('channels', channels, `at most ${depth}, which the image has`);
    checkLimit('the number of channels', depth, MAX_CHANNELS);

    const lines = perChannel(channels, (scale, mean, std) => [scale / std, -mean / std]);
    const sizes: Record<string, number> = { n: 1, h: height, w: width, c: channels };
    const result = zeros(
      'float32',
      Array.from(layout, (axis) => sizes[axis]),
    );
    withWindow((window) => {
      normalise(
        window,
        result,
        source,
        planesOf(window, layout.endsWith('c'), lines, height * width),
      );
    });
    return result;
  });
}

/**
 * Undoes `fromImage`, rounding and clamping, from 1 (grey), 3 or 4 channels to RGBA.
 *
 * @example
 * ```js
 * toImage([[[0, 0.2, 7]]], { layout: 'hwc' }).data; // => Uint8ClampedArray.of(0, 51, 255, 255)
 * ```
 */
export function toImage(tensor: TensorLike, options: ToImageOptions): RgbaImage {
  return operation('toImage', () => {
    const given = readOptions(options, ['layout', 'scale', 'mean', 'std']);
    const { layout, perChannel } = readNormalisation(given);
    const source = checkNumeric(readTensor(tensor, 'tensor'), 'tensor');
    const [batch = 1, height, width, channels] = Array.from(
      'nhwc',
      (axis) => source.shape[layout.indexOf(axis)] as number | undefined,
    ) as [number | undefined, number, number, number];
    if (source.shape.length !== layout.length || batch !== 1 || ![1, 3, RGBA].includes(channels)) {
      rejectShape('tensor', source.shape, `layout '${layout}' with 1, 3 or 4 channels and n of 1`);
    }

    const lines = perChannel(channels, (scale, mean, std) => [std / scale, mean / scale]);
    const image = zeros('uint8', [height, width, RGBA]);
    withWindow((window) => {
      paint(window, image, source, planesOf(window, layout.endsWith('c'), lines, height * width));
    });
    return { data: new Uint8ClampedArray(image.data.buffer as ArrayBuffer), width, height };
  });
}

function readNormalisation(given: Partial<Record<keyof ToImageOptions, unknown>>) {
  const layout = readChoice(given.layout, 'layout', LAYOUTS);
  const { scale = 1 / 255, mean = 0, std = 1 } = given;
  if (!Number.isFinite(scale) || scale === 0) reject('scale', scale, 'a finite number, not 0');
  const [meansFor, stdsFor] = [readPerChannel(mean, 'mean'), readPerChannel(std, 'std')];

  const perChannel = (
    channels: number,
    lineOf: (scale: number, mean: number, std: number) => Line,
  ) => {
    const stds = stdsFor(channels);
    return meansFor(channels).map((mean, channel) => {
      const line = lineOf(scale as number, mean, stds[channel]);
      if (line[0] === 0 || !line.every(Number.isFinite)) {
        reject('std', stds[channel], 'a number, not 0, that does not overflow with scale and mean');
      }
      return line;
    });
  };
  return { layout, perChannel };
}

function readPerChannel(value: unknown, name: string): (channels: number) => number[] {
  const given = checkNumeric(readTensor(value, name), name);
  checkLimit(`the length of ${name}`, given.data.length, MAX_CHANNELS);
  const numbers = Array.from(numbersOf(given));
  for (const number of numbers)
    if (!Number.isFinite(number)) reject(name, number, 'finite numbers');
  return (channels) => {
    if (given.shape.length === 0) return new Array<number>(channels).fill(numbers[0]);
    if (given.shape.length > 1 || numbers.length !== channels) {
      rejectShape(name, given.shape, `one number, or [${channels}] for each channel`);
    }
    return numbers;
  };
}
