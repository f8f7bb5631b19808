// Data stays in JavaScript and passes through a fixed window of WebAssembly memory, block by
// block. The memory never grows, so views of it never detach. Every array that a kernel's wrapper
// takes is such a view.
import { ARRAY_OF } from '../core/dtypes.js';
import type { DataOf, TypedData, TypedDType } from '../core/dtypes.js';
import { core, memory } from './runtime.js';

export const CACHE_LINE = 64;
/**
 * Large arrays start just past a page, and some processors copy five times slower from just before
 * that place in another page. No sum of a few powers of two brings this offset back there.
 */
const PAGE_OFFSET = 35 * CACHE_LINE;
/** So many bits of a hash choose a pair of kept views. */
const KEPT_BITS = 8;
const GOLDEN_RATIO = 0x9e3779b1;
/** What aligning the reservations of one plan may waste. */
const ALIGNMENT_SLACK = 64 * CACHE_LINE;

interface KeptView {
  dtype: TypedDType;
  start: number;
  length: number;
  end: number;
  view: TypedData;
}

/** Handed out as a stack: `scope` releases all that was reserved inside it. */
export class Window {
  readonly #buffer = memory().buffer;
  readonly #end = core().WINDOW_END;
  #free = core().WINDOW_START + PAGE_OFFSET;
  /** Making a view costs more than a small kernel, and like calls ask for the same ones. */
  readonly #kept = new Array<KeptView | undefined>(2 << KEPT_BITS).fill(undefined);

  /** How many items of this size can still be reserved, in any number of arrays together. */
  roomFor(itemBytes: number): number {
    return Math.max(0, Math.floor((this.#end - this.#free - ALIGNMENT_SLACK) / itemBytes));
  }

  /** Room for `length` slots, aligned to a cache line and not cleared. */
  reserve<D extends TypedDType>(dtype: D, length: number): DataOf[D] {
    const { view, end } = this.#viewAt(dtype, this.#free, length);
    this.#free = (end + CACHE_LINE - 1) & -CACHE_LINE;
    return view as DataOf[D];
  }

  /** Room that starts as a copy of `data`. */
  load<D extends TypedDType>(dtype: D, data: DataOf[D]): DataOf[D] {
    const copy = this.reserve(dtype, data.length);
    (copy as Uint8Array).set(data as Uint8Array);
    return copy;
  }

  /** `data` itself if it is in the window already, or else a copy there. */
  include<D extends TypedDType>(dtype: D, data: DataOf[D]): DataOf[D] {
    return data.buffer === this.#buffer ? data : this.load(dtype, data);
  }

  /** `length` slots of `dtype` from slot `start` on, over the memory of a view of any dtype. */
  within<D extends TypedDType>(view: TypedData, dtype: D, start: number, length: number) {
    const offset = view.byteOffset + start * ARRAY_OF[dtype].BYTES_PER_ELEMENT;
    return this.#viewAt(dtype, offset, length).view as DataOf[D];
  }

  scope<Result>(body: (window: Window) => Result): Result {
    const free = this.#free;
    try {
      return body(this);
    } finally {
      this.#free = free;
    }
  }

  #viewAt(dtype: TypedDType, start: number, length: number): KeptView {
    const key = start ^ Math.imul(length, GOLDEN_RATIO) ^ dtype.length;
    const slot = 2 * (Math.imul(key, GOLDEN_RATIO) >>> (32 - KEPT_BITS));
    // A pair, since two views of one call that shared a place would both be made anew each time.
    for (let at = slot; at < slot + 2; at++) {
      const kept = this.#kept[at];
      if (kept?.start === start && kept.length === length && kept.dtype === dtype) return kept;
    }
    this.#kept[slot + 1] = this.#kept[slot];
    return (this.#kept[slot] = this.#newView(dtype, start, length));
  }

  #newView(dtype: TypedDType, start: number, length: number): KeptView {
    const ArrayClass = ARRAY_OF[dtype];
    const end = start + length * ArrayClass.BYTES_PER_ELEMENT;
    if (end > this.#end) {
      throw new Error('tensorcut planned more than its window holds. Please report this.');
    }
    return { dtype, start, length, end, view: new ArrayClass(this.#buffer, start, length) };
  }
}

let opened: Window | undefined;

export function openWindow(): Window {
  return (opened ??= new Window());
}

/** What `body` reserves is released when it ends. Calls nest. No caller's code may run inside. */
export function withWindow<Result>(body: (window: Window) => Result): Result {
  return openWindow().scope(body);
}
