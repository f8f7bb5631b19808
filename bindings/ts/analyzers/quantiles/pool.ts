import { allocate } from '../../core/storage.js';
import { MOST_POOLED } from './tuning.js';

const PAGE_VALUES = 2 ** 10;

/** A stretch of an array. */
export interface Room {
  array: Float64Array;
  start: number;
  size: number;
}

/** Small stretches share a page, across analyzers too. It lives as long as any of them. */
let page: Float64Array | undefined;
let used = 0;

/** Hands out room for values. */
export class Pool {
  #spare: Float64Array | undefined;

  /** Takes back room that nothing uses. A sketch needs the same again each time that it halves. */
  recycle({ array, size }: Room): void {
    if (size > MOST_POOLED) this.#spare = array;
  }

  /** Points `room` at `size` new slots, or throws and leaves it as it was. */
  renew(room: Room, size: number): void {
    if (size > MOST_POOLED) {
      room.array = this.#spare?.length === size ? this.#spare : allocate('float64', size);
      room.start = 0;
      this.#spare = undefined;
    } else {
      if (!page || used + size > page.length) {
        page = allocate('float64', PAGE_VALUES);
        used = 0;
      }
      room.array = page;
      room.start = used;
      used += size;
    }
    room.size = size;
  }
}
