import { analyzerCases } from './analyzers.js';
import { blockCases } from './blocks.js';
import { bucketizeCases } from './bucketize.js';
import { partitionCases } from './partition.js';
import { tileCases } from './tiles.js';

/**
 * @typedef {Function | { prepare: Function }} Contender A function of the case's arguments, or an
 *   object whose untimed `prepare` takes them and gives the function to time.
 *
 * @typedef {object} Case
 * @property {string} name
 * @property {(size: number) => unknown[]} input Builds the arguments: `size` float32 elements, or
 *   as many bytes.
 * @property {Contender} ours
 * @property {Record<string, Contender>} rivals Each must give our answer, within `tolerance`.
 * @property {number} [tolerance] An absolute difference; 0 by default.
 * @property {Record<string, Contender>} [references] Calls of our own to compare with, unchecked.
 * @property {Function} [copyOf] Given the arguments and our answer, the array whose `slice()` is
 *   "a copy". By default, the first argument.
 * @property {Function} [stateOf] Given the arguments, an analyzer whose saved state is weighed.
 * @property {object[]} [targets] What should hold at the main size.
 * @property {number[]} [alsoAt] The sizes, beside the main one, at which a full run times it.
 * @property {string} [native] The operation of native.py that does the same.
 */

/** @type {Case[]} */
export const cases = [
  ...bucketizeCases,
  ...partitionCases,
  ...blockCases,
  ...analyzerCases,
  ...tileCases,
];

export const caseNamed = (name) => cases.find((benchCase) => benchCase.name === name);
