import { checkLimit, MAX_SKETCHES } from '../../core/limits.js';
import { operation } from '../../input/operation.js';
import { reject } from '../../core/refusal.js';
import { product } from '../../core/shape.js';
import { allocate, copyRange, zeros } from '../../core/storage.js';
import type { Batch, RealTensor, Tensor, TensorLike } from '../../core/types.js';
import { readBatch } from '../../input/batch.js';
import type { ParsedBatch } from '../../input/batch.js';
import { readOptions } from '../../input/options.js';
import type { Fields } from '../../input/options.js';
import { readPartCount } from '../../input/sizes.js';
import { rowSplitsOf } from '../../groups/plan.js';
import { DatasetAnalyzer, readReduce } from '../analyzer.js';
import type { Analyzer, ReduceOptions, Statistic } from '../analyzer.js';
import { countByPosition, instanceOf, placeNumbers } from '../placement.js';
import type { Placed } from '../placement.js';
import { forEachRun } from '../runs.js';
import { loadSketch, saveSketch } from './saved-sketch.js';
import { select } from './select.js';
import { Sketch } from './sketch.js';
import { loadCount, loadList } from '../state.js';

export interface QuantilesAnalyzerOptions extends ReduceOptions {
  /** Each boundary's rank is within `epsilon * n` of the true one. From 1e-5 to 0.5; 0.01 by default. */
  epsilon?: number;
}

/** `floor(k * count / numBuckets)` for each boundary k, without a product past 2^53. */
function boundaryRanks(count: number, numBuckets: number): Float64Array {
  const remainder = count % numBuckets;
  const quotient = (count - remainder) / numBuckets;
  const ranks = new Float64Array(numBuckets - 1);
  for (let k = 1; k < numBuckets; k++) {
    ranks[k - 1] = k * quotient + Math.floor((k * remainder) / numBuckets);
  }
  return ranks;
}

/** All NaN, and a function that gives a position's part of it. */
function unknownBoundaries(shape: number[], numBuckets: number) {
  const length = numBuckets - 1;
  const result = zeros('float64', [...shape, length]);
  result.data.fill(NaN);
  const listAt = (position: number) =>
    result.data.subarray(position * length, (position + 1) * length);
  return { result, listAt };
}

function checkSketchCount(count: number): void {
  checkLimit('the number of positions with values', count, MAX_SKETCHES);
}

export class QuantilesStatistic implements Statistic {
  readonly kind = 'quantiles';
  readonly settings: { numBuckets: number; epsilon: number };
  /** Only for the positions that have had a value. */
  readonly #sketches = new Map<number, Sketch>();
  #missing = 0;

  constructor(numBuckets: unknown, epsilon: unknown) {
    const buckets = readPartCount(numBuckets, 'numBuckets', 2);
    if (typeof epsilon !== 'number' || !(epsilon >= 1e-5 && epsilon <= 0.5)) {
      reject('epsilon', epsilon, '0.00001 to 0.5');
    }
    this.settings = { numBuckets: buckets, epsilon };
  }

  add(batch: ParsedBatch, positions: number): void {
    const placed = placeNumbers(batch, positions);
    if (Math.min(positions, this.#sketches.size + placed.values.data.length) > MAX_SKETCHES) {
      const counts = allocate('float64', positions);
      countByPosition(counts, placed);
      for (const position of this.#sketches.keys()) counts[position]++;
      checkSketchCount(counts.reduce((used, count) => used + Math.sign(count), 0));
    }
    let missing = 0;
    this.#change((sketchAt) => {
      forEachRun(placed, (position, run) => {
        missing += run.length - sketchAt(position).add(placed.values.dtype, run);
      });
    });
    this.#missing += missing;
  }

