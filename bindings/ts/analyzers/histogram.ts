import { copyBlock } from '../blocks/copy.js';
import { blockOf } from '../blocks/block.js';
import { checkSuitsRule, readBucketRule } from '../boundaries/rule.js';
import type { Boundaries, BucketOptions, BucketRule } from '../boundaries/rule.js';
import { forEachBucketBox } from '../boundaries/boxes.js';
import type { Box } from '../boundaries/boxes.js';
import { PreparedBoundaries } from '../boundaries/prepared.js';
import { operation } from '../input/operation.js';
import { checkShapeLimits, product } from '../core/shape.js';
import { copyRange, zeros } from '../core/storage.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { Batch, Tensor } from '../core/types.js';
import { withWindow } from '../kernels/window.js';
import type { ParsedBatch } from '../input/batch.js';
import { readOptions } from '../input/options.js';
import type { Fields } from '../input/options.js';
import type { Reader } from '../input/reader.js';
import { addOuterIds } from '../kernels/ids.js';
import { DatasetAnalyzer, readReduce } from './analyzer.js';
import type { Analyzer, ReduceOptions, Statistic } from './analyzer.js';
import { place } from './placement.js';
import { saveRule } from './saved-rule.js';
import { loadNumbers, saveNumbers, sumOfCounts } from './state.js';
import { addInto, grown, tally } from '../groups/tally.js';

/** `counts` has a last dimension of one more than the boundaries. NaN is `missing`. */
export interface Histogram<Missing = number> {
  counts: Tensor<'float64'>;
  missing: Missing;
}

export type HistogramOf<Reduce extends boolean> = Reduce extends true
  ? Histogram
  : Histogram<Tensor<'float64'>>;

export type HistogramOptions<Reduce extends boolean> = ReduceOptions<Reduce> & BucketOptions;

export class HistogramStatistic implements Statistic {
  readonly kind = 'histogram';
  readonly #rule: BucketRule;
  readonly #prepared: PreparedBoundaries;
  /** The counters of a position: its buckets, then one for NaN. */
  readonly #width: number;
  #counts: Float64Array;

  constructor(rule: BucketRule) {
    this.#rule = rule;
    this.#prepared = new PreparedBoundaries(rule, 'separate');
    this.#width = rule.length + 2;
    this.#counts = new Float64Array(this.#width);
  }

  get settings(): Fields {
    return saveRule(this.#rule);
  }

  add(batch: ParsedBatch, positions: number): void {
    const values = checkSuitsRule(batch, this.#rule);
    const counts = this.#countsFor(positions);
    const { places } = place(batch, positions);
    const columns = Math.max(places ? 1 : positions, product(this.#rule.positions));

    withWindow((window) => {
      const outer = window.reserve('int32', Math.min(values.data.length, BLOCK_ELEMENTS));
      tally(counts, values.data.length, (count) => {
        forEachBucketBox(this.#prepared, values, columns, undefined, (buckets, box) => {
          const size = product(box.shape);
          if (positions > 1) {
            writePositions(outer, box, places);
            addOuterIds(buckets, size, outer, this.#width);
          }
          count(buckets, size);
        });
      });
    });
    this.#counts = counts;
  }

  merge(other: this, positions: number, otherPositions: number): void {
    this.#counts = this.#countsFor(positions);
    addInto(this.#counts, other.#counts, otherPositions * this.#width);
  }

  result(shape?: number[]): HistogramOf<boolean> {
    const buckets = this.#width - 1;
    const counts = zeros('float64', [...(shape ?? []), buckets]);
    const missing = zeros('float64', shape ?? []);
    const matrix = [missing.data.length, buckets];
    const all = blockOf({ dtype: 'float64', shape: [matrix[0], this.#width], data: this.#counts });
    copyBlock(blockOf({ ...counts, shape: matrix }), all, matrix);
    for (let i = 0; i < matrix[0]; i++) missing.data[i] = this.#counts[i * this.#width + buckets];
    return shape ? { counts, missing } : { counts, missing: missing.data[0] };
  }

  save(positions: number): Fields {
    return { counts: saveNumbers(this.#counts, positions * this.#width) };
  }

  load(state: Fields, positions: number): number {
    this.#counts = loadNumbers(state.counts, 'state.counts', positions * this.#width);
    return sumOfCounts(this.#counts, 'state.counts');
  }

  #countsFor(positions: number): Float64Array {
    checkShapeLimits('the table of counts', [positions, this.#width]);
    return grown(this.#counts, positions * this.#width);
  }
}

/** A dense box's positions are its columns, which stay the same from its first row down. */
function writePositions(out: Int32Array, { origin, shape }: Box, places?: Int32Array): void {
  const [[row, column], [rows, columns]] = [origin, shape];
  if (places) {
    copyRange(out, 0, places, row, rows);
  } else if (row === 0) {
    for (let i = 0; i < rows * columns; i++) out[i] = column + (i % columns);
  }
}

function readHistogram(
  reader: Reader,
  boundaries: unknown,
  options: unknown,
): [HistogramStatistic, boolean] {
  const given = readOptions(options, ['reduceInstanceDims', 'closed', 'compat']);
  return [new HistogramStatistic(readBucketRule(reader, boundaries, given)), readReduce(given)];
}

/**
 * Counts the values of one batch in each bucket that `bucketize` would give them.
 *
 * @example
 * ```js
 * const { counts, missing } = histogram([-1, 0, 5, 20, NaN], [0, 10]);
 * toArray(counts); // => [1, 2, 1]
 * missing; // => 1
 * ```
 */
export function histogram<Reduce extends boolean = true>(
  x: Batch,
  boundaries: Boundaries,
  options?: HistogramOptions<Reduce>,
): HistogramOf<Reduce> {
  return operation(
    'histogram',
    (reader) =>
      DatasetAnalyzer.once(
        reader,
        ...readHistogram(reader, boundaries, options),
        x,
      ) as HistogramOf<Reduce>,
  );
}

/**
 * `histogram` over a dataset, batch by batch.
 *
 * @example
 * ```js
 * const analyzer = histogramAnalyzer([0, 10]).update([-1, 5]).update([7]);
 * toArray(analyzer.result().counts); // => [1, 2, 0]
 * ```
 */
export function histogramAnalyzer<Reduce extends boolean = true>(
  boundaries: Boundaries,
  options?: HistogramOptions<Reduce>,
): Analyzer<HistogramOf<Reduce>> {
  return operation(
    'histogramAnalyzer',
    (reader) => new DatasetAnalyzer(...readHistogram(reader, boundaries, options)),
  );
}
