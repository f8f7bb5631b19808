import { SCENARIOS } from '../scenarios/index.js';
import { describeRecorded } from '../support/recorded.js';

const direct = (name) => SCENARIOS[name].run;

const USES = {
  dynamicPartition: direct('dynamicPartition'),
  dynamicStitch: direct('dynamicStitch'),
  split: direct('split'),
  splitV: direct('splitV'),
  concat: direct('concat'),
  splitND: direct('splitND'),
  concatND: direct('concatND'),
  readVariableSplitND: direct('readVariableSplitND'),
  assignVariableConcatND: (...args) => direct('assignVariableConcatND')(...args)[1],
  bucketize: direct('bucketize'),
  digitize: direct('bucketize'),
  discretization: direct('bucketize'),
  pad: (api, input, options) => api.tiling(input.shape, options).tile(input, 0),
};

for (const [name, use] of Object.entries(USES)) describeRecorded(name, use);
