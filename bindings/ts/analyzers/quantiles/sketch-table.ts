// The sketches of an analyzer: one for each position that has had a value.
import type { RealDType, TypedData } from '../../core/dtypes.js';
import { allocate } from '../../core/storage.js';
import { Shared, Sketch } from './sketch.js';
import type { Level } from './sketch.js';

const NO_SLOTS = /* @__PURE__ */ new Int32Array(0);

class Entry extends Sketch {
  /** The step that last took it up, and the length of level 0 then. */
  step = 0;
  lengthAtStep = 0;
  /** The length of level 0 before the last change that took it up. */
  lengthBefore = 0;

  constructor(
    shared: Shared,
    readonly position: number,
  ) {
    super(shared);
  }
}

type Snapshot = Pick<Sketch, 'array' | 'start' | 'size' | 'parity' | 'upper'>;

/**
 * Sketches allocate as they go, so a change can fail halfway. To undo an append takes only the old
 * length, and the few sketches that do more leave a snapshot.
 */
export class SketchTable {
  readonly #shared: Shared;
  readonly #entries: Entry[] = [];
  /** For each position, one more than the index of its entry, or 0. */
  #slots: Int32Array = NO_SLOTS;
  #step = 0;
  #firstStep = 0;
  #snapshots: Map<Entry, Snapshot> | undefined;

  constructor(epsilon: number) {
    this.#shared = new Shared(epsilon);
  }

  /** In the order in which they were made. */
  get entries(): readonly (Sketch & { position: number })[] {
    return this.#entries;
  }

  has(position: number): boolean {
    return this.#slots[position] > 0;
  }

  /** Whether this many more values would leave level 0 of a position short of full. */
  hasRoom(position: number, count: number): boolean {
    const length = this.has(position) ? this.#entries[this.#slots[position] - 1].length : 0;
    return length + count < this.#shared.firstCapacity;
  }

  /** Runs `body`, which may call the methods below, and undoes all of it if it throws. */
  change<Result>(positions: number, body: () => Result): Result {
    if (this.#slots.length < positions) {
      const slots = allocate('int32', positions);
      slots.set(this.#slots);
      this.#slots = slots;
    }
    const count = this.#entries.length;
    this.#firstStep = ++this.#step;
    try {
      const result = body();
      this.#snapshots?.forEach((snapshot, entry) => {
        if (snapshot.array !== entry.array) this.#shared.pool.recycle(snapshot);
      });
      return result;
    } catch (error) {
      this.#undo(count);
      throw error;
    } finally {
      this.#snapshots = undefined;
    }
  }

  /** Like all that add, leaves out NaN, and returns how many there were. */
  addRun(position: number, dtype: RealDType, run: TypedData): number {
    return run.length - this.#add(this.#takeUp(position), dtype, run);
  }

  /** Adds a run that lies within `values`, with no kernel unless it fills level 0. */
  addShortRun(position: number, values: Float64Array, start: number, length: number): number {
    const entry = this.#takeUp(position);
    const added =
      entry.length + length < this.#shared.firstCapacity
        ? entry.addFew(values, start, length)
        : this.#add(entry, 'float64', values.subarray(start, start + length));
    return length - added;
  }

  /**
   * Adds each value to its position, unless that is -1. A position's values count as one run: they
   * are put past its level 0 as they come, and looked at again only if they fill it or hold NaN.
   */
  scatter(values: Float64Array, positions: Int32Array): number {
    const { firstCapacity } = this.#shared;
    const unsettled = new Set<Entry>();
    this.#step++;
    for (let i = 0; i < values.length; i++) {
      const position = positions[i];
      if (position < 0) continue;
      const value = values[i];
      const entry = this.#takeUp(position);
      if (entry.length === entry.size) entry.makeRoom(1);
      entry.array[entry.start + entry.length++] = value;
      if (entry.length === firstCapacity || Number.isNaN(value)) unsettled.add(entry);
    }
    let missing = 0;
    for (const entry of unsettled) missing += this.#settle(entry);
    return missing;
  }

  /** Adds what another sketch holds, which may be the one at `position`. */
  merge(position: number, other: Sketch): void {
    const entry = this.#takeUp(position);
    const { length, upper } = other;
    if (upper.length === 0 && entry.length + length < this.#shared.firstCapacity) {
      entry.addFew(other.array, other.start, length);
      return;
    }
    this.#keepSnapshot(entry);
    entry.merge(other.levels);
  }

  /** Makes the sketch of a position that has none. */
  restore(position: number, [first, ...upper]: Level[]): Sketch {
    const entry = this.#takeUp(position);
    entry.addFew(first.values, 0, first.values.length);
    entry.parity = first.parity;
    if (upper.length > 0) entry.upper = upper;
    return entry;
  }

  /** Takes back what this step appended, and adds it as a run. Returns the number of NaNs. */
  #settle(entry: Entry): number {
    const { firstCapacity } = this.#shared;
    const { array, start, length, lengthAtStep } = entry;
    const count = length - lengthAtStep;
    entry.length = lengthAtStep;
    if (length < firstCapacity) return count - entry.addFew(array, start + lengthAtStep, count);
    if (entry.size > firstCapacity) entry.moveTo(firstCapacity);
    return (
      count - this.#add(entry, 'float64', array.subarray(start + lengthAtStep, start + length))
    );
  }

  #add(entry: Entry, dtype: RealDType, run: TypedData): number {
    if (entry.length + run.length >= this.#shared.firstCapacity) this.#keepSnapshot(entry);
    return entry.add(dtype, run);
  }

  #takeUp(position: number): Entry {
    const slot = this.#slots[position];
    const entry = slot > 0 ? this.#entries[slot - 1] : this.#create(position);
    if (entry.step !== this.#step) {
      if (entry.step < this.#firstStep) entry.lengthBefore = entry.length;
      entry.step = this.#step;
      entry.lengthAtStep = entry.length;
    }
    return entry;
  }

  #create(position: number): Entry {
    const entry = new Entry(this.#shared, position);
    this.#slots[position] = this.#entries.push(entry);
    return entry;
  }

  #keepSnapshot(entry: Entry): void {
    this.#snapshots ??= new Map();
    if (this.#snapshots.has(entry)) return;
    const { array, start, size, parity, upper } = entry;
    this.#snapshots.set(entry, { array, start, size, parity, upper });
  }

  #undo(count: number): void {
    for (const { position } of this.#entries.splice(count)) this.#slots[position] = 0;
    this.#snapshots?.forEach((snapshot, entry) => Object.assign(entry, snapshot));
    for (const entry of this.#entries) {
      if (entry.step >= this.#firstStep) entry.length = entry.lengthBefore;
    }
  }
}
