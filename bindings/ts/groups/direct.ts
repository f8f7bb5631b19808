// Moves rows from JavaScript, straight to their places: rows that are long, rows of strings, and
// rows whose places are all over an array that the window cannot hold. An index of -1 moves nothing.
import type { Data, TypedData } from '../core/dtypes.js';
import { copyRange, wordsOf, wordsPerSlot } from '../core/storage.js';
import type { Words } from '../core/storage.js';
import { SET_RUN_WORDS } from '../core/tuning.js';

/**
 * As `copyRange`, for one of very many runs. Firefox makes no view if it goes straight to `set`, but
 * only at a call that sees few kinds of array: through `copyRange`, short rows take twice as long.
 */
export function copyRun(target: Data, to: number, source: Data, from: number, slots: number): void {
  if (Array.isArray(source)) copyRange(target, to, source, from, slots);
  else (target as Uint8Array).set(source.subarray(from, from + slots) as Uint8Array, to);
}

/** Rows of `rowSlots` slots, some of which move from `source` to `target`. */
export class DirectRows {
  readonly #target: Data;
  readonly #source: Data;
  /** In the slots of the two arrays above, which are words unless rows are moved by `copyRun`. */
  readonly #width: number;
  readonly #byWords: boolean;

  constructor(target: Data, source: Data, rowSlots: number) {
    const words = Array.isArray(source) ? Infinity : rowSlots * wordsPerSlot(source);
    const byWords = (this.#byWords = words < SET_RUN_WORDS);
    this.#target = byWords ? wordsOf(target as TypedData) : target;
    this.#source = byWords ? wordsOf(source as TypedData) : source;
    this.#width = byWords ? words : rowSlots;
  }

  /** Copies row `first + i` to row `indices[i]`. */
  scatter(indices: Int32Array, count: number, first: number): void {
    const width = this.#width;
    if (this.#byWords) {
      scatterWords(this.#target as Words, indices, count, this.#source as Words, first, width);
      return;
    }
    for (let i = 0; i < count; i++) {
      if (indices[i] < 0) continue;
      copyRun(this.#target, indices[i] * width, this.#source, (first + i) * width, width);
    }
  }

  /** Copies row `offset + indices[i]` to row `first + i`. */
  gather(indices: Int32Array, count: number, first: number, offset = 0): void {
    const width = this.#width;
    if (this.#byWords) {
      gatherWords(
        this.#target as Words,
        first,
        this.#source as Words,
        offset,
        indices,
        count,
        width,
      );
      return;
    }
    for (let i = 0; i < count; i++) {
      if (indices[i] < 0) continue;
      copyRun(
        this.#target,
        (first + i) * width,
        this.#source,
        (offset + indices[i]) * width,
        width,
      );
    }
  }

  /** Copies `count` consecutive rows. */
  copy(to: number, from: number, count: number): void {
    const width = this.#width;
    if (this.#byWords && count * width < SET_RUN_WORDS) {
      copyWords(
        this.#target as Words,
        to * width,
        this.#source as Words,
        from * width,
        count * width,
      );
    } else {
      copyRun(this.#target, to * width, this.#source, from * width, count * width);
    }
  }
}

function copyWords(target: Words, to: number, source: Words, from: number, count: number): void {
  for (let word = 0; word < count; word++) target[to + word] = source[from + word];
}

function scatterWords(
  target: Words,
  indices: Int32Array,
  count: number,
  source: Words,
  first: number,
  width: number,
): void {
  if (width === 1) {
    for (let i = 0; i < count; i++) {
      const index = indices[i];
      if (index >= 0) target[index] = source[first + i];
    }
    return;
  }
  for (let i = 0; i < count; i++) {
    const index = indices[i];
    if (index >= 0) copyWords(target, index * width, source, (first + i) * width, width);
  }
}

function gatherWords(
  target: Words,
  first: number,
  source: Words,
  offset: number,
  indices: Int32Array,
  count: number,
  width: number,
): void {
  if (width === 1) {
    for (let i = 0; i < count; i++) {
      const index = indices[i];
      if (index >= 0) target[first + i] = source[offset + index];
    }
    return;
  }
  for (let i = 0; i < count; i++) {
    const index = indices[i];
    if (index >= 0) copyWords(target, (first + i) * width, source, (offset + index) * width, width);
  }
}
