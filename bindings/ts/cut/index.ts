export { concat, split, splitV } from './split.js';
export { concatND, splitND } from './split-nd.js';
export { assignVariableConcatND, readVariableSplitND, Variable } from './variable.js';
