import { operation } from '../core/operation.js';
import { refuse } from '../core/refusal.js';
import { product } from '../core/shape.js';
import { copyRange, zeros } from '../core/storage.js';
import { stream } from '../core/stream.js';
import type { Batch, RealTensor, Tensor } from '../core/types.js';
import { withWindow } from '../core/window.js';
import type { ParsedBatch } from '../input/batch.js';
import { readOptions } from '../input/options.js';
import type { Fields } from '../input/options.js';
import { DatasetAnalyzer, readReduce } from './analyzer.js';
import type { Analyzer, ReduceOptions, Statistic } from './analyzer.js';
import { placeNumbers } from './placement.js';
import { forEachRuns } from './runs.js';
import type { Runs } from './runs.js';
import { loadNumbers, saveNumbers, sumOfCounts } from './state.js';
import { grown } from './tally.js';

/** NaN is `missing`, and `count` is the rest. `variance` divides by `count`. */
export interface Summary<Value = number> {
  count: Value;
  missing: Value;
  min: Value;
  max: Value;
  sum: Value;
  mean: Value;
  variance: Value;
}

export type SummaryOf<Reduce extends boolean> = Reduce extends true
  ? Summary
  : Summary<Tensor<'float64'>>;

/** The fields of `Moments` in src/statistics.h, in order. */
const FIELDS = [
  'count',
  'missing',
  'min',
  'max',
  'sum',
  'sumLow',
  'mean',
  'meanLow',
  'variance',
] as const;
const REPORTED = ['count', 'missing', 'min', 'max', 'sum', 'mean', 'variance'] as const;
const WIDTH = FIELDS.length;
const POSITIONS_PER_BLOCK = 2048;

export class SummaryStatistic implements Statistic {
  readonly kind = 'summary';
  readonly settings = {};
  #moments: Float64Array = new Float64Array(WIDTH);

  add(batch: ParsedBatch, positions: number): void {
    const placed = placeNumbers(batch, positions);
    this.#moments = grown(this.#moments, positions * WIDTH);
    forEachRuns(placed, (runs) => {
      addRuns(this.#moments, placed.values.dtype, runs);
    });
  }

  merge(other: this, positions: number, otherPositions: number): void {
    const moments = (this.#moments = grown(this.#moments, positions * WIDTH));
    withWindow((window) => {
      const theirs = window.reserve('float64', POSITIONS_PER_BLOCK * WIDTH);
      const own = window.reserve('float64', theirs.length);
      stream(other.#moments.subarray(0, otherPositions * WIDTH), theirs, (length, start) => {
        copyRange(own, 0, moments, start, length);
        window.kernels.mergeMoments(own.byteOffset, theirs.byteOffset, length / WIDTH);
        copyRange(moments, start, own, 0, length);
      });
    });
  }

  result(shape?: number[]): SummaryOf<boolean> {
    const columns = REPORTED.map(() => zeros('float64', shape?.slice() ?? []));
    withWindow((window) => {
      const block = window.reserve('float64', POSITIONS_PER_BLOCK * WIDTH);
      stream(this.#moments.subarray(0, product(shape ?? []) * WIDTH), block, (length, start) => {
        window.kernels.finishMoments(block.byteOffset, length / WIDTH);
        columns.forEach(({ data }, column) => {
          let position = start / WIDTH;
          for (let at = FIELDS.indexOf(REPORTED[column]); at < length; at += WIDTH) {
            data[position++] = block[at];
          }
        });
      });
    });
    const entries = columns.map((column, index) => [
      REPORTED[index],
      shape ? column : column.data[0],
    ]);
    return Object.fromEntries(entries) as SummaryOf<boolean>;
  }

  save(positions: number): Fields {
    const column = new Float64Array(positions);
    const entries = FIELDS.map((field, offset) => {
      for (let i = 0; i < positions; i++) column[i] = this.#moments[i * WIDTH + offset];
      return [field, saveNumbers(column, positions)] as const;
    });
    return Object.fromEntries(entries);
  }

  load(state: Fields, positions: number): number {
    const columns = FIELDS.map((field) => loadNumbers(state[field], `state.${field}`, positions));
    this.#moments = grown(this.#moments, positions * WIDTH);
    columns.forEach((column, offset) => {
      for (let i = 0; i < positions; i++) this.#moments[i * WIDTH + offset] = column[i];
    });
    const [count, missing, min, max] = columns;
    const broken = count.findIndex((present, i) => present > 0 && !(min[i] <= max[i]));
    if (broken >= 0) refuse(`state.min[${broken}] is ${min[broken]}, expected at most state.max`);
    return sumOfCounts(count, 'state.count') + sumOfCounts(missing, 'state.missing');
  }
}

function addRuns(moments: Float64Array, dtype: RealTensor['dtype'], runs: Runs): void {
  const { data, lengths, positions } = runs;
  withWindow((window) => {
    const gathered = window.reserve('float64', positions.length * WIDTH);
    for (let run = 0, at = 0; run < positions.length; run++) {
      const start = positions[run] * WIDTH;
      for (let field = 0; field < WIDTH; field++) gathered[at++] = moments[start + field];
    }
    window.kernels.addRuns(
      gathered.byteOffset,
      positions.length,
      window.code(dtype),
      window.addressOf(dtype, data),
      data.length,
      window.addressOf('int32', lengths),
    );
    for (let run = 0, at = 0; run < positions.length; run++) {
      const start = positions[run] * WIDTH;
      for (let field = 0; field < WIDTH; field++) moments[start + field] = gathered[at++];
    }
  });
}

/**
 * The count, extremes, sum, mean and variance of one batch, in float64. NaN counts as missing.
 *
 * @example
 * ```js
 * const { count, missing, mean, variance } = summary([1, NaN, 4]);
 * [count, missing, mean, variance]; // => [2, 1, 2.5, 2.25]
 * ```
 */
export function summary<Reduce extends boolean = true>(
  x: Batch,
  options?: ReduceOptions<Reduce>,
): SummaryOf<Reduce> {
  return operation('summary', () => {
    const reduces = readReduce(readOptions(options, ['reduceInstanceDims']));
    return DatasetAnalyzer.once(new SummaryStatistic(), reduces, x) as SummaryOf<Reduce>;
  });
}

/**
 * `summary` over a dataset, batch by batch.
 *
 * @example
 * ```js
 * const columns = summaryAnalyzer({ reduceInstanceDims: false });
 * columns.update([[1, 10]]).update([[3, 30]]);
 * toArray(columns.result().mean); // => [2, 20]
 * ```
 */
export function summaryAnalyzer<Reduce extends boolean = true>(
  options?: ReduceOptions<Reduce>,
): Analyzer<SummaryOf<Reduce>> {
  return operation('summaryAnalyzer', () => {
    const reduces = readReduce(readOptions(options, ['reduceInstanceDims']));
    return new DatasetAnalyzer(new SummaryStatistic(), reduces);
  });
}
