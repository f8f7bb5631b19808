// A block is a strided view of an array. Copying one comes down to equal runs along a few axes.
import { slotsOf } from '../core/dtypes.js';
import type { Data, DType, TypedData } from '../core/dtypes.js';
import { product, stridesOf } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { copyStrided } from '../kernels/blocks.js';
import type { Axis } from '../kernels/blocks.js';
import { copyAlong } from './along.js';
import { FEWEST_INNER_RUNS } from './tuning.js';

/** `offset` and `strides` count elements. A source's strides may be negative or zero. */
export interface Block {
  dtype: DType;
  data: Data;
  offset: number;
  strides: Shape;
}

export function blockOf({ dtype, shape, data }: { dtype: DType; shape: Shape; data: Data }): Block {
  return { dtype, data, offset: 0, strides: stridesOf(shape) };
}

export function shifted({ dtype, data, offset, strides }: Block, origin: Shape): Block {
  for (let axis = 0; axis < origin.length; axis++) offset += origin[axis] * strides[axis];
  return { dtype, data, offset, strides };
}

/** In array slots. `axes` is innermost first, and as short as the two layouts allow. */
interface CopyPlan {
  runLength: number;
  axes: Axis[];
}

export function planCopy(target: Block, source: Block, shape: Shape): CopyPlan {
  const slots = slotsOf(source.dtype);
  const axes: Axis[] = [];
  const run = { extent: slots, target: 1, source: 1 };
  let inner = run;
  for (let index = shape.length - 1; index >= 0; index--) {
    const extent = shape[index];
    if (extent === 1) continue;
    const to = target.strides[index] * slots;
    const from = source.strides[index] * slots;
    if (to === inner.target * inner.extent && from === inner.source * inner.extent) {
      inner.extent *= extent;
    } else {
      axes.push((inner = { extent, target: to, source: from }));
    }
  }
  return { runLength: run.extent, axes };
}

const startOf = ({ dtype, offset }: Block) => offset * slotsOf(dtype);

/** Copies between two blocks that are both in the window, with the kernel. */
export function copyInWindow(target: Block, source: Block, shape: Shape): void {
  const { runLength, axes } = planCopy(target, source, shape);
  if (axes.length > 1) orderForKernel(axes, runLength);
  const to = target.data as TypedData;
  copyStrided(to, startOf(target), source.data as TypedData, startOf(source), axes, runLength);
}

/** The kernel loops over its two innermost axes, and transposes if a side is consecutive along each. */
function orderForKernel(axes: Axis[], runLength: number): void {
  for (let i = 1; i < axes.length; i++) if (axes[i].target === runLength) swap(axes, 0, i);
  for (let i = 2; i < axes.length; i++) if (axes[i].source === runLength) swap(axes, 1, i);
  const innerRuns = axes[0].extent * axes[1].extent;
  if (innerRuns >= FEWEST_INNER_RUNS) return;
  for (let i = 2; i < axes.length; i++) {
    if (axes[i].extent > Math.max(innerRuns, axes[0].extent)) swap(axes, 0, i);
  }
}

function swap(axes: Axis[], a: number, b: number): void {
  const first = axes[a];
  axes[a] = axes[b];
  axes[b] = first;
}

/** Copies run by run from JavaScript: how blocks enter and leave the window, or pass it by. */
export function copyRuns(target: Block, source: Block, shape: Shape): void {
  if (product(shape) === 0) return;
  const { runLength, axes } = planCopy(target, source, shape);
  copyAlong(target.data, startOf(target), source.data, startOf(source), axes, runLength);
}
