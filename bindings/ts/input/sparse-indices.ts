import { blockOf, copyInWindow } from '../blocks/block.js';
import { stream } from '../kernels/stream.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import { withWindow } from '../kernels/window.js';
import { addOuterIds, toIds } from '../kernels/ids.js';
import type { SparseBatch } from './batch.js';
import { rejectId } from './ids.js';

/**
 * Checks every index against the dense shape. With `visit`, also hands over each block's positions
 * in the instance shape, as int32 in the window; the caller has checked that they fit.
 */
export function checkSparseIndices(
  { name, indices, dimensions }: SparseBatch,
  visit?: (positions: Int32Array, count: number, start: number) => void,
): void {
  const rank = dimensions.length;
  withWindow((window) => {
    const most = Math.min(indices.shape[0], Math.ceil(BLOCK_ELEMENTS / rank));
    const rows = window.reserve(indices.dtype, most * rank);
    const column = window.reserve(indices.dtype, most);
    const coordinates =
      indices.dtype === 'int32' ? (column as Int32Array) : window.reserve('int32', most);
    const positions = window.reserve('int32', most);
    const columnBlock = blockOf({ dtype: indices.dtype, shape: [most], data: column });

    stream(indices.data, rows, (length, start) => {
      const count = length / rank;
      let firstBad = length;
      let stride = 1;
      positions.fill(0, 0, count);
      for (let axis = rank - 1; axis >= 0; axis--) {
        const source = { dtype: indices.dtype, data: rows, offset: axis, strides: [rank] };
        copyInWindow(columnBlock, source, [count]);
        const end = dimensions[axis];
        const valid = toIds(indices.dtype, column, count, end, coordinates);
        if (valid < count) firstBad = Math.min(firstBad, valid * rank + axis);
        if (visit && axis > 0 && firstBad === length) {
          addOuterIds(positions, count, coordinates, stride);
          stride *= end;
        }
      }
      if (firstBad < length) {
        const rule = { name: `${name}.indices`, end: dimensions[firstBad % rank] };
        rejectId(indices, start + firstBad, rule);
      }
      visit?.(positions, count, start / rank);
    });
  });
}
