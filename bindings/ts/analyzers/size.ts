import { convert } from '../input/convert.js';
import { operation } from '../input/operation.js';
import { product } from '../core/shape.js';
import type { Batch, Tensor } from '../core/types.js';
import type { ParsedBatch } from '../input/batch.js';
import { readOptions } from '../input/options.js';
import type { Fields } from '../input/options.js';
import { checkSparseIndices } from '../input/sparse-indices.js';
import { DatasetAnalyzer, readReduce } from './analyzer.js';
import type { Analyzer, ReduceOptions, Statistic } from './analyzer.js';
import { countByPosition, place } from './placement.js';
import { loadNumbers, saveNumbers, sumOfCounts } from './state.js';
import { addInto, grown, tally } from '../groups/tally.js';

export type Size<Reduce extends boolean> = Reduce extends true ? number : Tensor<'int64'>;

export class SizeStatistic implements Statistic {
  readonly kind = 'size';
  readonly settings = {};
  #counts: Float64Array = new Float64Array(1);

  add(batch: ParsedBatch, positions: number): void {
    const counts = grown(this.#counts, positions);
    if (batch.kind === 'sparse' && positions > 1) {
      // Counting as the indices are checked saves writing the positions down.
      tally(counts, batch.values.shape[0], (count) => {
        checkSparseIndices(batch, count);
      });
    } else {
      countByPosition(counts, place(batch, positions));
    }
    this.#counts = counts;
  }

  merge(other: this, positions: number, otherPositions: number): void {
    this.#counts = grown(this.#counts, positions);
    addInto(this.#counts, other.#counts, otherPositions);
  }

  result(shape?: number[]): Size<boolean> {
    if (!shape) return this.#counts[0];
    const data = this.#counts.subarray(0, product(shape));
    return convert({ dtype: 'float64', shape, data }, 'int64', 'counts');
  }

  save(positions: number): Fields {
    return { counts: saveNumbers(this.#counts, positions) };
  }

  load(state: Fields, positions: number): number {
    this.#counts = loadNumbers(state.counts, 'state.counts', positions);
    return sumOfCounts(this.#counts, 'state.counts');
  }
}

/**
 * Counts the stored elements of one batch, NaN included, as TensorFlow Transform's `size`.
 *
 * @example
 * ```js
 * const sparse = { indices: [[0, 0], [0, 2], [1, 0]], values: [7, 8, 9], denseShape: [2, 3] };
 * size(sparse); // => 3
 * toArray(size(sparse, { reduceInstanceDims: false })); // => [2n, 0n, 1n]
 * ```
 */
export function size<Reduce extends boolean = true>(
  x: Batch,
  options?: ReduceOptions<Reduce>,
): Size<Reduce> {
  return operation('size', (reader) => {
    const reduces = readReduce(readOptions(options, ['reduceInstanceDims']));
    return DatasetAnalyzer.once(reader, new SizeStatistic(), reduces, x) as Size<Reduce>;
  });
}

/**
 * `size` over a dataset, batch by batch.
 *
 * @example
 * ```js
 * sizeAnalyzer().update([1, 2]).update([3]).result(); // => 3
 * ```
 */
export function sizeAnalyzer<Reduce extends boolean = true>(
  options?: ReduceOptions<Reduce>,
): Analyzer<Size<Reduce>> {
  return operation('sizeAnalyzer', () => {
    const reduces = readReduce(readOptions(options, ['reduceInstanceDims']));
    return new DatasetAnalyzer(new SizeStatistic(), reduces);
  });
}
