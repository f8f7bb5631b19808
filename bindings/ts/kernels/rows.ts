// src/partition.h
import type { TypedData } from '../core/dtypes.js';
import { rows } from './modules.js';
import type { Window } from './window.js';

export type Direction = 'partition' | 'stitch';

/** Each part's stretch of `gathered`, in rows, which `route` fills or empties. */
export class Regions {
  readonly #table: Int32Array;

  constructor(
    window: Window,
    parts: number,
    readonly gathered: TypedData,
    readonly rowBytes: number,
  ) {
    this.#table = window.reserve('int32', rows().Region_SLOTS * parts);
  }

  open(part: number, firstRow: number, count: number): void {
    const { Region_SLOTS, Region_next, Region_end } = rows();
    const start = this.gathered.byteOffset + firstRow * this.rowBytes;
    this.#table[part * Region_SLOTS + Region_next] = start;
    this.#table[part * Region_SLOTS + Region_end] = start + count * this.rowBytes;
  }

  isUsedUp(part: number): boolean {
    const { Region_SLOTS, Region_next, Region_end } = rows();
    const at = part * Region_SLOTS;
    return this.#table[at + Region_next] === this.#table[at + Region_end];
  }

  /** Moves rows from `start` up to `end`, or until one uses up a region. Returns how many. */
  route(
    direction: Direction,
    ids: Uint8Array | Int32Array,
    block: TypedData,
    start: number,
    end: number,
  ): number {
    const idBytes = ids.BYTES_PER_ELEMENT;
    return rows().routeRows(
      rows()[direction],
      idBytes,
      ids.byteOffset + start * idBytes,
      end - start,
      block.byteOffset + start * this.rowBytes,
      this.rowBytes,
      this.#table.byteOffset,
    );
  }
}

export function packBits(ids: Int32Array, count: number, bits: TypedData): void {
  rows().packBits(ids.byteOffset, count, bits.byteOffset);
}

export function countBits(bits: TypedData, bytes: number): number {
  return rows().countBits(bits.byteOffset, bytes);
}

/** Moves each row of `block` to, or from, `zeros` or `ones` by its bit. */
export function routeTwo(
  direction: Direction,
  bits: Uint8Array,
  count: number,
  block: TypedData,
  rowBytes: number,
  zeros: TypedData,
  ones: TypedData,
): void {
  const sides = [zeros.byteOffset, ones.byteOffset] as const;
  rows().routeTwo(rows()[direction], bits.byteOffset, count, block.byteOffset, rowBytes, ...sides);
}

/** Copies row i to row `indices[i] - first` of `target`. */
export function scatterRows(
  indices: Int32Array,
  count: number,
  source: TypedData,
  rowBytes: number,
  first: number,
  target: TypedData,
): void {
  const into = [target.byteOffset, target.byteLength] as const;
  rows().scatterRows(indices.byteOffset, count, source.byteOffset, rowBytes, first, ...into);
}
