// How Apache Arrow's JavaScript library lays out a column. Slicing a chunk shifts its `values` and
// `valueOffsets`, but not its bitmaps, and not the child of a List.
import type { TypedData } from '../core/dtypes.js';
import { refuse } from '../core/refusal.js';

/** The numbers that the Arrow format gives its types. */
export const TYPE_ID = {
  int: 2,
  float: 3,
  bool: 6,
  timestamp: 10,
  list: 12,
  fixedSizeList: 16,
  largeList: 21,
};

export interface ArrowType {
  typeId: number;
  bitWidth: number;
  isSigned: boolean;
  /** 0, 1 or 2, for floats of 16, 32 or 64 bits. */
  precision: number;
  listSize: number;
  children: { type: ArrowType }[];
  toString(): string;
}

export interface Chunk {
  length: number;
  /** The bit at which the chunk starts in `nullBitmap`, and in `values` of bools. */
  offset: number;
  nullCount: number;
  nullBitmap: Uint8Array;
  values: TypedData;
  valueOffsets: Int32Array | BigInt64Array;
  children: Chunk[];
}

/** Rows `start` up to `end` of a chunk. With no chunk, so many rows that are null. */
export interface Span {
  chunk?: Chunk;
  start: number;
  end: number;
}

/** The rows to read at one level of a column. */
export interface Rows {
  spans: Span[];
  count: number;
  /** Names a row as a user would write it: `vector[2][0]`. */
  nameOf: (row: number) => string;
}

export function rowsOf(spans: Span[], nameOf: Rows['nameOf']): Rows {
  return { spans, nameOf, count: spans.reduce((sum, { start, end }) => sum + end - start, 0) };
}

export function bitAt(bits: Uint8Array, index: number): number {
  return (bits[index >>> 3] >> (index & 7)) & 1;
}

export function isNull({ nullCount, nullBitmap, offset }: Chunk, row: number): boolean {
  return nullCount > 0 && bitAt(nullBitmap, offset + row) === 0;
}

/** Calls `visit` with each null row of the span, counted from the span's start. */
export function forEachNull({ chunk, start, end }: Span, visit: (row: number) => void): void {
  if (!chunk) {
    for (let row = 0; row < end - start; row++) visit(row);
  } else if (chunk.nullCount > 0) {
    const { nullBitmap, offset } = chunk;
    for (let bit = offset + start; bit < offset + end; bit++) {
      if (nullBitmap[bit >>> 3] === 0xff) bit |= 7;
      else if (bitAt(nullBitmap, bit) === 0) visit(bit - offset - start);
    }
  }
}

/** Cuts spans at their nulls, under which a list's offsets and children may hold anything. */
export function separateNulls(spans: Span[]): Span[] {
  const separated: Span[] = [];
  for (const span of spans) {
    const { chunk, end } = span;
    let { start } = span;
    if (chunk) {
      forEachNull(span, (row) => {
        const at = span.start + row;
        if (start < at) separated.push({ chunk, start, end: at });
        const last = separated.at(-1);
        if (last && !last.chunk) last.end++;
        else separated.push({ start: 0, end: 1 });
        start = at + 1;
      });
    }
    if (start < end) separated.push({ chunk, start, end });
  }
  return separated;
}

export function refuseDamaged(name: string): never {
  refuse(`${name} lies outside its buffers, expected an intact Arrow column`);
}

export function refuseNull(name: string): never {
  refuse(`${name} is null, expected a value, or the option nulls: 'nan'`);
}
