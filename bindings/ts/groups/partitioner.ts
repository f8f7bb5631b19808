import { rejectElement } from '../input/convert.js';
import type { DType } from '../core/dtypes.js';
import { operation } from '../input/operation.js';
import { refuse } from '../core/refusal.js';
import { checkSameShape } from '../core/shape.js';
import { vector, zeros } from '../core/storage.js';
import type { DTypeOf, RaggedTensor, Tensor, TensorLike } from '../core/types.js';
import { isRagged, readRagged } from '../input/batch.js';
import { checkDType } from '../input/dense.js';
import { readList } from '../input/options.js';
import type { Fields } from '../input/options.js';
import type { Reader } from '../input/reader.js';
import { rowSplitsOf } from './plan.js';
import type { Plan } from './plan.js';
import { packRows, route, separateRows } from './route.js';
import { rowShapeOf } from './row-shape.js';

/** Ids that were checked and counted once, to apply to any number of columns. */
export interface Partitioner {
  readonly numPartitions: number;
  /** The number of rows in each part. */
  readonly counts: Int32Array;
  /** As `dynamicPartition`. */
  partition<Input extends TensorLike>(data: Input): Tensor<DTypeOf<Input>>[];
  /** All parts end to end in one tensor, which is much cheaper for very many parts. */
  pack<Input extends TensorLike>(
    data: Input,
  ): RaggedTensor<Tensor<DTypeOf<Input>>, Tensor<'int32'>>;
  /**
   * Puts rows back in their first order. The dtype and the row shape may differ from what was
   * partitioned, and `undefined` may stand for a part with no rows.
   */
  stitch<Input extends TensorLike>(
    parts: readonly (Input | undefined)[] | RaggedTensor<Input>,
  ): Tensor<DTypeOf<Input>>;
}

export function partitionerOf(plan: Plan): Partitioner {
  return {
    numPartitions: plan.counts.length,
    // A copy, since the kernels trust the plan's own.
    counts: plan.counts.slice(),
    partition: (data: unknown) =>
      operation('partitioner.partition', (reader) => {
        const whole = reader.tensor(data, 'data');
        reader.finish();
        return separateRows(plan, whole, rowShapeOf(whole, plan.shape));
      }),
    pack: (data: unknown) =>
      operation('partitioner.pack', (reader) => {
        const whole = reader.tensor(data, 'data');
        reader.finish();
        rowShapeOf(whole, plan.shape);
        return {
          values: packRows(plan, whole),
          rowSplits: vector('int32', rowSplitsOf(plan.counts)),
        };
      }),
    stitch: (parts: unknown) =>
      operation('partitioner.stitch', (reader) =>
        isRagged(parts) ? stitchPacked(reader, plan, parts) : stitchSeparate(reader, plan, parts),
      ),
  } as Partitioner;
}

function stitchedLike(plan: Plan, part: Tensor): Tensor {
  return zeros<DType>(part.dtype, [...plan.shape, ...part.shape.slice(1)]);
}

function stitchSeparate(reader: Reader, plan: Plan, value: unknown): Tensor {
  const { counts } = plan;
  const parts = readList(value, 'parts', (part, name) =>
    part === undefined ? undefined : reader.tensor(part, name),
  );
  reader.finish();
  if (parts.length !== counts.length) {
    refuse(`parts has length ${parts.length}, expected ${counts.length}`);
  }
  const model = parts.find((part, index) => part && counts[index] > 0) ?? parts.find(Boolean);
  parts.forEach((part, index) => {
    const name = `parts[${index}]`;
    if (part && model) {
      checkDType(part, name, model.dtype);
      checkSameShape(name, part.shape, [counts[index], ...model.shape.slice(1)]);
    } else if (counts[index] > 0) {
      refuse(`${name} is undefined, expected ${counts[index]} rows`);
    }
  });
  if (!model) refuse('parts are all undefined, expected one that shows the dtype and row shape');

  const whole = stitchedLike(plan, model);
  route(plan, 'stitch', whole, { separate: parts.map((part) => part?.data) });
  return whole;
}

function stitchPacked(reader: Reader, plan: Plan, value: Fields): Tensor {
  const ragged = readRagged(reader, value, 'parts');
  reader.finish();
  const { values, rowSplits, rowStarts } = ragged;
  if (rowSplits.length > 1) refuse('parts.values is ragged, expected a dense tensor');
  const expected = rowSplitsOf(plan.counts);
  checkSameShape('parts.rowSplits', rowSplits[0].shape, [expected.length]);
  const wrong = expected.findIndex((start, index) => start !== rowStarts[index]);
  if (wrong >= 0) rejectElement(rowSplits[0], wrong, 'parts.rowSplits', `${expected[wrong]}`);

  const whole = stitchedLike(plan, values);
  route(plan, 'stitch', whole, { packed: values.data });
  return whole;
}
