import { product } from '../../core/shape.js';
import type { Batch, Tensor, TensorLike } from '../../core/types.js';
import { readBatch } from '../../input/batch.js';
import { operation } from '../../input/operation.js';
import { readOptions } from '../../input/options.js';
import { DatasetAnalyzer, readReduce } from '../analyzer.js';
import type { Analyzer, ReduceOptions } from '../analyzer.js';
import { instanceOf, placeNumbers } from '../placement.js';
import { readCuts, unknownCuts } from './cuts.js';
import { writeAllCuts } from './exact.js';
import { gather } from './gather.js';
import { QuantilesStatistic } from './statistic.js';

export interface QuantilesAnalyzerOptions extends ReduceOptions {
  /** Each boundary's rank is within `epsilon * n` of the true one. From 1e-5 to 0.5; 0.01 by default. */
  epsilon?: number;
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
    const cuts = readCuts(numBuckets, 'rank');
    const batch = readBatch(reader, x, 'x');
    reader.finish();
    const shape = reduces ? [] : instanceOf(batch).shape;
    const placed = placeNumbers(batch, product(shape));

    const result = unknownCuts(shape, cuts);
    if (placed.values.data.length > 0) writeAllCuts(cuts, gather(placed), result.data);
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
