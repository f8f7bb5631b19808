import type { DataOf } from '../core/dtypes.js';
import { product } from '../core/shape.js';
import { allocate, copyRange } from '../core/storage.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { RealTensor } from '../core/types.js';
import { loadIds } from '../input/ids.js';
import type { IdRule } from '../input/ids.js';
import { countIds, narrowIds, toIdsOrEnd } from '../kernels/ids.js';
import { convertValues } from '../kernels/numbers.js';
import { countBits, markDropped, packBits, unpackBits } from '../kernels/rows.js';
import { withWindow } from '../kernels/window.js';
import type { Window } from '../kernels/window.js';
import { hasRoom, scratch } from './scratch.js';
import { BYTES_PER_PART, FEW_ROWS, MOST_SORTED_PARTS, SORTED_BYTES } from './tuning.js';

type IdType = 'uint8' | 'uint16' | 'int32';

/** Writes the ids of `count` rows, from row `start` on, to `block`. */
export type IdSource = (block: Int32Array, start: number, count: number) => void;

/** The rows that are sorted into `bins` at a time: a power of two. */
export function sortedRows(bins: number, rowBytes: number): number {
  const bytes = Math.max(SORTED_BYTES, bins * BYTES_PER_PART);
  return 1 << (31 - Math.clz32(Math.max(8, bytes / Math.max(rowBytes, 4))));
}

/** Checked ids in a private copy, so nothing that happens to the caller's can misdirect a kernel. */
export class Plan {
  readonly rows: number;
  /** The parts, and after them one for dropped rows if there may be any. */
  readonly bins: number;
  /** Whether `ids` has a bit for each row, as it may with two bins. */
  readonly holdsBits: boolean;
  readonly idType: IdType;
  /** Each row's bin, as narrow as can be, since it is written once and read again. */
  readonly ids: DataOf[IdType];
  readonly tallyRows: number;
  /** The rows in each bin, for every `tallyRows` rows in turn. */
  tallies!: Int32Array;
  /** The rows in each part. */
  counts!: Int32Array;
  /** The rows that are not dropped. */
  kept = 0;
  /** Of the keys that the parts stand for, if they do. */
  keysHash: (() => number) | undefined;

  /** With a window, the plan lasts only for its scope. Its maker writes `ids`, and then tallies. */
  constructor(
    readonly shape: number[],
    readonly parts: number,
    readonly mayDrop: boolean,
    window?: Window,
    fewestBits = FEW_ROWS,
  ) {
    const rows = (this.rows = product(shape));
    const bins = (this.bins = mayDrop ? parts + 1 : parts);
    const idType = (this.idType = bins <= 2 ** 8 ? 'uint8' : bins <= 2 ** 16 ? 'uint16' : 'int32');
    this.holdsBits = bins === 2 && rows >= fewestBits;
    const length = this.holdsBits ? Math.ceil(rows / 8) : rows;
    this.ids = window ? scratch(window, idType, length) : allocate(idType, length);
    this.tallyRows = bins > 2 && bins <= MOST_SORTED_PARTS ? sortedRows(bins, 4) : 2 ** 31;
  }

  setTallies(tallies: Int32Array): void {
    const { parts, bins } = this;
    this.tallies = tallies;
    this.counts = tallies.length === parts ? tallies : allocate('int32', parts);
    this.kept = this.rows;
    if (this.counts === tallies) return;
    for (let start = 0; start < tallies.length; start += bins) {
      for (let part = 0; part < parts; part++) this.counts[part] += tallies[start + part];
      if (this.mayDrop) this.kept -= tallies[start + parts];
    }
  }

  /** Writes a stretch of the ids to `block`, in the window, with -1 for a dropped row. */
  loadIds(start: number, count: number, block: Int32Array): void {
    const { ids, idType } = this;
    withWindow((window) => {
      if (this.holdsBits) {
        const bits = window.reserve('uint8', ((start & 7) + count + 7) >> 3);
        copyRange(bits, 0, ids, start >> 3, bits.length);
        unpackBits(bits, start & 7, count, block);
      } else if (idType === 'int32') {
        copyRange(block, 0, ids, start, count);
      } else {
        const narrow = window.reserve(idType, count);
        copyRange(narrow, 0, ids, start, count);
        convertValues(idType, narrow, 'int32', block, count);
      }
    });
    if (this.kept < this.rows) markDropped(block, count, this.parts);
  }

