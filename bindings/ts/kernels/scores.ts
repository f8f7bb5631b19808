// src/scores.h
import type { RealDType, TypedData } from '../core/dtypes.js';
import { analysis } from './modules.js';
import { codeOf } from './runtime.js';
import type { Window } from './window.js';

/** `count` values, `[outer, length, inner]`, that start at index `first` of the middle axis. */
export interface Piece {
  dtype: RealDType;
  values: TypedData;
  /** Scratch for a key of each value. */
  keys: TypedData;
  count: number;
  length: number;
  inner: number;
  first: number;
}

/** Updates `indices` and `best`, which holds keys, for each cell of `[outer, inner]`. */
export function keepBest(piece: Piece, best: TypedData, indices: Int32Array): void {
  const { dtype, values, keys, count, length, inner, first } = piece;
  analysis().argmax(
    codeOf(dtype),
    values.byteOffset,
    count,
    keys.byteOffset,
    length,
    first,
    inner,
    best.byteOffset,
    indices.byteOffset,
  );
}

export function reserveCandidates(window: Window, count: number): BigInt64Array {
  return window.reserve('int64', count * analysis().Candidate_SLOTS);
}

/** Updates a heap of `k` candidates for each row of a piece whose `inner` is 1. */
export function keepTop(piece: Piece, k: number, heaps: BigInt64Array): void {
  const { dtype, values, keys, count, length, first } = piece;
  analysis().keepTop(
    codeOf(dtype),
    values.byteOffset,
    count,
    keys.byteOffset,
    length,
    first,
    k,
    heaps.byteOffset,
  );
}

/** Writes the indices in the first `rows` heaps, largest value first. */
export function sortTop(heaps: BigInt64Array, rows: number, k: number, indices: Int32Array): void {
  analysis().sortTop(heaps.byteOffset, rows * k, k, indices.byteOffset);
}
