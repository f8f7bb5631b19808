// src/key_table.h, src/key_ranks.h and src/fingerprint.h
import type { RealDType, TypedData } from '../core/dtypes.js';
import { analysis } from './modules.js';
import { codeOf } from './runtime.js';

export interface KeyTable {
  /** A power of two, longer than `keys`. */
  slots: Int32Array;
  keys: BigUint64Array;
  /** How many of `keys` are in use. Setting it to 0 empties the table. */
  count: number;
}

/** Gives a code to each of `count` keys of 4 or 8 bytes. */
export function encodeBits(table: KeyTable, bits: TypedData, count: number, codes: Int32Array) {
  const { slots, keys } = table;
  const dtype = codeOf(bits.BYTES_PER_ELEMENT === 8 ? 'uint64' : 'uint32');
  table.count = analysis().encodeBits(
    slots.byteOffset,
    slots.length,
    keys.byteOffset,
    keys.length,
    table.count,
    dtype,
    bits.byteOffset,
    count,
    codes.byteOffset,
  );
}

export interface StringTable extends KeyTable {
  /** The strings of the table, and after them those to encode. */
  text: Uint8Array;
  /** Where each string of the table starts in `text`, and where the last ends. */
  starts: Int32Array;
}

/** How much of a table's `text` strings may fill. */
export function roomForStrings({ text }: StringTable): number {
  return text.length - analysis().SPARE_TEXT_BYTES;
}

/** Gives a code to each of `count` strings, whose lengths are the steps between `offsets`. */
export function encodeStrings(
  table: StringTable,
  offsets: Int32Array,
  count: number,
  codes: Int32Array,
) {
  const { slots, keys, text, starts } = table;
  table.count = analysis().encodeStrings(
    slots.byteOffset,
    slots.length,
    keys.byteOffset,
    keys.length,
    table.count,
    text.byteOffset,
    starts.byteOffset,
    offsets.byteOffset,
    count,
    codes.byteOffset,
  );
}

/** Turns the bits of values, in place, into numbers that sort as they do, with NaN last. */
export function bitsToSortable(keys: BigUint64Array, count: number, dtype: RealDType): void {
  analysis().bitsToSortable(keys.byteOffset, count, codeOf(dtype));
}

/** The inverse. The values are an array of `dtype` at the start of the memory of `keys`. */
export function sortableToValues(keys: BigUint64Array, count: number, dtype: RealDType): void {
  analysis().sortableToValues(keys.byteOffset, count, codeOf(dtype));
}

/**
 * Ranks the first `count` keys, and returns how many are distinct. Those are left in order in
 * `keys`. The slots serve as scratch, for which there are at least four for each key.
 */
export function rankBySorting({ keys, slots }: KeyTable, count: number, ranks: Int32Array): number {
  return analysis().rankBySorting(keys.byteOffset, count, slots.byteOffset, ranks.byteOffset);
}

/** `dtype` is one whose every value is an int32. */
export function widenKeys(dtype: RealDType, keys: TypedData, count: number, wide: Int32Array) {
  analysis().widenKeys(codeOf(dtype), keys.byteOffset, count, wide.byteOffset);
}

/** Stretches `range`, which is the lowest and the highest, to include the keys. */
export function extendKeyRange(keys: Int32Array, count: number, range: Int32Array): void {
  analysis().extendKeyRange(keys.byteOffset, count, range.byteOffset);
}

/** Sets `table[key - lowest]` to 1 for each key, and returns how many of those were 0. */
export function markKeys(
  keys: Int32Array,
  count: number,
  lowest: number,
  table: Int32Array,
): number {
  return analysis().markKeys(keys.byteOffset, count, lowest, table.byteOffset, table.length);
}

/** Replaces each mark by its key's rank, and lists the marked keys in `distinct`. */
export function rankMarks(table: Int32Array, lowest: number, distinct: Int32Array): void {
  analysis().rankMarks(table.byteOffset, table.length, lowest, distinct.byteOffset);
}

/** Replaces each key by `table[key - lowest]`. */
export function lookUp(keys: Int32Array, count: number, lowest: number, table: Int32Array): void {
  analysis().lookUp(keys.byteOffset, count, lowest, table.byteOffset, table.length);
}

/** Sets an id to -1 where `isNull` is 1. */
export function dropNulls(ids: Int32Array, count: number, isNull: Uint8Array): void {
  analysis().dropNulls(ids.byteOffset, count, isNull.byteOffset);
}

/** `outer * innerCount + inner`, or -1 where either is that. */
export function pairIds(
  outer: Int32Array,
  inner: Int32Array,
  innerCount: number,
  pairs: Int32Array | Float64Array,
  count: number,
): void {
  const dtype = codeOf(pairs.BYTES_PER_ELEMENT === 8 ? 'float64' : 'int32');
  analysis().pairIds(
    outer.byteOffset,
    inner.byteOffset,
    innerCount,
    dtype,
    pairs.byteOffset,
    count,
  );
}

/** `size` bytes of `text` are strings, each followed by one more byte. `lengths` are JavaScript's. */
export function fingerprintStrings(
  text: Uint8Array,
  size: number,
  lengths: Int32Array,
  count: number,
  fingerprints: BigUint64Array,
): void {
  analysis().fingerprintStrings(
    text.byteOffset,
    size,
    lengths.byteOffset,
    count,
    fingerprints.byteOffset,
  );
}

/** Returns the place of the first float that is not whole or not below 2^53, or `count`. */
export function fingerprintNumbers(
  dtype: RealDType,
  numbers: TypedData,
  count: number,
  fingerprints: BigUint64Array,
): number {
  return analysis().fingerprintNumbers(
    codeOf(dtype),
    numbers.byteOffset,
    count,
    fingerprints.byteOffset,
  );
}

export function fingerprintsToBuckets(
  fingerprints: BigUint64Array,
  count: number,
  numBuckets: number,
  ids: Int32Array,
): void {
  analysis().fingerprintsToBuckets(fingerprints.byteOffset, count, numBuckets, ids.byteOffset);
}
