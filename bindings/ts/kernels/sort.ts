// src/sort.h. Results are float64, leave out NaN, and last for the window's scope.
import type { RealDType, TypedData } from '../core/dtypes.js';
import { analysis } from './modules.js';
import { codeOf } from './runtime.js';
import type { Window } from './window.js';

function startOf(window: Window, room: Float64Array, length: number): Float64Array {
  return length === room.length ? room : window.within(room, 'float64', 0, length);
}

/** In their own order. */
export function withoutNaN(window: Window, dtype: RealDType, values: TypedData): Float64Array {
  const { byteOffset, length } = values;
  const out = window.reserve('float64', length);
  const count = analysis().presentValues(codeOf(dtype), byteOffset, length, out.byteOffset);
  return startOf(window, out, count);
}

export function sortValues(window: Window, dtype: RealDType, values: TypedData): Float64Array {
  const { byteOffset, length } = values;
  const out = window.reserve('float64', length);
  const scratch = window.reserve('float64', length).byteOffset;
  const count = analysis().sortValues(codeOf(dtype), byteOffset, length, out.byteOffset, scratch);
  return startOf(window, out, count);
}

/** Sorts each of the runs that make up `values`. Their new lengths replace `lengths`. */
export function sortRuns(
  window: Window,
  dtype: RealDType,
  values: TypedData,
  lengths: Int32Array,
): Float64Array {
  const out = window.reserve('float64', values.length);
  analysis().sortRuns(
    codeOf(dtype),
    values.byteOffset,
    values.length,
    lengths.byteOffset,
    lengths.length,
    out.byteOffset,
    window.reserve('float64', values.length).byteOffset,
  );
  return out;
}

/** The slots that a weighted value takes, and where its two parts are among them. */
export function weightedLayout() {
  const { Weighted_SLOTS, Weighted_value, Weighted_weight } = analysis();
  return { slots: Weighted_SLOTS, value: Weighted_value, weight: Weighted_weight };
}

/** Weighted values in a stable order, without those of weight 0. */
export function sortWeighted(
  window: Window,
  dtype: RealDType,
  values: TypedData,
  weights: Float64Array,
): Float64Array {
  const slots = analysis().Weighted_SLOTS;
  const out = window.reserve('float64', slots * values.length);
  const count = analysis().sortWeighted(
    codeOf(dtype),
    values.byteOffset,
    values.length,
    weights.byteOffset,
    out.byteOffset,
    window.reserve('float64', out.length).byteOffset,
  );
  return startOf(window, out, slots * count);
}

/** Fills `merged` with the least of two sorted runs. Returns the slots that came from `first`. */
export function mergeLeast(
  first: Float64Array,
  second: Float64Array,
  merged: Float64Array,
  weighted: boolean,
): number {
  const slots = weighted ? analysis().Weighted_SLOTS : 1;
  const taken = analysis().mergeSorted(
    weighted,
    first.byteOffset,
    first.length / slots,
    second.byteOffset,
    second.length / slots,
    merged.byteOffset,
    merged.length / slots,
  );
  return taken * slots;
}

/** Moves the first (`parity` 0) or second (1) value of each whole pair to the front. */
export function keepEveryOther(window: Window, values: Float64Array, parity: number): Float64Array {
  analysis().keepEveryOther(values.byteOffset, values.length, parity);
  return window.within(values, 'float64', 0, values.length >> 1);
}
