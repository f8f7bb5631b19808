import { copyRuns, planCopy } from '../blocks/block.js';
import type { Block } from '../blocks/block.js';
import type { Shape } from '../core/shape.js';
import { SHORTEST_KEPT_RUN } from './tuning.js';
import type { Sums } from './weights.js';

/**
 * Copies slabs of sums out of the window. Making the view of a run costs about half as much as
 * copying a row of a tile, and every slab has its runs in the same places, so the views are kept.
 */
export class RunStore {
  #views: Sums[] = [];

  /** `slab` is contiguous, from the start of its data. */
  copy(target: Block, slab: Block, shape: Shape): void {
    const { runLength, axes } = planCopy(target, slab, shape);
    if (axes.length === 0 || runLength < SHORTEST_KEPT_RUN) {
      copyRuns(target, slab, shape);
      return;
    }
    const [to, from] = [target.data as Sums, slab.data as Sums];
    const first = this.#views.at(0);
    if (first?.length !== runLength || first.byteOffset !== from.byteOffset) this.#views = [];
    const views = this.#views;
    let run = 0;
    const walk = (depth: number, start: number): void => {
      const { extent, target: stride } = axes[depth];
      for (let i = 0; i < extent; i++, start += stride) {
        if (depth > 0) {
          walk(depth - 1, start);
        } else {
          if (run === views.length)
            views.push(from.subarray(run * runLength, (run + 1) * runLength));
          to.set(views[run++], start);
        }
      }
    };
    walk(axes.length - 1, target.offset);
  }
}
