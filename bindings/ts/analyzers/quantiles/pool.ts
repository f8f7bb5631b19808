import { allocate } from '../../core/storage.js';
import { MOST_POOLED } from './tuning.js';

const LARGEST_PAGE = 2 ** 16;

/** A stretch of an array. */
export interface Room {
  array: Float64Array;
  start: number;
  size: number;
}

/** Hands out room for values. Small stretches share a page, which lives as long as any of them. */
export class Pool {
  #page: Float64Array | undefined;
  #used = 0;
  #spare: Float64Array | undefined;

  /** Takes back room that nothing uses. A sketch needs the same again each time that it halves. */
  recycle({ array, size }: Room): void {
    if (size > MOST_POOLED) this.#spare = array;
  }

  /** Points `room` at `size` new slots, or throws and leaves it as it was. */
  renew(room: Room, size: number): void {
    if (size > MOST_POOLED) {
      room.array = this.#spare?.length === size ? this.#spare : allocate('float64', size);
      this.#spare = undefined;
      room.start = 0;
    } else {
      if (!this.#page || this.#used + size > this.#page.length) {
        const grown = Math.min(2 * (this.#page?.length ?? 0), LARGEST_PAGE);
        this.#page = allocate('float64', Math.max(grown, size));
        this.#used = 0;
      }
      room.array = this.#page;
      room.start = this.#used;
      this.#used += size;
    }
    room.size = size;
  }
}
