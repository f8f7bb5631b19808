import { copyRange } from '../core/storage.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import { firstBadIndex } from '../kernels/sparse-indices.js';
import { withWindow } from '../kernels/window.js';
import type { SparseBatch } from './batch.js';
import { rejectId } from './ids.js';

/**
 * Checks the indices of `count` entries from `start` on against the dense shape. `positions`, in
 * the window, gets their places in the instance shape; the caller has checked that they fit.
 */
export function checkSparseEntries(
  { name, indices, dimensions }: SparseBatch,
  start: number,
  count: number,
  positions?: Int32Array,
): void {
  const rank = dimensions.length;
  withWindow((window) => {
    const ends = window.reserve('float64', rank);
    ends.set(dimensions);
    const rows = window.reserve(indices.dtype, count * rank);
    copyRange(rows, 0, indices.data, start * rank, rows.length);
    const bad = firstBadIndex(indices.dtype, rows, ends, positions);
    if (bad === rows.length) return;
    rejectId(indices, start * rank + bad, { name: `${name}.indices`, end: dimensions[bad % rank] });
  });
}

export function checkSparseIndices(batch: SparseBatch): void {
  // An entry of rank 0 has no index.
  const entries = batch.dimensions.length > 0 ? batch.indices.shape[0] : 0;
  for (let start = 0; start < entries; start += BLOCK_ELEMENTS) {
    checkSparseEntries(batch, start, Math.min(BLOCK_ELEMENTS, entries - start));
  }
}
