// A deterministic, mergeable quantile sketch: the hierarchy of halving buffers of Munro and
// Paterson, and of Manku, Rajagopalan and Lindsay. docs/accuracy.md proves its bound.
import type { RealDType, TypedData } from '../../core/dtypes.js';
import { allocate, copyRange } from '../../core/storage.js';
import { BLOCK_ELEMENTS } from '../../core/tuning.js';
import { keepEveryOther, sortValues, withoutNaN } from '../../kernels/sort.js';
import { withWindow } from '../../kernels/window.js';
import type { Window } from '../../kernels/window.js';
import { writeCutsAtOnce } from './cuts.js';
import type { Cuts } from './cuts.js';
import { writeCutsOfRun } from './exact.js';
import { mergeForNow } from './merge.js';
import { Pool } from './pool.js';
import type { Room } from './pool.js';
import { MOST_POOLED } from './tuning.js';

/** Each value of level h stands for 2^h values. Level 0 is in no order; the others are sorted. */
export interface Level {
  readonly values: Float64Array;
  /** Which half the next halving keeps. Taking turns lets their errors cancel. */
  readonly parity: number;
}

/** At least the sum of 1 / (h + 1) over the 53 levels that 2^53 values could reach. */
const HARMONIC_SUM = 4.6;
/** Keeps small data exact, and makes sorting level 0 worth a call. */
const LEAST_FIRST_CAPACITY = 2048;
/** A run is taken in chunks of this many values. Results depend on it, so it cannot change. */
const CHUNK = 2 ** 14;
const NO_VALUES = /* @__PURE__ */ new Float64Array(0);
const NO_LEVELS: readonly Level[] = [];

/** Halving level h costs a rank error of at most n / capacity in all, and these add up to epsilon n. */
export function capacityOf(height: number, epsilon: number): number {
  const capacity = Math.ceil((HARMONIC_SUM * (height + 1)) / epsilon);
  return height === 0 ? Math.max(capacity, LEAST_FIRST_CAPACITY) : capacity;
}

/** What the sketches of one analyzer have in common. */
export class Shared {
  readonly pool = new Pool();
  readonly firstCapacity: number;

  constructor(readonly epsilon: number) {
    this.firstCapacity = capacityOf(0, epsilon);
  }
}

/**
 * There may be a million of these, so level 0 is spelled out: `length` values in its `Room`. They
 * are only ever appended to, and halving moves to new room, so a copy of the fields stays valid.
 */
export class Sketch implements Room {
  array: Float64Array = NO_VALUES;
  start = 0;
  size = 0;
  length = 0;
  parity = 0;
  /** From level 1 up. */
  upper = NO_LEVELS;

  constructor(readonly shared: Shared) {}

  get count(): number {
    return this.upper.reduce(
      (sum, { values }, i) => sum + values.length * 2 ** (i + 1),
      this.length,
    );
  }

  get firstLevel(): Float64Array {
    return this.array.subarray(this.start, this.start + this.length);
  }

  get levels(): Level[] {
    return [{ values: this.firstLevel, parity: this.parity }, ...this.upper];
  }

  /** Makes room in level 0 for `count` more values. */
  makeRoom(count: number): void {
    const { size, length, shared } = this;
    const needed = length + count;
    if (needed <= size) return;
    // Odd sizes keep the sketches of neighbouring positions out of each other's cache sets.
    const doubled = 2 * size + 1;
    const most = needed <= shared.firstCapacity ? shared.firstCapacity : doubled;
    this.moveTo(Math.max(needed, Math.min(doubled, most)));
  }

  /** Moves level 0 to new room. */
  moveTo(size: number): void {
    const { array, start, length } = this;
    this.shared.pool.renew(this, size);
    if (length > MOST_POOLED) copyRange(this.array, this.start, array, start, length);
    else for (let i = 0; i < length; i++) this.array[this.start + i] = array[start + i];
  }

  /** `add` for a run that cannot fill level 0, with no kernel. It may lie just past level 0. */
  addFew(values: Float64Array, from: number, count: number): number {
    this.makeRoom(count);
    const { array, start, length } = this;
    let end = start + length;
    for (let i = from; i < from + count; i++) {
      const value = values[i];
      if (!Number.isNaN(value)) array[end++] = value;
    }
    this.length = end - start;
    return this.length - length;
  }

  /** Leaves out NaN, and returns the number of other values. */
  add(dtype: RealDType, run: TypedData): number {
    let added = 0;
    for (let start = 0; start < run.length; start += CHUNK) {
      withWindow((window) => {
        const chunk = window.reserve(dtype, Math.min(CHUNK, run.length - start));
        copyRange(chunk, 0, run, start, chunk.length);
        const { firstCapacity } = this.shared;
        const sorted = chunk.length < firstCapacity ? NO_VALUES : sortValues(window, dtype, chunk);
        const fillsLevel = sorted.length >= firstCapacity;
        const present = fillsLevel ? sorted : withoutNaN(window, dtype, chunk);
        added += present.length;
        this.#append(window, fillsLevel ? this.#halveFirst(window, sorted) : present);
      });
    }
    return added;
  }

