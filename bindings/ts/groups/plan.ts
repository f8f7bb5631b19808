import { allocate, copyRange } from '../core/storage.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { RealTensor } from '../core/types.js';
import { withWindow } from '../kernels/window.js';
import { streamIds } from '../input/ids.js';
import { countIds, narrowIds } from '../kernels/ids.js';
import { countBits, packBits } from '../kernels/rows.js';

/** Checked ids in a private copy, so nothing that happens to the caller's can misdirect a kernel. */
export interface Plan {
  shape: number[];
  rows: number;
  /** As narrow as they can be, since they are written once and read again: bits, for two parts. */
  ids: Uint8Array | Int32Array;
  idType: 'uint8' | 'int32';
  counts: Int32Array;
}

export function makePlan(partitions: RealTensor, numPartitions: number): Plan {
  const rows = partitions.data.length;
  const idType = numPartitions <= 256 ? 'uint8' : 'int32';
  const idsPerSlot = numPartitions === 2 ? 8 : 1;
  const ids = allocate(idType, Math.ceil(rows / idsPerSlot));
  return withWindow((window) => {
    const counts = window.reserve('int32', numPartitions).fill(0);
    const narrowed = window.reserve(idType, Math.min(ids.length, BLOCK_ELEMENTS));
    streamIds(partitions, { name: 'partitions', end: numPartitions }, (block, count, start) => {
      const slots = Math.ceil(count / idsPerSlot);
      if (numPartitions === 2) {
        packBits(block, count, narrowed);
        counts[1] += countBits(narrowed, slots);
        counts[0] = rows - counts[1];
      } else {
        narrowIds(block, count, idType, narrowed);
        countIds(narrowed, count, counts);
      }
      copyRange(ids, start / idsPerSlot, narrowed, 0, slots);
    });
    return { shape: partitions.shape, rows, ids, idType, counts: counts.slice() };
  });
}

export function partOf({ ids, counts }: Plan, row: number): number {
  return counts.length === 2 ? (ids[row >> 3] >> (row & 7)) & 1 : ids[row];
}

/** Where each part starts when all are laid end to end, and where the last ends. */
export function rowSplitsOf(counts: ArrayLike<number>): Int32Array {
  const splits = allocate('int32', counts.length + 1);
  for (let part = 0; part < counts.length; part++) splits[part + 1] = splits[part] + counts[part];
  return splits;
}
