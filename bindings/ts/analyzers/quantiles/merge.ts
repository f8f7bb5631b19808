import { allocate } from '../../core/storage.js';
import { BLOCK_ELEMENTS } from '../../core/tuning.js';
import { mergeLeast } from '../../kernels/sort.js';
import { withWindow } from '../../kernels/window.js';
import type { Window } from '../../kernels/window.js';

/** Merges two sorted runs of values. If they are short, the result lasts for the window's scope. */
export function mergeForNow(window: Window, first: Float64Array, second: Float64Array) {
  if (first.length + second.length > BLOCK_ELEMENTS) return mergeSorted(first, second, false);
  const merged = window.reserve('float64', first.length + second.length);
  mergeLeast(window.load('float64', first), window.include('float64', second), merged, false);
  return merged;
}

/** Merges two sorted runs of any length, of values or of weighted values. `first` wins a tie. */
export function mergeSorted(first: Float64Array, second: Float64Array, weighted: boolean) {
  const merged = allocate('float64', first.length + second.length);
  for (let done = 0, fromFirst = 0; done < merged.length; done += BLOCK_ELEMENTS) {
    withWindow((window) => {
      const out = window.reserve('float64', Math.min(BLOCK_ELEMENTS, merged.length - done));
      const load = (run: Float64Array, start: number) =>
        window.load('float64', run.subarray(start, start + out.length));
      fromFirst += mergeLeast(
        load(first, fromFirst),
        load(second, done - fromFirst),
        out,
        weighted,
      );
      merged.set(out, done);
    });
  }
  return merged;
}