  /** Calls `visit` on each block of ids, as `loadIds` gives them. It may overwrite the block. */
  forEachBlock(visit: (block: Int32Array, start: number, count: number) => void): void {
    withWindow((window) => {
      const block = window.reserve('int32', Math.min(this.rows, BLOCK_ELEMENTS));
      for (let start = 0; start < this.rows; start += BLOCK_ELEMENTS) {
        const count = Math.min(BLOCK_ELEMENTS, this.rows - start);
        this.loadIds(start, count, block);
        visit(block, start, count);
      }
    });
  }

  allIds(): Int32Array {
    const ids = allocate('int32', this.rows);
    this.forEachBlock((block, start, count) => {
      copyRange(ids, start, block, 0, count);
    });
    return ids;
  }
}

export function partitionRule(parts: number, mayDrop: boolean): IdRule {
  return { name: 'partitions', end: parts, drops: mayDrop };
}

/** Checks the ids. With a window, the plan lasts only for its scope. */
export function makePlan(ids: RealTensor, parts: number, mayDrop = false, window?: Window): Plan {
  const rule = partitionRule(parts, mayDrop);
  return fill(new Plan(ids.shape, parts, mayDrop, window), (block, start, count) => {
    loadIds(ids, rule, start, count, block);
  });
}

/** `source` is asked for each block in order. Its ids are below `parts`, or -1 for a dropped row. */
export function makePlanFromBlocks(
  shape: number[],
  parts: number,
  mayDrop: boolean,
  source: IdSource,
): Plan {
  return fill(new Plan(shape, parts, mayDrop), (block, start, count) => {
    source(block, start, count);
    if (mayDrop) toIdsOrEnd('int32', block, count, parts, block);
  });
}

/** `source` gives each row's bin. */
function fill(plan: Plan, source: IdSource): Plan {
  const { rows, bins, idType, tallyRows } = plan;
  const tallies = allocate('int32', bins * (Math.ceil(rows / tallyRows) || 1));
  withWindow((window) => {
    const most = Math.min(rows, BLOCK_ELEMENTS, tallyRows);
    const block = window.reserve('int32', most);
    const narrow = idType === 'int32' ? block : window.reserve(idType, most);
    const isCountedInWindow = bins <= MOST_SORTED_PARTS || hasRoom(window, 4 * bins);
    const tally = isCountedInWindow ? window.reserve('int32', bins).fill(0) : tallies;

    for (let start = 0; start < rows; start += most) {
      const count = Math.min(most, rows - start);
      source(block, start, count);
      if (plan.holdsBits) {
        packBits(block, count, narrow);
        copyRange(plan.ids, start / 8, narrow, 0, Math.ceil(count / 8));
        tallies[1] += countBits(narrow, count);
        tallies[0] = rows - tallies[1];
        continue;
      }
      if (narrow !== block) narrowIds(block, count, idType, narrow);
      copyRange(plan.ids, start, narrow, 0, count);
      if (!isCountedInWindow) {
        for (let row = 0; row < count; row++) tallies[block[row]]++;
        continue;
      }
      countIds(narrow, count, tally);
      const end = start + count;
      if (end === rows || end % tallyRows === 0) {
        tallies.set(tally, bins * Math.floor(start / tallyRows));
        if (end < rows) tally.fill(0);
      }
    }
  });
  plan.setTallies(tallies);
  return plan;
}

/** Where each part starts when all are laid end to end, and where the last ends. */
export function rowSplitsOf(counts: ArrayLike<number>): Int32Array {
  const splits = allocate('int32', counts.length + 1);
  for (let part = 0; part < counts.length; part++) splits[part + 1] = splits[part] + counts[part];
  return splits;
}

/** Calls `visit` on each block of rows with their places among the packed rows, or -1 if dropped. */
export function forEachPlaces(
  plan: Plan,
  visit: (places: Int32Array, start: number, count: number) => void,
): void {
  const next = rowSplitsOf(plan.counts);
  plan.forEachBlock((block, start, count) => {
    takePlaces(block, count, next);
    visit(block, start, count);
  });
}

function takePlaces(ids: Int32Array, count: number, next: Int32Array): void {
  for (let row = 0; row < count; row++) {
    const id = ids[row];
    if (id >= 0) ids[row] = next[id]++;
  }
}
