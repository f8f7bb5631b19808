// Checks the contents of ids, indices and row splits, with kernels, as they pass the window.
import { firstFall, largestId, toIds } from '../kernels/ids.js';
import { rejectElement } from './convert.js';
import type { ErrorCode } from '../core/errors.js';
import { allocate, copyRange } from '../core/storage.js';
import { stream } from '../kernels/stream.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { RealTensor } from '../core/types.js';
import { withWindow } from '../kernels/window.js';

export interface IdRule {
  name: string;
  /** Ids are whole numbers from 0 up to, but not including, this. */
  end: number;
  code?: ErrorCode;
}

export function rejectId(ids: RealTensor, index: number, rule: IdRule): never {
  const range = rule.end === Infinity ? 'a whole number from 0 up' : `0 to ${rule.end - 1}`;
  const expected = rule.end === 0 ? 'no entry, as the dimension is 0' : range;
  rejectElement(ids, index, rule.name, expected, rule.code ?? 'OUT_OF_RANGE');
}

/** Calls `visit` on each block of checked ids, which it gets as int32 in the window. */
export function streamIds(
  ids: RealTensor,
  rule: IdRule,
  visit: (block: Int32Array, count: number, start: number) => void,
): void {
  withWindow((window) => {
    const source = window.reserve(ids.dtype, Math.min(ids.data.length, BLOCK_ELEMENTS));
    const block =
      ids.dtype === 'int32' ? (source as Int32Array) : window.reserve('int32', source.length);
    stream(ids.data, source, (count, start) => {
      const valid = toIds(ids.dtype, source, count, rule.end, block);
      if (valid < count) rejectId(ids, start + valid, rule);
      visit(block, count, start);
    });
  });
}

export interface Indices {
  /** The caller's own array when that is int32. */
  values: Int32Array;
  /** -1 when there are none. */
  largest: number;
  /** Where an index is first less than `leastStep` above the one before, or the length. */
  firstFall: number;
}

export function readIndices(ids: RealTensor, rule: IdRule, leastStep: 0 | 1): Indices {
  const { length } = ids.data;
  const values = ids.dtype === 'int32' ? (ids.data as Int32Array) : allocate('int32', length);
  const indices = { values, largest: -1, firstFall: length };
  streamIds(ids, rule, (block, count, start) => {
    if (values !== ids.data) copyRange(values, start, block, 0, count);
    const fallsAtOnce = block[0] - indices.largest < leastStep;
    const fall = fallsAtOnce ? 0 : firstFall(block, count, leastStep);
    if (fall === count) {
      indices.largest = block[count - 1];
    } else {
      indices.firstFall = Math.min(indices.firstFall, start + fall);
      indices.largest = Math.max(indices.largest, largestId(block, count));
    }
  });
  return indices;
}
