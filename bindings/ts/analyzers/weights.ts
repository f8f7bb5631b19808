import { copyRange } from '../core/storage.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { RealTensor } from '../core/types.js';
import { rejectElement } from '../input/convert.js';
import { addWeights, widenPresent } from '../kernels/sample.js';
import { withWindow } from '../kernels/window.js';

/** Fills `out`, in the window, with the weights from `start` on. */
export function loadWeights({ dtype, data }: RealTensor, start: number, out: Float64Array): void {
  withWindow((window) => {
    const given = window.reserve(dtype, out.length);
    copyRange(given, 0, data, start, out.length);
    widenPresent(dtype, given, undefined, out);
  });
}

/** Returns their sum. */
export function checkWeights(weights: RealTensor): number {
  const { length } = weights.data;
  return withWindow((window) => {
    const total = window.reserve('float64', 1).fill(0);
    for (let start = 0; start < length; start += BLOCK_ELEMENTS) {
      window.scope(() => {
        const block = window.reserve('float64', Math.min(BLOCK_ELEMENTS, length - start));
        loadWeights(weights, start, block);
        const bad = addWeights(block, total);
        if (bad === block.length) return;
        rejectElement(weights, start + bad, 'weights', 'a finite number of 0 or more');
      });
    }
    return total[0];
  });
}