  merge(levels: readonly Level[]): void {
    levels.forEach(({ values }, height) => {
      if (height === 0) this.add('float64', values);
      else this.#insert(height, copyOfRun(values));
    });
  }

  /** Writes to `out` from `at` on, unless there are no values. */
  writeCuts(cuts: Cuts, out: Float64Array, at: number): void {
    if (this.upper.length === 0) {
      writeCutsOfRun(cuts, 'float64', this.firstLevel, out, at);
      return;
    }
    const { count } = this;
    if (count === 0) return;
    withWindow((window) => {
      const first = sortValues(window, 'float64', window.load('float64', this.firstLevel));
      const runs = [first, ...this.upper.map(({ values }) => values)];
      const valuesAt = (ranks: Float64Array, values: Float64Array) => {
        findRanks(runs, ranks, values);
      };
      writeCutsAtOnce(cuts, count, valuesAt, out, at);
    });
  }

  #append(window: Window, added: Float64Array): void {
    const { length, shared } = this;
    if (length + added.length < shared.firstCapacity) {
      this.makeRoom(added.length);
      this.array.set(added, this.start + length);
      this.length += added.length;
      return;
    }
    const all = window.reserve('float64', length + added.length);
    all.set(this.firstLevel);
    all.set(added, length);
    this.length = 0;
    this.moveTo(shared.firstCapacity);
    this.#append(window, this.#halveFirst(window, sortValues(window, 'float64', all)));
  }

  #halveFirst(window: Window, run: Float64Array): Float64Array {
    const unpaired = this.#promote(window, 0, run, this.parity);
    this.parity = 1 - this.parity;
    return unpaired;
  }

  /**
   * Moves every other value of a sorted run up from level `height`, and overwrites the run to save
   * allocating. Returns the value that has no partner, if any.
   */
  #promote(window: Window, height: number, run: Float64Array, parity: number): Float64Array {
    const unpaired = run.length % 2 === 0 ? NO_VALUES : copyOfRun(run.subarray(-1));
    this.#insert(height + 1, halve(window, run, parity));
    return unpaired;
  }

  /** May overwrite `run`, and does not keep it. */
  #insert(height: number, run: Float64Array): void {
    // Neighbouring levels start on opposite halves, so their first errors cancel too.
    const level = this.upper.at(height - 1) ?? { values: NO_VALUES, parity: height % 2 };
    const renewed = withWindow((window) => {
      const { values: held, parity } = level;
      const all = held.length > 0 ? mergeForNow(window, held, run) : run;
      if (all.length < capacityOf(height, this.shared.epsilon))
        return { values: copyOfRun(all), parity };
      return { values: this.#promote(window, height, all, parity), parity: 1 - parity };
    });
    const upper = this.upper.slice();
    upper[height - 1] = renewed;
    this.upper = upper;
  }
}

/** One value of each pair. It may overwrite `run`, and lasts for the window's scope. */
function halve(window: Window, run: Float64Array, parity: number): Float64Array {
  if (run.length <= BLOCK_ELEMENTS)
    return keepEveryOther(window, window.include('float64', run), parity);
  for (let start = 0; start < run.length; start += BLOCK_ELEMENTS) {
    window.scope(() => {
      run.set(halve(window, run.subarray(start, start + BLOCK_ELEMENTS), parity), start / 2);
    });
  }
  return run.subarray(0, run.length >> 1);
}

function copyOfRun(run: Float64Array): Float64Array {
  const copy = allocate('float64', run.length);
  copy.set(run);
  return copy;
}

/** Writes, for each of the rising `ranks`, the least value with more weight at or below it. */
function findRanks(runs: Float64Array[], ranks: Float64Array, out: Float64Array): void {
  const used = runs.map(() => 0);
  const weights = runs.map((_, height) => 2 ** height);
  let weight = 0;
  let value = NaN;
  for (let i = 0; i < ranks.length; i++) {
    while (weight <= ranks[i]) {
      const height = heightOfLeast(runs, used);
      value = runs[height][used[height]++];
      weight += weights[height];
    }
    out[i] = value;
  }
}

function heightOfLeast(runs: Float64Array[], used: number[]): number {
  let least = -1;
  for (let height = 0; height < runs.length; height++) {
    if (used[height] === runs[height].length) continue;
    if (least < 0 || runs[height][used[height]] < runs[least][used[least]]) least = height;
  }
  return least;
}
