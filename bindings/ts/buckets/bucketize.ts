import { blockOf, copyRuns, shifted } from '../blocks/block.js';
import { isFloat } from '../core/dtypes.js';
import type { DataOf } from '../core/dtypes.js';
import { operation } from '../input/operation.js';
import { refuse } from '../core/refusal.js';
import { product } from '../core/shape.js';
import { copyOf } from '../core/storage.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { Batch, RaggedTensor, RealTensor, SparseTensor, Tensor } from '../core/types.js';
import { withWindow } from '../kernels/window.js';
import { readBatch } from '../input/batch.js';
import type { ParsedBatch } from '../input/batch.js';
import { readOptionalChoice, readOptions } from '../input/options.js';
import { checkSparseIndices } from '../input/sparse-indices.js';
import { readBucketRule } from '../boundaries/boundaries.js';
import type { Boundaries, BucketOptions } from '../boundaries/boundaries.js';
import { forEachBucketBox, valuesToBucketize } from '../boundaries/search.js';
import { comparedTypeOf, thresholdsOf } from '../boundaries/thresholds.js';
import type { Thresholds } from '../boundaries/thresholds.js';
import { narrowIds } from '../kernels/ids.js';
import type { Destination } from '../output/destination.js';

const HIGHEST_BUCKET = { int32: Infinity, uint8: 255, uint16: 65535 };
type BucketType = keyof typeof HIGHEST_BUCKET;

export interface BucketizeOptions extends BucketOptions {
  /** With m boundaries, NaN goes to bucket m with `'last'`, the default, else to m + 1. */
  nan?: 'last' | 'separate';
  /** The result's dtype, `'int32'` by default. The highest possible bucket must fit. */
  dtype?: BucketType;
  /** A typed array of the input's length, which becomes the result's `data` and sets its dtype. */
  out?: DataOf[BucketType];
}

type BucketTypeOf<Options> = Options extends { dtype: infer D extends BucketType }
  ? D
  : Options extends { out: infer Out }
    ? { [D in BucketType]: Out extends DataOf[D] ? D : never }[BucketType]
    : keyof Options & ('dtype' | 'out') extends never
      ? 'int32'
      : BucketType;

type Bucketized<Input, D extends BucketType> = Input extends { denseShape: unknown }
  ? SparseTensor<Tensor<D>, Tensor>
  : Input extends { rowSplits: unknown; values: infer Values }
    ? { values: Bucketized<Values, D>; rowSplits: Tensor }
    : Tensor<D>;

/**
 * Gives, for each element, the number of boundaries at or below it, as TensorFlow's Bucketize.
 * Sparse and ragged input keeps its structure. With boundaries of shape `[...d, m]` and input of
 * shape `[rows, ...d]`, each position has its own list.
 *
 * @example
 * ```js
 * toArray(bucketize([-5, 0, 7, 99], [0, 10])); // => [0, 1, 1, 2]
 * toArray(bucketize([-5, 0, 7, 99], [0, 10], { closed: 'right' })); // => [0, 0, 1, 2]
 * ```
 */
export function bucketize<Input extends Batch, const Options extends BucketizeOptions = object>(
  input: Input,
  boundaries: Boundaries,
  options?: Options & Record<Exclude<keyof Options, keyof BucketizeOptions>, never>,
): Bucketized<Input, BucketTypeOf<Options>> {
  return operation('bucketize', (reader) => {
    const given = readOptions(options, ['closed', 'nan', 'compat', 'dtype', 'out']);
    const nan = readOptionalChoice(given.nan, 'nan', ['last', 'separate']);
    const rule = readBucketRule(reader, boundaries, given);
    const batch = readBatch(reader, input, 'input');
    const destination = reader.finish(given.out);
    const values = valuesToBucketize(batch, rule);
    const separateNan = nan === 'separate' && isFloat(values.dtype);
    const dtype = readBucketType(given.dtype, destination, rule.length + Number(separateNan));
    if (batch.kind === 'sparse') checkSparseIndices(batch);

    const thresholds = thresholdsOf(rule, comparedTypeOf(values.dtype, rule), separateNan);
    const copies = structureOf(batch).map(copyOf);
    const result = destination.tensor(dtype, values.shape);
    fillBuckets(result, values, product(rule.positions), thresholds);
    const buckets = destination.handOver(result);

    if (batch.kind === 'sparse')
      return { indices: copies[0], values: buckets, denseShape: copies[1] };
    return copies.reduceRight<Tensor | RaggedTensor>(
      (inner, rowSplits) => ({ values: inner, rowSplits }),
      buckets,
    );
  }) as Bucketized<Input, BucketTypeOf<Options>>;
}

function structureOf(batch: ParsedBatch): Tensor[] {
  if (batch.kind === 'sparse') return [batch.indices, batch.denseShape];
  return batch.kind === 'ragged' ? batch.rowSplits : [];
}

function readBucketType(given: unknown, { reused }: Destination, highest: number): BucketType {
  const byOut = given === undefined && reused;
  const name = byOut ? 'the dtype of out' : 'dtype';
  const wanted = byOut ? reused.dtype : given;
  const dtype = readOptionalChoice(wanted, name, ['int32', 'uint8', 'uint16']);
  if (highest > HIGHEST_BUCKET[dtype]) {
    refuse(`${name} is '${dtype}', expected one that holds bucket ${highest}`);
  }
  return dtype;
}

function fillBuckets(
  { dtype, data }: Tensor<BucketType>,
  values: RealTensor,
  columns: number,
  thresholds: Thresholds,
): void {
  const matrix = { dtype, data, offset: 0, strides: [columns, 1] };
  withWindow((window) => {
    const narrowed =
      dtype === 'int32' ? undefined : window.reserve(dtype, Math.min(data.length, BLOCK_ELEMENTS));
    forEachBucketBox(values, columns, thresholds, (buckets, { origin, shape }) => {
      if (narrowed) narrowIds(buckets, product(shape), dtype, narrowed);
      copyRuns(
        shifted(matrix, origin),
        blockOf({ dtype, shape, data: narrowed ?? buckets }),
        shape,
      );
    });
  });
}
