import { slotsOf } from '../core/dtypes.js';
import type { TypedDType } from '../core/dtypes.js';
import { product, stridesOf } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { FEWEST_KERNEL_RUNS, REGROUP_ELEMENTS, SET_RUN_WORDS } from '../core/tuning.js';
import { withWindow } from '../kernels/window.js';
import { blockOf, copyInWindow, copyRuns, runsOf, shifted } from './block.js';
import type { Block } from './block.js';
import { forEachSlab } from './slabs.js';

/** Copies a block of any layout into a block whose strides fall, as a tensor's do. */
export function copyBlock(target: Block, source: Block, shape: Shape): void {
  const { length, axes } = runsOf(target, source, shape);
  const isInOrder = axes.every((axis, index) => axis.source > (index ? axes[index - 1].source : 0));
  const isWorthAKernel =
    length < SET_RUN_WORDS && product(axes.map(({ extent }) => extent)) >= FEWEST_KERNEL_RUNS;
  if (source.dtype !== 'string' && !isInOrder && isWorthAKernel) {
    rearrange(target, source, shape, source.dtype);
  } else {
    copyRuns(target, source, shape);
  }
}

/** Transposes, mirrors and repeats in the window, so that both ends are copied in long runs. */
function rearrange(target: Block, source: Block, shape: Shape, dtype: TypedDType): void {
  const { strides } = source;
  const storedOrder = [...strides.keys()]
    .filter((axis) => strides[axis] !== 0)
    .sort((a, b) => Math.abs(strides[b]) - Math.abs(strides[a]));
  const storedStrides = storedOrder.map((axis) => Math.abs(strides[axis]));

  withWindow((window) => {
    const most = Math.min(product(shape), REGROUP_ELEMENTS);
    const stored = window.reserve(dtype, most * slotsOf(dtype));
    const arranged = window.reserve(dtype, most * slotsOf(dtype));

    forEachSlab(shape, most, (slab) => {
      // Along a mirrored axis, the slab's last element comes first in memory.
      const mirroring = slab.shape.map((extent, axis) => (strides[axis] < 0 ? extent - 1 : 0));
      const storedShape = storedOrder.map((axis) => slab.shape[axis]);
      const lowest = shifted(shifted(source, slab.origin), mirroring);
      const loaded = blockOf({ dtype, shape: storedShape, data: stored });
      copyRuns(loaded, { ...lowest, strides: storedStrides }, storedShape);

      const packedStrides = stridesOf(storedShape);
      const view = { ...loaded, strides: strides.map(() => 0) };
      storedOrder.forEach((axis, index) => {
        view.strides[axis] = Math.sign(strides[axis]) * packedStrides[index];
        view.offset += mirroring[axis] * packedStrides[index];
      });
      const result = blockOf({ dtype, shape: slab.shape, data: arranged });
      copyInWindow(result, view, slab.shape);
      copyRuns(shifted(target, slab.origin), result, slab.shape);
    });
  });
}
