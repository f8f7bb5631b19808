// The options that the analyzers share.
import type { TensorLike } from '../core/types.js';
import type { Partitioner } from '../groups/partitioner.js';

/** What is reduced. */
export interface ReduceOptions<Reduce extends boolean = boolean> {
  /**
   * By default, all values give one result. With `false`, only dimension 0 is reduced, and the
   * result is per position: it has the instance shape, which is the batch's shape without
   * dimension 0. A scalar batch is then an error. Ragged input with one level of rows counts by
   * place in the row, up to the longest row; deeper input is `UNSUPPORTED`.
   */
  reduceInstanceDims?: Reduce;
}

/** Which values of a batch are seen. */
export interface WhereOption {
  /**
   * A mask whose shape is the start of the batch's shape: `bool`, or numbers of which 0 is false.
   * What is false is not seen at all. It needs a dense batch.
   */
  where?: TensorLike | undefined;
}

/** Which values of a batch are seen, and which are missing. Not for `size`, which reads none. */
export interface ValueOptions extends WhereOption {
  /**
   * A value that is treated as NaN is. For float input it is first rounded to the input's dtype;
   * for integer input it is compared exactly.
   */
  noData?: number | bigint | undefined;
}

/** The options of a one-shot `summary`, `quantiles` or `histogram`, besides `groups`. */
export interface SampleOptions<Reduce extends boolean = boolean>
  extends ReduceOptions<Reduce>, ValueOptions {
  /**
   * Finite numbers of 0 or more, shaped as `where`. A value of weight w counts as w copies of it,
   * and one of weight 0 is not seen. They need a dense batch.
   */
  weights?: TensorLike | undefined;
}

/** A result for each group. */
export interface GroupsOption {
  /**
   * A plan from `partitioner` or `groupBy`, with an id for each row: the shape of its ids is the
   * start of the batch's shape, and has rank 1 when the result is per position. The result is then
   * as per position, with a first axis of `numPartitions`. Dropped rows are not seen, and an empty
   * group gives what no values give. It needs a dense batch.
   */
  groups: Partitioner;
}

/** Makes an analyzer that has a result for each group. */
export interface NumGroupsOption {
  /**
   * From 0 to 2^24. Every `update` then needs `groups` with this `numPartitions`.
   *
   * Shards that each call `groupBy` would number their keys differently. So the analyzer
   * remembers a hash of the keys of the first `Grouping` that it gets, by an update or a merge,
   * and refuses other keys: number each shard with `lookup`. A plain `Partitioner` is not checked.
   */
  numGroups: number;
}

/** The options of `Analyzer.update`. Only an analyzer made with `numGroups` takes `groups`. */
export interface UpdateOptions extends ValueOptions, Partial<GroupsOption> {}
