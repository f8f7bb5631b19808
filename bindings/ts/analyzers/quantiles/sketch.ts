// A deterministic, mergeable quantile sketch: the hierarchy of halving buffers of Munro and
// Paterson, and of Manku, Rajagopalan and Lindsay. docs/accuracy.md proves its bound.
import { blockOf, copyInWindow } from '../../blocks/block.js';
import type { RealDType } from '../../core/dtypes.js';
import { allocate, copyOf, copyRange, vector } from '../../core/storage.js';
import { stream } from '../../kernels/stream.js';
import { BLOCK_ELEMENTS, SORTED_KEYS } from '../../core/tuning.js';
import { withWindow } from '../../kernels/window.js';
import { mergeLeast } from '../../kernels/quantiles.js';
import { loadKeys, valuesOfKeys } from './keys.js';
import type { Numbers } from './keys.js';
import { grown } from '../../groups/tally.js';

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
const EMPTY: Level = { values: new Float64Array(0), parity: 0 };

/** Halving level h costs a rank error of at most n / capacity in all, and these add up to epsilon n. */
export function capacityOf(height: number, epsilon: number): number {
  const capacity = Math.ceil((HARMONIC_SUM * (height + 1)) / epsilon);
  return height === 0 ? Math.max(capacity, LEAST_FIRST_CAPACITY) : capacity;
}

export class Sketch {
  /** Level 0 is the start of this. Copies share it, and only the newest appends. */
  #buffer: Float64Array;

  constructor(
    readonly epsilon: number,
    readonly levels: Level[] = [EMPTY],
    buffer = levels[0].values,
  ) {
    this.#buffer = buffer;
  }

  get count(): number {
    return this.levels.reduce((sum, { values }, height) => sum + values.length * 2 ** height, 0);
  }

  /** A cheap copy to change, so that a failure leaves this one as it was. */
  successor(): Sketch {
    return new Sketch(this.epsilon, this.levels.slice(), this.#buffer);
  }

  /** Leaves out NaN, and returns the number of other values. */
  add(dtype: RealDType, data: Numbers): number {
    let added = 0;
    const capacity = capacityOf(0, this.epsilon);
    for (let start = 0; start < data.length; start += SORTED_KEYS) {
      withWindow((window) => {
        const keys = loadKeys(window, dtype, data.subarray(start, start + SORTED_KEYS));
        added += keys.length;
        const fillsLevel = keys.length >= capacity;
        const values = valuesOfKeys(window, dtype, keys, fillsLevel);
        this.#append(fillsLevel ? this.#halve(0, values) : values);
      });
      const { values, parity } = this.levels[0];
      if (values.length < capacity) continue;
      withWindow((window) => {
        const sorted = valuesOfKeys(window, 'float64', loadKeys(window, 'float64', values), true);
        this.#buffer = allocate('float64', values.length);
        this.levels[0] = { values: EMPTY.values, parity };
        this.#append(this.#halve(0, sorted));
      });
    }
    return added;
  }

  merge(other: Sketch): void {
    other.levels.forEach(({ values }, height) => {
      if (height === 0) this.add('float64', values);
      else this.#insert(height, copyOfRun(values));
    });
  }

  /** Writes, for each of the rising `ranks`, the least value with more weight at or below it. */
  valuesAt(ranks: Float64Array, out: Float64Array): void {
    withWindow((window) => {
      const runs = this.levels.map(({ values }) => values);
      runs[0] = valuesOfKeys(window, 'float64', loadKeys(window, 'float64', runs[0]), true);
      const used = runs.map(() => 0);
      let weight = 0;
      let value = NaN;
      for (let i = 0; i < ranks.length; i++) {
        while (weight <= ranks[i]) {
          const height = heightOfLeast(runs, used);
          value = runs[height][used[height]++];
          weight += 2 ** height;
        }
        out[i] = value;
      }
    });
  }

  #append(added: Float64Array): void {
    const { values, parity } = this.levels[0];
    const length = values.length + added.length;
    if (length > this.#buffer.length) this.#buffer = grown(this.#buffer, length + values.length);
    this.#buffer.set(added, values.length);
    this.levels[0] = { values: this.#buffer.subarray(0, length), parity };
  }

  /**
   * Promotes every other value of a sorted run, which it overwrites to save allocating. Returns
   * the value that has no partner, if any.
   */
  #halve(height: number, run: Float64Array): Float64Array {
    const { values, parity } = this.levels[height];
    const unpaired = run.length % 2 === 0 ? EMPTY.values : run.slice(-1);
    this.levels[height] = { values, parity: 1 - parity };
    this.#insert(height + 1, keepEveryOther(run, parity));
    return unpaired;
  }

  /** May overwrite `run`, and does not keep it. */
  #insert(height: number, run: Float64Array): void {
    // Neighbouring levels start on opposite halves, so their first errors cancel too.
    const { values: held } = (this.levels[height] ??= { ...EMPTY, parity: height % 2 });
    let values = held.length > 0 ? mergeSorted(held, run) : run;
    if (values.length >= capacityOf(height, this.epsilon)) values = this.#halve(height, values);
    else if (values === run) values = copyOfRun(run);
    this.levels[height] = { values, parity: this.levels[height].parity };
  }
}

/** Moves one value of each pair to the front of `run`, and returns that part. */
function keepEveryOther(run: Float64Array, parity: number): Float64Array {
  withWindow((window) => {
    const pairs = window.reserve('float64', Math.min(run.length, BLOCK_ELEMENTS));
    const kept = window.reserve('float64', pairs.length >> 1);
    const source = { dtype: 'float64', data: pairs, offset: parity, strides: [2] } as const;
    stream(run, pairs, (length, start) => {
      if (length < 2) return;
      copyInWindow(blockOf(vector('float64', kept)), source, [length >> 1]);
      copyRange(run, start / 2, kept, 0, length >> 1);
    });
  });
  return run.subarray(0, run.length >> 1);
}

function copyOfRun(run: Float64Array): Float64Array {
  return copyOf(vector('float64', run)).data;
}

function heightOfLeast(runs: Float64Array[], used: number[]): number {
  let least = -1;
  for (let height = 0; height < runs.length; height++) {
    if (used[height] === runs[height].length) continue;
    if (least < 0 || runs[height][used[height]] < runs[least][used[least]]) least = height;
  }
  return least;
}

function mergeSorted(first: Float64Array, second: Float64Array): Float64Array {
  const merged = allocate('float64', first.length + second.length);
  for (let done = 0, fromFirst = 0; done < merged.length; done += BLOCK_ELEMENTS) {
    withWindow((window) => {
      const out = window.reserve('float64', Math.min(BLOCK_ELEMENTS, merged.length - done));
      const fromSecond = done - fromFirst;
      const a = window.load('float64', first.subarray(fromFirst, fromFirst + out.length));
      const b = window.load('float64', second.subarray(fromSecond, fromSecond + out.length));
      fromFirst += mergeLeast(a, b, out);
      copyRange(merged, done, out, 0, out.length);
    });
  }
  return merged;
}
