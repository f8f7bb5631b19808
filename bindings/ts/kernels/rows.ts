// src/id_bits.h, src/partition.h, src/indexed_rows.h and src/ragged.h
import type { TypedData } from '../core/dtypes.js';
import { rows } from './modules.js';

export type Direction = 'partition' | 'stitch';

export function packBits(ids: Int32Array, count: number, bits: TypedData): void {
  rows().packBits(ids.byteOffset, count, bits.byteOffset);
}

/** Sets the bit of each row that the mask drops. */
export function packMask(mask: Uint8Array, count: number, bits: TypedData): void {
  rows().packMask(mask.byteOffset, count, bits.byteOffset);
}

export function unpackBits(bits: TypedData, first: number, count: number, ids: Int32Array): void {
  rows().unpackBits(bits.byteOffset, first, ids.byteOffset, count);
}

/** The ones among `count` bits, whose last byte is filled with zeros. */
export function countBits(bits: TypedData, count: number): number {
  return rows().countBits(bits.byteOffset, (count + 7) >> 3);
}

/** Writes `first + i` for each bit i that is 0, and returns how many there are. */
export function findZeros(
  bits: TypedData,
  count: number,
  first: number,
  target: Int32Array,
): number {
  return rows().findZeros(bits.byteOffset, count, first, target.byteOffset);
}

/** Sets `target[i]` to `earlier` plus the number of zeros among the first `end + i * step` bits. */
export function countZerosUpTo(
  bits: TypedData,
  end: number,
  step: number,
  earlier: number,
  target: Int32Array,
  count: number,
): void {
  rows().countZerosUpTo(bits.byteOffset, end, step, earlier, target.byteOffset, count);
}

/** Replaces each id that equals `dropped` by -1. */
export function markDropped(ids: Int32Array, count: number, dropped: number): void {
  rows().markDropped(ids.byteOffset, count, dropped);
}

/** Points each cursor at its part. They lie in `parted` in order, `gapRows` apart. `counts` may be `cursors`. */
export function layOutParts(
  counts: Int32Array,
  gapRows: number,
  rowBytes: number,
  parted: TypedData,
  cursors: Int32Array,
): void {
  const parts = counts.length;
  rows().layOutParts(
    counts.byteOffset,
    parts,
    gapRows,
    rowBytes,
    parted.byteOffset,
    cursors.byteOffset,
  );
}

/** Moves each row of `block` to, or from, the cursor of its id. The ids are from `firstId` on. */
export function routeRows(
  direction: Direction,
  ids: TypedData,
  firstId: number,
  count: number,
  block: TypedData,
  rowBytes: number,
  cursors: Int32Array,
): void {
  const idBytes = ids.BYTES_PER_ELEMENT;
  rows().routeRows(
    direction === 'stitch',
    idBytes,
    ids.byteOffset + firstId * idBytes,
    count,
    block.byteOffset,
    rowBytes,
    cursors.byteOffset,
    cursors.length,
  );
}

/** Sorts the rows of `block` by their ids into `parted`, and gives the row at which each part ends. */
export function sortFewRows(
  ids: Int32Array,
  block: TypedData,
  rowBytes: number,
  ends: Int32Array,
  parted: TypedData,
): void {
  rows().sortFewRows(
    ids.byteOffset,
    ids.length,
    block.byteOffset,
    rowBytes,
    ends.byteOffset,
    ends.length,
    parted.byteOffset,
  );
}

/** Moves each row of `block` to, or from, `zeros` or `ones` by its bit. */
export function routeTwo(
  direction: Direction,
  bits: TypedData,
  count: number,
  block: TypedData,
  rowBytes: number,
  zeros: TypedData,
  ones: TypedData,
): void {
  rows().routeTwo(
    direction === 'stitch',
    bits.byteOffset,
    count,
    block.byteOffset,
    rowBytes,
    zeros.byteOffset,
    ones.byteOffset,
  );
}

/** Copies row i to row `indices[i] - first` of `target`. False if one is not among its `targetRows`. */
export function scatterRows(
  indices: Int32Array,
  count: number,
  source: TypedData,
  rowBytes: number,
  first: number,
  target: TypedData,
  targetRows: number,
): boolean {
  const copied = rows().scatterRows(
    indices.byteOffset,
    count,
    source.byteOffset,
    rowBytes,
    first,
    target.byteOffset,
    targetRows,
  );
  return copied === count;
}

/** For each of the tables in turn, appends to `target` the rows that the indices name. */
export function gatherRows(
  indices: Int32Array,
  count: number,
  tables: TypedData,
  tableCount: number,
  tableRows: number,
  rowBytes: number,
  target: TypedData,
): void {
  rows().gatherRows(
    indices.byteOffset,
    count,
    tables.byteOffset,
    tableCount,
    tableRows,
    rowBytes,
    target.byteOffset,
  );
}

/** Fills `cells` cells of `target` with the rows at `starts`, which are as long as `splits` say. */
export function joinRows(
  starts: Int32Array,
  splits: Int32Array,
  count: number,
  values: TypedData,
  cellBytes: number,
  target: TypedData,
  cells: number,
): void {
  rows().joinRows(
    starts.byteOffset,
    count,
    splits.byteOffset,
    values.byteOffset,
    values.byteLength,
    cellBytes,
    target.byteOffset,
    cells,
  );
}

/** Adds each row to `rowCounts[id]` and its length to `cellCounts[id]`, unless its id is -1. */
export function countCells(
  ids: Int32Array,
  count: number,
  splits: Int32Array,
  cells: number,
  rowCounts: Int32Array,
  cellCounts: Int32Array,
): void {
  rows().countCells(
    ids.byteOffset,
    count,
    splits.byteOffset,
    cells,
    rowCounts.byteOffset,
    cellCounts.byteOffset,
    cellCounts.length,
  );
}

/** The room that `partitionShortRows` needs after its values, and after each part. */
export function rowOverrunBytes(): number {
  return rows().ROW_OVERRUN;
}

/** Appends each ragged row's cells and row split to its part, and adds its length to `ends[id]`. */
export function partitionShortRows(
  ids: Int32Array,
  count: number,
  splits: Int32Array,
  values: TypedData,
  cells: number,
  cellBytes: number,
  cellCursors: Int32Array,
  splitCursors: Int32Array,
  ends: Int32Array,
): void {
  rows().partitionRagged(
    ids.byteOffset,
    count,
    splits.byteOffset,
    values.byteOffset,
    cells,
    cellBytes,
    cellCursors.byteOffset,
    splitCursors.byteOffset,
    ends.byteOffset,
  );
}

export interface Padding {
  /** Of a padded row, in cells. */
  length: number;
  onLeft: boolean;
  /** Of a longer row, and not its end. */
  cutsStart: boolean;
}

/** Copies each row into its padded row, and marks its cells in `mask`. Others stay as they are. */
export function placeRows(
  splits: Int32Array,
  count: number,
  values: TypedData,
  cellBytes: number,
  { length, onLeft, cutsStart }: Padding,
  target: TypedData,
  mask: Uint8Array,
): void {
  rows().padRows(
    splits.byteOffset,
    count,
    values.byteOffset,
    values.byteLength,
    cellBytes,
    length,
    onLeft,
    cutsStart,
    target.byteOffset,
    mask.byteOffset,
  );
}
