// The rows of an Arrow column, which lie in chunks, and their nulls.
import type { TypedData } from '../../core/dtypes.js';
import { refuse } from '../../core/refusal.js';
import { checkShapeLimits } from '../../core/shape.js';
import { allocate } from '../../core/storage.js';

/** Slicing a chunk shifts its `values` and `offsets`, but not its bits, nor the items of a List. */
export interface Chunk {
  length: number;
  /** The bit at which the chunk starts in `validity`, and in `values` of bools. */
  offset: number;
  /** A bit for each row, 0 for a null. Absent when there is none. */
  validity?: Uint8Array;
  values: TypedData;
  /** Where each list starts in `items`, or each string in `values`. */
  offsets: TypedData;
  items?: Chunk;
  dictionary?: Chunk[];
  /** What the long strings of a Utf8View point into. */
  texts?: Uint8Array[];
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
  /** Of the whole column. */
  name: string;
  /** Names a row as a user would write it: `vector[2][0]`. */
  nameOf: (row: number) => string;
}

export function rowsOf(spans: Span[], name: string, nameOf: Rows['nameOf']): Rows {
  const count = spans.reduce((sum, { start, end }) => sum + end - start, 0);
  checkShapeLimits(name, [count]);
  for (const { chunk, end } of spans) {
    if (chunk?.validity && chunk.offset + end > 8 * chunk.validity.length) refuseDamaged(name);
  }
  return { spans, count, name, nameOf };
}

export function rowsOfChunks(chunks: Chunk[], name: string, nameOf: Rows['nameOf']): Rows {
  const spans = chunks.map((chunk) => ({ chunk, start: 0, end: chunk.length }));
  return rowsOf(spans, name, nameOf);
}

/** Calls `visit` on each span that has rows in a chunk. `first` is the place of its first row. */
export function forEachSpan(
  { spans }: Rows,
  visit: (chunk: Chunk, start: number, end: number, first: number) => void,
): void {
  let first = 0;
  for (const { chunk, start, end } of spans) {
    if (chunk && start < end) visit(chunk, start, end, first);
    first += end - start;
  }
}

export function bitAt(bits: Uint8Array, index: number): number {
  return (bits[index >>> 3] >> (index & 7)) & 1;
}

export function isNullAt({ validity, offset }: Chunk, row: number): boolean {
  return validity !== undefined && bitAt(validity, offset + row) === 0;
}

/** Calls `visit` with each null row of the span, counted from the span's start. */
function forEachNull({ chunk, start, end }: Span, visit: (row: number) => void): void {
  if (!chunk) {
    for (let row = 0; row < end - start; row++) visit(row);
  } else if (chunk.validity) {
    const { validity, offset } = chunk;
    for (let bit = offset + start; bit < offset + end; bit++) {
      if (validity[bit >>> 3] === 0xff) bit |= 7;
      else if (bitAt(validity, bit) === 0) visit(bit - offset - start);
    }
  }
}

/** 1 for each null row, or nothing when there is none. */
export function findNulls({ spans, count }: Rows): Uint8Array | undefined {
  let isNull: Uint8Array | undefined;
  let first = 0;
  for (const span of spans) {
    forEachNull(span, (row) => ((isNull ??= allocate('uint8', count))[first + row] = 1));
    first += span.end - span.start;
  }
  return isNull;
}

/** Cuts spans at their nulls, under which a list's offsets and items may hold anything. */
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

export function refuseDamaged(name: string, fault = 'lies outside its buffers'): never {
  refuse(`${name} ${fault}, expected an intact Arrow column`);
}
