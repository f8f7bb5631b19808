// Numbers keys of any real dtype. A hash table gives them codes, and only the distinct ones are
// sorted. When it is full a new segment starts, and the sorted keys of all are merged at the end.
import { slotBytes } from '../core/dtypes.js';
import type { RealDType, TypedData } from '../core/dtypes.js';
import { firstAtOrAbove } from '../core/search.js';
import { allocate, copyRange, vector, zeros } from '../core/storage.js';
import type { RealTensor } from '../core/types.js';
import { valuesOf } from '../input/convert.js';
import { narrowIds } from '../kernels/ids.js';
import {
  bitsToSortable,
  encodeBits,
  rankBySorting,
  sortableToValues,
} from '../kernels/key-groups.js';
import type { KeyTable } from '../kernels/key-groups.js';
import { withWindow } from '../kernels/window.js';
import type { Window } from '../kernels/window.js';
import { copyOut, forEachBlock, renumber, reserveBlock, wordReader } from './numbering.js';
import type { Numbering, Segment } from './numbering.js';
import { MOST_KEYS_AT_ONCE } from './tuning.js';

interface SortedSegment extends Segment {
  /** Its distinct keys, in their sortable form. Until the merge, `ranks` are places in this. */
  sorted: BigUint64Array;
}

/** For up to `most` keys, which is a power of two. A table that is not that large is sparser. */
export function reserveTable(window: Window, rows: number, most: number): KeyTable {
  const room = Math.min(rows, most);
  const slots = Math.min(16 << (32 - Math.clz32(room)), 4 * most);
  return { slots: window.reserve('int32', slots), keys: window.reserve('uint64', room), count: 0 };
}

export function numberByHash(values: RealTensor): Numbering {
  const { dtype, data } = values;
  const rows = data.length;
  const numbering = withWindow((window): Numbering => {
    const table = reserveTable(window, rows, MOST_KEYS_AT_ONCE);
    const ranks = window.reserve('int32', table.keys.length);
    const segments: SortedSegment[] = [];
    const closeSegment = (end: number) => {
      const { keys, count } = table;
      bitsToSortable(keys, count, dtype);
      const sorted = copyOut('uint64', keys, rankBySorting(table, count, ranks));
      segments.push({ end, ranks: copyOut('int32', ranks, count), sorted });
      table.count = 0;
    };

    const block = reserveBlock(window, 'int32', rows);
    const narrowed = reserveBlock(window, 'uint16', rows);
    const isWide = slotBytes(dtype) === 8;
    const bits = reserveBlock(window, isWide ? dtype : 'int32', rows);
    const readWords = isWide ? undefined : wordReader(window, values);
    let codes: RealTensor = zeros('uint8', [0]);
    forEachBlock(rows, (start, count) => {
      if (table.count + count > table.keys.length) closeSegment(start);
      if (readWords) readWords(bits as Int32Array, start, count);
      else copyRange(bits, 0, data, start, count);
      encodeBits(table, bits, count, block);

      codes = withRoomFor(table.count, codes, start, rows);
      const narrow = codes.dtype as CodeDType;
      if (narrow !== 'int32') narrowIds(block, count, narrow, narrowed);
      const stored = narrow === 'int32' ? block : window.within(narrowed, narrow, 0, count);
      copyRange(codes.data, start, stored, 0, count);
    });
    closeSegment(rows);

    const toValues = (count: number) => {
      sortableToValues(table.keys, count, dtype);
      return copyOut(dtype, window.within(table.keys, dtype, 0, count), count);
    };
    const keys =
      segments.length === 1
        ? toValues(segments[0].sorted.length)
        : join(dtype, merge(segments, table, ranks, toValues));
    return { keys: vector(dtype, keys), codes, lowest: 0, segments };
  });
  return withoutNaN(numbering);
}

type CodeDType = 'uint8' | 'uint16' | 'int32';

/** Codes are as narrow as they can be, since fresh memory costs more than hashing does. */
function withRoomFor(count: number, codes: RealTensor, filled: number, rows: number): RealTensor {
  const dtype: CodeDType = count <= 2 ** 8 ? 'uint8' : count <= 2 ** 16 ? 'uint16' : 'int32';
  if (filled > 0 && slotBytes(dtype) <= slotBytes(codes.dtype)) return codes;
  const wider = zeros(dtype, [rows]);
  if (filled > 0) wider.data.set(codes.data.subarray(0, filled) as Uint8Array);
  return wider;
}

/**
 * Makes the ranks of each segment those among all keys. Each round takes the keys below a bound
 * from every segment, as many as fit the table, ranks them, and gives their values.
 */
function merge(
  segments: SortedSegment[],
  table: KeyTable,
  ranks: Int32Array,
  toValues: (count: number) => TypedData,
): TypedData[] {
  const share = Math.floor(table.keys.length / segments.length);
  const cursors = segments.map(({ sorted }) => ({
    sorted,
    start: 0,
    end: 0,
    merged: allocate('int32', sorted.length),
  }));
  const rounds: TypedData[] = [];
  for (let before = 0, isLast = false; !isLast;) {
    let bound: bigint | number = Infinity;
    for (const { sorted, end } of cursors) {
      if (end + share < sorted.length && sorted[end + share] < bound) bound = sorted[end + share];
    }
    isLast = bound === Infinity;

    let count = 0;
    for (const cursor of cursors) {
      const { sorted, end: start } = cursor;
      cursor.start = start;
      cursor.end = firstAtOrAbove(sorted as never, bound as number, start);
      copyRange(table.keys, count, sorted, start, cursor.end - start);
      count += cursor.end - start;
    }
    const distinct = rankBySorting(table, count, ranks);
    count = 0;
    for (const { start, end, merged } of cursors) {
      for (let at = start; at < end; at++) merged[at] = before + ranks[count++];
    }
    rounds.push(toValues(distinct));
    before += distinct;
  }
  segments.forEach(({ ranks: own }, index) => {
    const { merged } = cursors[index];
    for (let code = 0; code < own.length; code++) own[code] = merged[own[code]];
  });
  return rounds;
}

function join(dtype: RealDType, parts: TypedData[]): TypedData {
  const whole = allocate(
    dtype,
    parts.reduce((sum, { length }) => sum + length, 0),
  );
  let start = 0;
  for (const part of parts) {
    copyRange(whole, start, part, 0, part.length);
    start += part.length;
  }
  return whole;
}

/** NaN sorts last, and is no key. */
function withoutNaN(numbering: Numbering): Numbering {
  const { dtype, data } = numbering.keys as RealTensor;
  const last = data.length - 1;
  const tail = dtype.endsWith('float16')
    ? valuesOf(vector(dtype, data.subarray(last)))[0]
    : data[last];
  if (!Number.isNaN(tail)) return numbering;
  return renumber(numbering, vector(dtype, copyOut(dtype, data, last)), (id) =>
    id < last ? id : -1,
  );
}
