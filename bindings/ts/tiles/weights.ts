import { allocate } from '../core/storage.js';
import type { TiledAxis } from './geometry.js';

export type Fade = 'linear' | 'cosine';

/**
 * The normalised blending weights along one axis. A cell's weight is the product of its axes',
 * and so is the sum that normalises it, which is why no accumulator of weights is needed.
 */
export class AxisWeights {
  readonly #axis: TiledAxis;
  /** The later tile's weight at each shared cell. */
  readonly #ramp: Float64Array;
  /** How many tiles on either side one tile overlaps. */
  readonly reach: number;
  /** Tiles out of reach of both ends all weigh alike, so a shorter axis stands in for this one. */
  readonly #count: number;
  readonly #totals: Float64Array;

  constructor(axis: TiledAxis, fade: Fade) {
    const { tile, step, count } = axis;
    const overlap = count === 1 ? 0 : tile - step;
    this.#axis = axis;
    this.#ramp = allocate('float64', overlap).map((_, cell) => {
      const t = (cell + 0.5) / overlap;
      return fade === 'linear' ? t : Math.sin((Math.PI * t) / 2) ** 2;
    });
    this.reach = Math.ceil(overlap / step);
    this.#count = Math.min(count, 2 * this.reach + 3);
    this.#totals = allocate('float64', (this.#count - 1) * step + tile);
    for (let place = 0; place < this.#count; place++) {
      for (let cell = 0; cell < tile; cell++) {
        this.#totals[place * step + cell] += this.#unnormalised(place, cell);
      }
    }
  }

  /** The same number for tiles that weigh alike. */
  standIn(place: number): number {
    const fromEnd = this.#axis.count - place;
    return Math.max(Math.min(place, this.reach + 1), this.#count - fromEnd);
  }

  /** For the first `length` cells of the tile at `place`. */
  of(place: number, length: number): Float64Array {
    const standIn = this.standIn(place);
    const start = standIn * this.#axis.step;
    const weights = allocate('float64', length);
    for (let cell = 0; cell < length; cell++) {
      weights[cell] = this.#unnormalised(standIn, cell) / this.#totals[start + cell];
    }
    return weights;
  }

  /** Outer edges do not fade. The ramp read backwards is one minus the ramp. */
  #unnormalised(place: number, cell: number): number {
    const fromEnd = this.#axis.tile - 1 - cell;
    const rising = place > 0 && cell < this.#ramp.length ? this.#ramp[cell] : 1;
    const falling =
      place < this.#count - 1 && fromEnd < this.#ramp.length ? this.#ramp[fromEnd] : 1;
    return rising * falling;
  }
}
