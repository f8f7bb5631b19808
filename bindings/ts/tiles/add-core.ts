// Adds one weighted core to the sums under it, slab by slab through the window.
import { blockOf, copyInWindow, copyRuns, shifted } from '../blocks/block.js';
import type { Block } from '../blocks/block.js';
import { forEachSlab } from '../blocks/slabs.js';
import type { Slab } from '../blocks/slabs.js';
import { slotBytes } from '../core/dtypes.js';
import type { RealDType } from '../core/dtypes.js';
import { product, withDimension } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { copyRange } from '../core/storage.js';
import { addRows, weigh } from '../kernels/blend.js';
import { convertValues } from '../kernels/numbers.js';
import { withWindow } from '../kernels/window.js';
import type { RunStore } from './run-store.js';
import { SLAB_BYTES } from './tuning.js';
import type { Sums, SumType, Weights } from './weights.js';

/** Along `axis`, the first `length` cells of a core lie on sums that have been begun, in `sums`. */
export interface Seam {
  axis: number;
  length: number;
  sums: Block;
}

/** Where a core goes. Sums that are in no seam are neither read nor expected to be zero. */
export interface Landing {
  sums: Block;
  shape: Shape;
  /** By rising axis. */
  seams: Seam[];
  /** Gets a copy of the new sums of the core's last cells. */
  next: Seam | undefined;
}

export function addCore(landing: Landing, core: Block, weights: Weights, store: RunStore): void {
  const { sums, shape, seams, next } = landing;
  const dtype = core.dtype as RealDType;
  const sumType = sums.dtype as SumType;
  const rowLength = weights.columns.length;
  withWindow((window) => {
    const most = Math.min(product(shape), SLAB_BYTES / slotBytes(sumType));
    const values = window.reserve(sumType, most);
    const loaded = dtype === sumType ? values : window.reserve(dtype, most);
    const packed = window.reserve(sumType, most);
    const rows = window.reserve(sumType, Math.min(most, weights.rows.length));
    const columns = window.reserve(sumType, Math.min(most, rowLength));

    forEachSlab(shape, most, (slab) => {
      // A slab is whole rows, or a part of one.
      const width = Math.min(slab.size, rowLength);
      const height = slab.size / width;
      copyRange(rows, 0, weights.rows, Math.floor(slab.start / rowLength), height);
      if (slab.start === 0 || rowLength > most) {
        copyRange(columns, 0, weights.columns, slab.start % rowLength, width);
      }

      const block = blockOf({ dtype: sumType, shape: slab.shape, data: values });
      const landed = { dtype, data: loaded, offset: 0, strides: block.strides };
      copyRuns(landed, shifted(core, slab.origin), slab.shape);
      if (values !== loaded) convertValues(dtype, loaded, sumType, values, slab.size);
      weigh(sumType, values, rows, height, columns, width);
      addSeams(block, slab, seams, packed);
      if (next) keepEnd(block, slab, shape[next.axis] - next.length, next, packed);
      store.copy(shifted(sums, slab.origin), block, slab.shape);
    });
  });
}

/** Cells that lie in several seams are taken from the first, and are zeros in the others. */
function addSeams(block: Block, slab: Slab, seams: readonly Seam[], packed: Sums): void {
  const dtype = block.dtype as SumType;
  let taken: number[] | undefined;
  for (const { axis, length: cells, sums } of seams) {
    const extent = slab.shape[axis];
    const length = Math.min(cells - slab.origin[axis], extent);
    if (length <= 0) continue;
    const shape = withDimension(slab.shape, axis, length);
    const count = product(shape);
    const to = blockOf({ dtype, shape, data: packed });
    const from = shifted(sums, slab.origin);
    if (taken) {
      const rest = taken.map((skipped, other) => shape[other] - skipped);
      packed.fill(0, 0, count);
      copyRuns(shifted(to, taken), shifted(from, taken), rest);
    } else {
      copyRuns(to, from, shape);
    }
    const inner = block.strides[axis];
    addRows(dtype, block.data as Sums, extent * inner, packed, count, length * inner);
    if (length === extent) return;
    (taken ??= shape.map(() => 0))[axis] = length;
  }
}

/** Copies the cells from `start` on along the axis of `seam` into its sums. */
function keepEnd(block: Block, slab: Slab, start: number, seam: Seam, packed: Sums): void {
  const { axis, sums } = seam;
  const skipped = Math.max(0, start - slab.origin[axis]);
  if (skipped >= slab.shape[axis]) return;
  const shape = withDimension(slab.shape, axis, slab.shape[axis] - skipped);
  const end = blockOf({ dtype: block.dtype, shape, data: packed });
  copyInWindow(end, { ...block, offset: skipped * block.strides[axis] }, shape);
  const origin = withDimension(slab.origin, axis, slab.origin[axis] + skipped - start);
  copyRuns(shifted(sums, origin), end, shape);
}
