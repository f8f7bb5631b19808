import { convert } from '../input/convert.js';
import { checkSameShape, product, rejectShape } from '../core/shape.js';
import { copyOf, zeros } from '../core/storage.js';
import type { Tensor, TensorLike } from '../core/types.js';
import { readTensor } from '../input/dense.js';
import { readOptionalChoice } from '../input/options.js';
import { slotsOf } from '../core/dtypes.js';
import { Reader } from '../input/reader.js';
import type { Argument } from '../input/typed-array.js';
import { cutTile } from './cut-tile.js';
import type { Pad } from './cut-tile.js';
import { boxOf, gridOf, readTileSizes } from './geometry.js';
import type { Geometry, TileSizes } from './geometry.js';

export interface TilingOptions {
  /** The size of a tile along each of `axes`. */
  tileShape: TensorLike;
  /** The axes to tile; others are carried whole. It may be left out when `tileShape` has full rank. */
  axes?: TensorLike;
  /** The cells that neighbours share: one number, or one for each tiled axis. 0 by default. */
  overlap?: TensorLike;
  /** What lies past the end, as in `np.pad`. `'edge'` by default. */
  pad?: Pad;
  /** The value for `pad: 'constant'`. 0 by default, which for strings is `''`. */
  padValue?: number | bigint | boolean | string;
}

export const TILING_OPTIONS = ['tileShape', 'axes', 'overlap', 'pad', 'padValue'] as const;

export interface Padding {
  pad: Pad;
  /** A scalar, or absent for the zero of whichever dtype. */
  value: Tensor | undefined;
}

export function readTilingOptions(given: Partial<Record<keyof TilingOptions, unknown>>): {
  sizes: TileSizes;
  padding: Padding;
} {
  const pad = readOptionalChoice(given.pad, 'pad', ['edge', 'reflect', 'symmetric', 'constant']);
  const { padValue = 0 } = given;
  const wanted = typeof padValue === 'bigint' && padValue > 0n ? 'uint64' : undefined;
  const value = Object.is(padValue, 0) ? undefined : readTensor(padValue, 'padValue', wanted);
  if (value?.shape.length) rejectShape('padValue', value.shape, 'one value');
  return { sizes: readTileSizes(given), padding: { pad, value: value && copyOf(value) } };
}

/** Cuts tiles from one input, which it reads only when asked for a tile. */
export class Cutter {
  readonly count: number;
  readonly #filler: Tensor;

  constructor(
    readonly geometry: Geometry,
    readonly padding: Padding,
    readonly input: Argument,
  ) {
    checkSameShape('input', input.shape, geometry.shape);
    const { pad, value } = padding;
    this.count = product(gridOf(geometry));
    this.#filler =
      pad === 'constant' && value
        ? convert(value, input.dtype, 'padValue')
        : zeros(input.dtype, []);
  }

  /** With one entry for each tiled axis. */
  originOf(index: number): number[] {
    const { origin } = boxOf(this.geometry, index);
    return this.geometry.tiled.map(({ axis }) => origin[axis]);
  }

  cut(index: number, out?: unknown): Tensor {
    const { geometry, input } = this;
    // The input was read by an earlier call, and may have been detached since.
    const reader = new Reader();
    reader.hold(input, 'input', product(input.shape) * slotsOf(input.dtype));
    const destination = reader.finish(out);
    const tile = destination.tensor(input.dtype, geometry.tileShape.slice());
    cutTile(tile, input, boxOf(geometry, index).origin, this.padding.pad, this.#filler);
    return destination.handOver(tile);
  }
}
