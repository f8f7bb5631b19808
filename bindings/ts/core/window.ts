// The one owner of the WebAssembly module and its memory. Data stays in JavaScript and passes
// through a fixed window, block by block. The memory never grows, so views of it never detach.
import createKernels from '../../generated/kernels.js';
import type { DType as KernelDType, MainModule } from '../../generated/kernels.js';
import { ARRAY_OF } from './dtypes.js';
import type { DataOf, RealDType, TypedDType } from './dtypes.js';
import { Refusal } from './refusal.js';

export const CACHE_LINE = 64;

export class Window {
  readonly kernels: MainModule = createKernels();
  readonly buffer = (this.kernels.HEAPU8 as Uint8Array).buffer;
  #free = this.kernels.WINDOW_START;

  /** Room for `length` slots, not cleared. A kernel's address for it is its `byteOffset`. */
  reserve<D extends TypedDType>(dtype: D, length: number): DataOf[D] {
    const ArrayClass = ARRAY_OF[dtype];
    const start = this.#free;
    const end = start + length * ArrayClass.BYTES_PER_ELEMENT;
    if (end > this.kernels.WINDOW_START + this.kernels.WINDOW_BYTES) {
      throw new Error('tensorcut planned more than its window holds. Please report this.');
    }
    this.#free = Math.ceil(end / CACHE_LINE) * CACHE_LINE;
    return new ArrayClass(this.buffer, start, length);
  }

  /** Room that starts as a copy of `data`. */
  load<D extends TypedDType>(dtype: D, data: DataOf[D]): DataOf[D] {
    const copy = this.reserve(dtype, data.length);
    (copy as Uint8Array).set(data as Uint8Array);
    return copy;
  }

  /** Where a kernel can read `data`, which is loaded unless it is in the window already. */
  addressOf<D extends TypedDType>(dtype: D, data: DataOf[D]): number {
    return (data.buffer === this.buffer ? data : this.load(dtype, data)).byteOffset;
  }

  code(dtype: RealDType): KernelDType {
    return this.kernels.DType[dtype];
  }

  scope<Result>(body: (window: Window) => Result): Result {
    const free = this.#free;
    try {
      return body(this);
    } finally {
      this.#free = free;
    }
  }
}

let started: Window | undefined;

export function openWindow(): Window {
  try {
    return (started ??= new Window());
  } catch (cause) {
    if (cause instanceof RangeError) {
      throw new Refusal('LIMIT_EXCEEDED', 'cannot allocate WebAssembly memory', { cause });
    }
    throw new Refusal(
      'UNSUPPORTED',
      'cannot start WebAssembly with SIMD. Under a content security policy, add ' +
        "'wasm-unsafe-eval' to script-src; otherwise use a newer browser or runtime",
      { cause },
    );
  }
}

/** What `body` reserves is released when it ends. Calls nest. No caller's code may run inside. */
export function withWindow<Result>(body: (window: Window) => Result): Result {
  return openWindow().scope(body);
}
