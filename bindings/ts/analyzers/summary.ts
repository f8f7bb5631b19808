import { operation } from '../input/operation.js';
import { refuse } from '../core/refusal.js';
import { product } from '../core/shape.js';
import { copyRange, zeros } from '../core/storage.js';
import { stream } from '../kernels/stream.js';
import type { Batch, RealTensor, Tensor } from '../core/types.js';
import { withWindow } from '../kernels/window.js';
import type { ParsedBatch } from '../input/batch.js';
import { readOptions } from '../input/options.js';
import type { Fields } from '../input/options.js';
import {
  addRunsToMoments,
  finishMoments,
  mergeMoments,
  momentsLayout,
} from '../kernels/statistics.js';
import { DatasetAnalyzer, readReduce } from './analyzer.js';
import type { Analyzer, ReduceOptions, Statistic } from './analyzer.js';
import { placeNumbers } from './placement.js';
import { forEachRuns } from './runs.js';
import type { Runs } from './runs.js';
import { loadNumbers, saveNumbers, sumOfCounts } from './state.js';
import { grown } from '../groups/tally.js';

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

const REPORTED = ['count', 'missing', 'min', 'max', 'sum', 'mean', 'variance'] as const;
const POSITIONS_PER_BLOCK = 2048;

export class SummaryStatistic implements Statistic {
  readonly kind = 'summary';
  readonly settings = {};
  readonly #layout = momentsLayout();
  #moments: Float64Array = new Float64Array(this.#layout.width);

  add(batch: ParsedBatch, positions: number): void {
    const { width } = this.#layout;
    const placed = placeNumbers(batch, positions);
    this.#moments = grown(this.#moments, positions * width);
    forEachRuns(placed, (runs) => {
      addRuns(this.#moments, placed.values.dtype, runs);
    });
  }

  merge(other: this, positions: number, otherPositions: number): void {
    const { width } = this.#layout;
    const moments = (this.#moments = grown(this.#moments, positions * width));
    withWindow((window) => {
      const theirs = window.reserve('float64', POSITIONS_PER_BLOCK * width);
      const own = window.reserve('float64', theirs.length);
      stream(other.#moments.subarray(0, otherPositions * width), theirs, (length, start) => {
        copyRange(own, 0, moments, start, length);
        mergeMoments(own, theirs, length / width);
        copyRange(moments, start, own, 0, length);
      });
    });
  }

  result(shape?: number[]): SummaryOf<boolean> {
    const { width, slots } = this.#layout;
    const columns = REPORTED.map(() => zeros('float64', shape?.slice() ?? []));
    withWindow((window) => {
      const block = window.reserve('float64', POSITIONS_PER_BLOCK * width);
      stream(this.#moments.subarray(0, product(shape ?? []) * width), block, (length, start) => {
        finishMoments(block, length / width);
        columns.forEach(({ data }, column) => {
          let position = start / width;
          for (let at = slots[REPORTED[column]]; at < length; at += width) {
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
    const { width, slots } = this.#layout;
    const column = new Float64Array(positions);
    const entries = Object.entries(slots).map(([field, offset]) => {
      for (let i = 0; i < positions; i++) column[i] = this.#moments[i * width + offset];
      return [field, saveNumbers(column, positions)] as const;
    });
    return Object.fromEntries(entries);
  }

  load(state: Fields, positions: number): number {
    const { width, slots } = this.#layout;
    const columns = Object.keys(slots).map((field) =>
      loadNumbers(state[field], `state.${field}`, positions),
    );
    this.#moments = grown(this.#moments, positions * width);
    Object.values(slots).forEach((offset, field) => {
      for (let i = 0; i < positions; i++) this.#moments[i * width + offset] = columns[field][i];
    });
    const [count, missing, min, max] = columns;
    const broken = count.findIndex((present, i) => present > 0 && !(min[i] <= max[i]));
    if (broken >= 0) refuse(`state.min[${broken}] is ${min[broken]}, expected at most state.max`);
    return sumOfCounts(count, 'state.count') + sumOfCounts(missing, 'state.missing');
  }
}

function addRuns(moments: Float64Array, dtype: RealTensor['dtype'], runs: Runs): void {
  const { data, lengths, positions } = runs;
  const { width } = momentsLayout();
  withWindow((window) => {
    const gathered = window.reserve('float64', positions.length * width);
    for (let run = 0, at = 0; run < positions.length; run++) {
      const start = positions[run] * width;
      for (let field = 0; field < width; field++) gathered[at++] = moments[start + field];
    }
    addRunsToMoments(
      gathered,
      dtype,
      window.include(dtype, data),
      window.include('int32', lengths),
    );
    for (let run = 0, at = 0; run < positions.length; run++) {
      const start = positions[run] * width;
      for (let field = 0; field < width; field++) moments[start + field] = gathered[at++];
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
  return operation('summary', (reader) => {
    const reduces = readReduce(readOptions(options, ['reduceInstanceDims']));
    return DatasetAnalyzer.once(reader, new SummaryStatistic(), reduces, x) as SummaryOf<Reduce>;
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
