import type { BucketOptions } from '../boundaries/rule.js';
import type { DataOf } from '../core/dtypes.js';
import type { SparseTensor, Tensor } from '../core/types.js';
import type { Partitioner } from '../groups/partitioner.js';

/** The dtypes that buckets can be given in. */
export type BucketType = 'int32' | 'uint8' | 'uint16';

/** The options of `bucketizer`, all of which `bucketize` takes too. */
export interface BucketizerOptions extends BucketOptions {
  /** With m boundaries, NaN goes to bucket m with `'last'`, the default, else to m + 1. */
  nan?: 'last' | 'separate';
  /** The result's dtype, `'int32'` by default. The highest possible bucket must fit. */
  dtype?: BucketType;
  /**
   * A value that goes where `nan` sends NaN, in integer input too. For float input it is first
   * rounded to the input's dtype; for integer input it is compared exactly.
   */
  noData?: number | bigint;
}

/** The option of a call that can write buckets into an array of yours. */
export interface BucketOutOptions {
  /** A typed array of the input's length, which becomes the result's `data` and sets its dtype. */
  out?: DataOf[BucketType];
}

/** The options of `bucketize`. */
export interface BucketizeOptions extends BucketizerOptions, BucketOutOptions {
  /**
   * Gives each row of a dense input the boundaries of its group. They have the shape
   * `[numPartitions, ...d, m]` that `quantiles` gives with the same option. A dropped row gets -1,
   * and so does a value whose list is all NaN, as an empty group's is. The dtype is `'int32'`.
   */
  groups?: Partitioner;
}

/** The dtype of the buckets that these options give. */
export type BucketTypeOf<Options> = Options extends { dtype: infer D extends BucketType }
  ? D
  : Options extends { out: infer Out }
    ? { [D in BucketType]: Out extends DataOf[D] ? D : never }[BucketType]
    : keyof Options & ('dtype' | 'out') extends never
      ? 'int32'
      : BucketType;

/** The buckets of an input, in its structure: dense, sparse or ragged. */
export type Bucketized<Input, D extends BucketType> = Input extends { denseShape: unknown }
  ? SparseTensor<Tensor<D>, Tensor>
  : Input extends { rowSplits: unknown; values: infer Values }
    ? { values: Bucketized<Values, D>; rowSplits: Tensor }
    : Tensor<D>;
