import { slotBytes } from '../core/dtypes.js';
import type { DataOf, DType, TypedData } from '../core/dtypes.js';
import { allocate } from '../core/storage.js';
import type { Window } from '../kernels/window.js';
import { SPARE_BYTES } from './tuning.js';

export function hasRoom(window: Window, bytes: number): boolean {
  return bytes + SPARE_BYTES <= window.roomFor(1);
}

/**
 * An array that is not cleared, and lasts for the window's scope. It is in the window if it can be,
 * as in a browser fresh memory costs more than any kernel.
 */
export function scratch<D extends DType>(window: Window, dtype: D, length: number): DataOf[D] {
  const wanted: DType = dtype;
  const fits = wanted !== 'string' && hasRoom(window, length * slotBytes(wanted));
  return fits ? (window.reserve(wanted, length) as DataOf[D]) : allocate(dtype, length);
}

/** Clears some slots of a view in the window, whichever its dtype. */
export function clear(window: Window, view: TypedData, start: number, length: number): void {
  const bytes = view.BYTES_PER_ELEMENT;
  window.within(view, 'uint8', start * bytes, length * bytes).fill(0);
}
