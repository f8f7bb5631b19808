import { elementBytes, slotsOf } from '../core/dtypes.js';
import type { TypedData, TypedDType } from '../core/dtypes.js';
import { product, stridesOf } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { SET_RUN_WORDS } from '../core/tuning.js';
import { withWindow } from '../kernels/window.js';
import { blockOf, copyInWindow, copyRuns, planCopy, shifted } from './block.js';
import type { Block } from './block.js';
import { balancedBox, forEachBox } from './boxes.js';
import { FEWEST_KERNEL_RUNS, TRANSPOSED_BYTES } from './tuning.js';

/** Copies a block of any layout into a block whose strides fall, as a tensor's do. */
export function copyBlock(target: Block, source: Block, shape: Shape): void {
  const { runLength, axes } = planCopy(target, source, shape);
  const isInOrder = axes.every((axis, index) => axis.source > (index ? axes[index - 1].source : 0));
  const isWorthAKernel =
    runLength < SET_RUN_WORDS &&
    product(shape) * slotsOf(source.dtype) >= FEWEST_KERNEL_RUNS * Math.max(runLength, 1);
  if (source.dtype !== 'string' && !isInOrder && isWorthAKernel) {
    rearrange(target, source, shape, source.dtype);
  } else {
    copyRuns(target, source, shape);
  }
}

/** Transposes, mirrors and repeats in the window, so that both ends are copied in long runs. */
function rearrange(target: Block, source: Block, shape: Shape, dtype: TypedDType): void {
  const { strides } = source;
  const axes = [...strides.keys()];
  const storedOrder = axes
    .filter((axis) => strides[axis] !== 0)
    .sort((a, b) => Math.abs(strides[b]) - Math.abs(strides[a]));
  const storedStrides = storedOrder.map((axis) => Math.abs(strides[axis]));
  const bytes = elementBytes(dtype);

  withWindow((window) => {
    const most = Math.min(TRANSPOSED_BYTES / bytes, window.roomFor(2 * bytes));
    const box = balancedBox(shape, most, axes.reverse(), storedOrder.slice().reverse());
    const slots = product(box) * slotsOf(dtype);
    const stored = window.reserve(dtype, slots);
    const isInWindow = (target.data as TypedData).buffer === stored.buffer;
    const arranged = isInWindow ? undefined : window.reserve(dtype, slots);

    forEachBox(shape, box, (origin, extents) => {
      // Along a mirrored axis, the box's last element comes first in memory.
      const mirroring = extents.map((extent, axis) => (strides[axis] < 0 ? extent - 1 : 0));
      const storedShape = storedOrder.map((axis) => extents[axis]);
      const lowest = shifted(shifted(source, origin), mirroring);
      const loaded = blockOf({ dtype, shape: storedShape, data: stored });
      copyRuns(loaded, { ...lowest, strides: storedStrides }, storedShape);

      const packedStrides = stridesOf(storedShape);
      const view = { ...loaded, strides: strides.map(() => 0) };
      storedOrder.forEach((axis, index) => {
        view.strides[axis] = Math.sign(strides[axis]) * packedStrides[index];
        view.offset += mirroring[axis] * packedStrides[index];
      });
      const place = shifted(target, origin);
      const result = arranged ? blockOf({ dtype, shape: extents, data: arranged }) : place;
      copyInWindow(result, view, extents);
      if (arranged) copyRuns(place, result, extents);
    });
  });
}
