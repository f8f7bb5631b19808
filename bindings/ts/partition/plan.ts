import { allocate, copyRange } from '../core/storage.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { RealTensor } from '../core/types.js';
import { withWindow } from '../core/window.js';
import { streamIds } from '../input/ids.js';

/** Checked ids in a private copy, so nothing that happens to the caller's can misdirect a kernel. */
export interface Plan {
  shape: number[];
  idType: 'uint8' | 'int32';
  ids: Uint8Array | Int32Array;
  counts: Int32Array;
}

export function makePlan(partitions: RealTensor, numPartitions: number): Plan {
  const idType = numPartitions <= 256 ? 'uint8' : 'int32';
  const ids = allocate(idType, partitions.data.length);
  return withWindow((window) => {
    const { kernels } = window;
    const counts = window.reserve('int32', numPartitions).fill(0);
    const narrowed = window.reserve(idType, Math.min(ids.length, BLOCK_ELEMENTS));
    const code = window.code(idType);
    streamIds(partitions, { name: 'partitions', end: numPartitions }, (block, count, start) => {
      kernels.narrowIds(block.byteOffset, count, code, narrowed.byteOffset);
      kernels.countIds(code, narrowed.byteOffset, count, counts.byteOffset, numPartitions);
      copyRange(ids, start, narrowed, 0, count);
    });
    return { shape: partitions.shape, idType, ids, counts: counts.slice() };
  });
}

/** Where each part starts when all are laid end to end, and where the last ends. */
export function rowSplitsOf(counts: ArrayLike<number>): Int32Array {
  const splits = new Int32Array(counts.length + 1);
  for (let part = 0; part < counts.length; part++) splits[part + 1] = splits[part] + counts[part];
  return splits;
}
