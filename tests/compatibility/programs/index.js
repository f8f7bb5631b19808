import { analyzers } from './analyzers.js';
import { buckets } from './buckets.js';
import { callbacks } from './callbacks.js';
import { cuts } from './cuts.js';
import { partitions } from './partitions.js';
import { tensors } from './tensors.js';
import { tiles } from './tiles.js';

export const programs = {
  ...tensors,
  ...partitions,
  ...cuts,
  ...buckets,
  ...analyzers,
  ...tiles,
  ...callbacks,
};
