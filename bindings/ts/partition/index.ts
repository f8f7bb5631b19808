export type {
  CallbackArgument,
  MovedRows,
  Partitioner,
  RaggedPartitioner,
} from '../groups/partitioner.js';
export type { RaggedResult } from '../groups/ragged-rows.js';
export { dynamicPartition, partitioner } from './partition.js';
export type { PartitionerOptions, PartitionOptions } from './partition.js';
export { dynamicStitch } from './stitch.js';
