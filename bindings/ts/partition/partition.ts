import type { DTypeOf, RealTensor, Tensor, TensorLike } from '../core/types.js';
import { partitionerOf } from '../groups/partitioner.js';
import type { Partitioner } from '../groups/partitioner.js';
import { makePlan } from '../groups/plan.js';
import { separateRows } from '../groups/route.js';
import { rowShapeOf } from '../groups/row-shape.js';
import { operation } from '../input/operation.js';
import type { Reader } from '../input/reader.js';
import { readPartCount } from '../input/sizes.js';
import { checkHoldsNumbers } from '../input/whole-numbers.js';

/**
 * Sends each row of `data` to the part that its id names, keeping their order, as TensorFlow's
 * DynamicPartition. The shape of `partitions` is the start of the shape of `data`.
 *
 * @example
 * ```js
 * dynamicPartition([10, 20, 30, 40], [1, 0, 1, 1], 2).map(toArray); // => [[20], [10, 30, 40]]
 * ```
 */
export function dynamicPartition<Input extends TensorLike>(
  data: Input,
  partitions: TensorLike,
  numPartitions: TensorLike,
): Tensor<DTypeOf<Input>>[] {
  return operation('dynamicPartition', (reader) => {
    const count = readPartCount(numPartitions, 'numPartitions');
    const whole = reader.tensor(data, 'data');
    const ids = readIds(reader, partitions);
    reader.finish();
    const rowShape = rowShapeOf(whole, ids.shape);
    return separateRows(makePlan(ids, count), whole, rowShape);
  }) as Tensor<DTypeOf<Input>>[];
}

/**
 * Plans a partition once, to apply it to many columns and to undo it.
 *
 * @example
 * ```js
 * const plan = partitioner([1, 0, 1], 2);
 * plan.partition(['a', 'b', 'c']).map(toArray); // => [['b'], ['a', 'c']]
 * toArray(plan.stitch([[20], [10, 30]])); // => [10, 20, 30]
 * ```
 */
export function partitioner(partitions: TensorLike, numPartitions: TensorLike): Partitioner {
  const plan = operation('partitioner', (reader) => {
    const count = readPartCount(numPartitions, 'numPartitions');
    const ids = readIds(reader, partitions);
    reader.finish();
    return makePlan(ids, count);
  });
  return partitionerOf(plan);
}

function readIds(reader: Reader, partitions: unknown): RealTensor {
  return checkHoldsNumbers(reader.tensor(partitions, 'partitions'), 'partitions', true);
}
