// What all analyzers share: reading batches, tracking positions, and checking merges.
import { checkLimit, MAX_RANK } from '../core/limits.js';
import { operation } from '../input/operation.js';
import { refuse, reject } from '../core/refusal.js';
import { product } from '../core/shape.js';
import type { Batch } from '../core/types.js';
import { readBatch } from '../input/batch.js';
import type { ParsedBatch } from '../input/batch.js';
import { readChoice, readOptionalChoice } from '../input/options.js';
import type { Fields } from '../input/options.js';
import { readWholeNumbers } from '../input/sizes.js';
import type { Reader } from '../input/reader.js';
import { checkPositions, combine, instanceOf } from './placement.js';
import type { Instance } from './placement.js';
import { loadCount, seal } from './state.js';
import type { AnalyzerKind, AnalyzerState } from './state.js';

/** Takes a dataset batch by batch. Its state is ordinary JavaScript memory: nothing to dispose. */
export interface Analyzer<Result = unknown> {
  /** Adds a dense, sparse or ragged batch. Batches may differ in dtype. */
  update(batch: Batch): this;
  /** Adds all that another analyzer of the same kind and settings has seen. */
  merge(other: Analyzer<Result>): this;
  /** The result so far. */
  result(): Result;
  /** The whole state, for `analyzerFromJSON`. */
  toJSON(): AnalyzerState;
}

export interface ReduceOptions<Reduce extends boolean = boolean> {
  /** With `false`, only dimension 0 is reduced, and the result is per position. */
  reduceInstanceDims?: Reduce;
}

/**
 * The part that differs by kind. `positions` is 1 for a whole dataset, and never falls once there
 * is data. A method that throws has changed nothing that shows.
 */
export interface Statistic {
  readonly kind: AnalyzerKind;
  /** JSON data. Merged analyzers must agree on it. */
  readonly settings: Fields;
  add(batch: ParsedBatch, positions: number): void;
  merge(other: this, positions: number, otherPositions: number): void;
  /** `shape` is the instance shape, or absent for a whole dataset. */
  result(shape?: number[]): unknown;
  save(positions: number): Fields;
  /** Returns the number of values that the saved fields account for. */
  load(state: Fields, positions: number): number;
}

export function readReduce({ reduceInstanceDims }: { reduceInstanceDims?: unknown }): boolean {
  return readOptionalChoice(reduceInstanceDims, 'reduceInstanceDims', [true, false]);
}

export class DatasetAnalyzer<Result> implements Analyzer<Result> {
  readonly #statistic: Statistic;
  readonly #reduces: boolean;
  #instance: Instance | undefined;
  #size = 0;

  /** `saved` is unsealed state to continue from. */
  constructor(statistic: Statistic, reduces: boolean, saved?: Fields) {
    this.#statistic = statistic;
    this.#reduces = reduces;
    if (!saved) return;

    this.#instance = reduces ? undefined : loadInstance(saved);
    this.#size = loadCount(saved.size, 'state.size');
    const accounted = statistic.load(saved, positionsOf(this.#instance));
    if (accounted !== this.#size)
      reject('state.size', this.#size, `${accounted}, the sum of counts`);
    if (!reduces && !this.#instance && this.#size > 0) reject('state.shape', null, 'a shape');
  }

  /** The one-shot functions: a new analyzer's result for one batch. */
  static once(reader: Reader, statistic: Statistic, reduces: boolean, x: unknown): unknown {
    const analyzer = new DatasetAnalyzer(statistic, reduces);
    analyzer.#add(reader, x, 'x');
    return analyzer.#result();
  }

  update(batch: Batch): this {
    this.#run('update', (reader) => {
      this.#add(reader, batch, 'batch');
    });
    return this;
  }

  merge(other: Analyzer<Result>): this {
    this.#run('merge', () => {
      this.#merge(other);
    });
    return this;
  }

  result(): Result {
    return this.#run('result', () => this.#result() as Result);
  }

  toJSON(): AnalyzerState {
    return this.#run('toJSON', () =>
      seal(this.#statistic.kind, {
        ...this.#settings(),
        shape: this.#instance?.shape.slice() ?? null,
        ragged: this.#instance?.ragged ?? false,
        size: this.#size,
        ...this.#statistic.save(positionsOf(this.#instance)),
      }),
    );
  }

  #run<Value>(method: string, body: (reader: Reader) => Value): Value {
    return operation(`${this.#statistic.kind}Analyzer.${method}`, body);
  }

  #settings(): Fields {
    return { reduceInstanceDims: this.#reduces, ...this.#statistic.settings };
  }

  #result(): unknown {
    return this.#statistic.result(this.#reduces ? undefined : [...(this.#instance?.shape ?? [])]);
  }

  /** Commits the new instance and size only once `change` has succeeded. */
  #grow(added: Instance | undefined, size: number, name: string, change: (all: number) => void) {
    const instance = added ? combine(this.#instance, added, name) : this.#instance;
    checkLimit('the number of values', this.#size + size, Number.MAX_SAFE_INTEGER);
    change(positionsOf(instance));
    this.#instance = instance;
    this.#size += size;
  }

  #add(reader: Reader, value: unknown, name: string): void {
    const batch = readBatch(reader, value, name);
    reader.finish();
    const instance = this.#reduces ? undefined : instanceOf(batch);
    this.#grow(instance, product(batch.values.shape), batch.name, (positions) => {
      this.#statistic.add(batch, positions);
    });
  }

  #merge(other: unknown): void {
    const { kind } = this.#statistic;
    if (typeof other !== 'object' || other === null || !(#statistic in other)) {
      reject('other', other, `a ${kind} analyzer (analyzerFromJSON reads saved state)`);
    }
    if (other.#statistic.kind !== kind) reject('the kind of other', other.#statistic.kind, kind);
    const theirs = other.#settings();
    for (const [name, own] of Object.entries(this.#settings())) {
      if (JSON.stringify(own) === JSON.stringify(theirs[name])) continue;
      if (typeof own === 'object' && own) refuse(`other has other ${name}, expected the same`);
      reject(`${name} of other`, theirs[name], JSON.stringify(own));
    }
    this.#grow(other.#instance, other.#size, 'other', (positions) => {
      if (other.#size === 0 && !other.#instance) return;
      this.#statistic.merge(other.#statistic, positions, positionsOf(other.#instance));
    });
  }
}

function positionsOf(instance: Instance | undefined): number {
  return instance ? product(instance.shape) : 1;
}

function loadInstance(saved: Fields): Instance | undefined {
  if (saved.shape === null) return undefined;
  const shape = readWholeNumbers(saved.shape, 'state.shape', 0);
  checkLimit('the length of state.shape', shape.length, MAX_RANK - 1);
  checkPositions(shape);
  const ragged = readChoice(saved.ragged, 'state.ragged', shape.length ? [false, true] : [false]);
  return { shape, ragged };
}
