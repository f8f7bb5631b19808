import { randomTensor } from '../data.js';

const COLUMNS = 64;
export const PER_POSITION = { reduceInstanceDims: false };

/** `analyze(matrix, ...settings, options)` by column, against the same on the whole matrix. */
export const perPositionCase = (name, analyze, settings, rivals, tolerance) => ({
  name: `${name} per position, 64 columns`,
  input: (size) => [randomTensor([Math.ceil(size / COLUMNS), COLUMNS]), ...settings],
  ours: (...args) => analyze(...args, PER_POSITION),
  rivals,
  tolerance,
  references: { 'whole dataset': analyze },
});