  merge(other: this): void {
    const added = [...other.#sketches.keys()].filter((position) => !this.#sketches.has(position));
    checkSketchCount(this.#sketches.size + added.length);
    this.#change((sketchAt) => {
      for (const [position, sketch] of other.#sketches) sketchAt(position).merge(sketch);
    });
    this.#missing += other.#missing;
  }

  result(shape: number[] = []): Tensor<'float64'> {
    const { numBuckets } = this.settings;
    const { result, listAt } = unknownBoundaries(shape, numBuckets);
    for (const [position, sketch] of this.#sketches) {
      const { count } = sketch;
      if (count > 0) sketch.valuesAt(boundaryRanks(count, numBuckets), listAt(position));
    }
    return result;
  }

  save(): Fields {
    const entries = [...this.#sketches].sort(([a], [b]) => a - b);
    return {
      missing: this.#missing,
      positions: entries.map(([position]) => position),
      sketches: entries.map(([, sketch]) => saveSketch(sketch)),
    };
  }

  load(state: Fields, positionCount: number): number {
    const positions = loadList(state.positions, 'state.positions');
    checkSketchCount(positions.length);
    let total = (this.#missing = loadCount(state.missing, 'state.missing'));
    loadList(state.sketches, 'state.sketches').forEach((saved, index) => {
      const position = loadCount(positions[index], `state.positions[${index}]`);
      if (position >= positionCount || this.#sketches.has(position)) {
        reject(`state.positions[${index}]`, position, `a new position below ${positionCount}`);
      }
      const sketch = loadSketch(saved, `state.sketches[${index}]`, this.settings.epsilon);
      this.#sketches.set(position, sketch);
      total += sketch.count;
    });
    return total;
  }

  /** Sketches allocate as they go, so `change` works on copies that are kept only if it succeeds. */
  #change(change: (sketchAt: (position: number) => Sketch) => void): void {
    const changed = new Map<number, Sketch>();
    change((position) => {
      const sketch =
        changed.get(position) ??
        this.#sketches.get(position)?.successor() ??
        new Sketch(this.settings.epsilon);
      changed.set(position, sketch);
      return sketch;
    });
    for (const [position, sketch] of changed) this.#sketches.set(position, sketch);
  }
}

/** All values in order of position, and where each position's start. */
function groupByPosition(placed: Placed<RealTensor>) {
  const { values, positions } = placed;
  if (positions === 1) return { data: values.data, starts: [0, values.data.length] };
  const counts = allocate('float64', positions);
  countByPosition(counts, placed);
  const starts = rowSplitsOf(counts);
  const cursors = starts.slice();
  const data = allocate(values.dtype, values.data.length);
  forEachRun(placed, (position, run) => {
    copyRange(data, cursors[position], run, 0, run.length);
    cursors[position] += run.length;
  });
  return { data, starts };
}

/**
 * The exact boundaries that cut one batch into equally full buckets, ready for `bucketize`.
 * Boundary k is `sorted[floor(k * n / numBuckets)]`, a value of the data. NaN is skipped.
 *
 * @example
 * ```js
 * toArray(quantiles([8, 1, 7, 2, 6, 3, 5, 4], 4)); // => [3, 5, 7]
 * ```
 */
export function quantiles(
  x: Batch,
  numBuckets: TensorLike,
  options?: ReduceOptions,
): Tensor<'float64'> {
  return operation('quantiles', (reader) => {
    const reduces = readReduce(readOptions(options, ['reduceInstanceDims']));
    const buckets = readPartCount(numBuckets, 'numBuckets', 2);
    const batch = readBatch(reader, x, 'x');
    reader.finish();
    const shape = reduces ? [] : instanceOf(batch).shape;
    const placed = placeNumbers(batch, product(shape));

    const { result, listAt } = unknownBoundaries(shape, buckets);
    const { data, starts } = groupByPosition(placed);
    for (let position = 0; position < placed.positions; position++) {
      if (starts[position] === starts[position + 1]) continue;
      const run = data.subarray(starts[position], starts[position + 1]);
      select(placed.values.dtype, run, (count) => boundaryRanks(count, buckets), listAt(position));
    }
    return result;
  });
}

/**
 * `quantiles` over a dataset of any size, in a small, mergeable sketch. It is exact up to 1,000
 * values a position. Past that, each boundary's rank is within `epsilon * n`.
 *
 * @example
 * ```js
 * const analyzer = quantilesAnalyzer(2).update([5, 1]).update([3]);
 * toArray(analyzer.result()); // => [3]
 * ```
 */
export function quantilesAnalyzer(
  numBuckets: TensorLike,
  options?: QuantilesAnalyzerOptions,
): Analyzer<Tensor<'float64'>> {
  return operation('quantilesAnalyzer', () => {
    const { epsilon = 0.01, ...given } = readOptions(options, ['reduceInstanceDims', 'epsilon']);
    return new DatasetAnalyzer(new QuantilesStatistic(numBuckets, epsilon), readReduce(given));
  });
}
