export { dynamicPartition, partitioner } from './partition.js';
export type { Partitioner } from '../groups/partitioner.js';
export { dynamicStitch } from './stitch.js';
