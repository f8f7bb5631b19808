// Adds one weighted core to the sums under it, slab by slab through the window.
import { blockOf, copyRuns, shifted } from '../blocks/block.js';
import type { Block } from '../blocks/block.js';
import { forEachSlab } from '../blocks/slabs.js';
import type { Slab } from '../blocks/slabs.js';
import { slotBytes } from '../core/dtypes.js';
import type { RealDType } from '../core/dtypes.js';
import { product, withDimension } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { copyRange } from '../core/storage.js';
import { addWeighted } from '../kernels/blend.js';
import { convertValues } from '../kernels/numbers.js';
import { withWindow } from '../kernels/window.js';
import { SLAB_BYTES } from './tuning.js';
import type { SumType, Weights } from './weights.js';

/**
 * A sum counts only where it is among the first `begun[axis]` cells along some axis. The others are
 * neither read nor expected to be zero. With no `begun`, all count.
 */
export function addCore(
  sums: Block,
  core: Block,
  shape: Shape,
  weights: Weights,
  begun?: Shape,
): void {
  const [dtype, sumType] = [core.dtype as RealDType, sums.dtype as SumType];
  const rowLength = weights.columns.length;
  withWindow((window) => {
    const most = Math.min(product(shape), SLAB_BYTES / slotBytes(sumType));
    const loaded = window.reserve(dtype, most);
    const values = dtype === sumType ? loaded : window.reserve(sumType, most);
    const partial = window.reserve(sumType, most);
    const rows = window.reserve(sumType, most);
    const columns = window.reserve(sumType, most);

    forEachSlab(shape, most, (slab) => {
      // A slab is whole rows, or a part of one.
      const width = Math.min(slab.size, rowLength);
      const height = slab.size / width;
      copyRange(rows, 0, weights.rows, Math.floor(slab.start / rowLength), height);
      if (slab.start === 0 || rowLength > most) {
        copyRange(columns, 0, weights.columns, slab.start % rowLength, width);
      }

      const inWindow = blockOf({ dtype: sumType, shape: slab.shape, data: partial });
      const inSums = shifted(sums, slab.origin);
      copyRuns({ ...inWindow, dtype, data: loaded }, shifted(core, slab.origin), slab.shape);
      if (values !== loaded) convertValues(dtype, loaded, sumType, values, slab.size);
      if (begun) {
        partial.fill(0, 0, slab.size);
        copyBegun(inWindow, inSums, slab, begun);
      } else {
        copyRuns(inWindow, inSums, slab.shape);
      }
      addWeighted(sumType, partial, values as typeof partial, rows, height, columns, width);
      copyRuns(inSums, inWindow, slab.shape);
    });
  });
}

/** Peels the begun cells off a slab, one axis after another. */
function copyBegun(target: Block, source: Block, { origin, shape }: Slab, begun: Shape): void {
  const corner = origin.map(() => 0);
  const rest = shape.slice();
  for (let axis = 0; axis < rest.length; axis++) {
    const length = Math.min(begun[axis] - origin[axis], rest[axis]);
    if (length <= 0) continue;
    copyRuns(shifted(target, corner), shifted(source, corner), withDimension(rest, axis, length));
    corner[axis] = length;
    rest[axis] -= length;
  }
}
