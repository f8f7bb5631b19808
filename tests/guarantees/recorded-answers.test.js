import * as library from 'tensorcut';
import * as reference from '../reference/index.js';
import { SCENARIOS } from '../scenarios/index.js';
import { expectSame, thrownBy } from '../support/assertions.js';
import { readFixture } from '../support/fixtures.js';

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

// The reference is held to the same answers, since every property test rests on it.
for (const [name, use] of Object.entries(USES)) {
  const { oracle, cases } = readFixture(name);
  const refused = cases.filter((each) => each.refused);
  const answered = cases.filter((each) => !each.refused);

  describe(`${name} as recorded from ${oracle}`, () => {
    test.each(answered)('gives the same bits for $title', ({ args, result }) => {
      expectSame(use(reference, ...args), result, 'the reference');
      expectSame(use(library, ...args), result);
    });

    for (const { title, args } of refused) {
      test(`refuses ${title}`, () => {
        expect(thrownBy(() => use(reference, ...args))).toBeInstanceOf(reference.Refusal);
        expect(thrownBy(() => use(library, ...args))).toBeInstanceOf(library.TensorcutError);
      });
    }
  });
}
