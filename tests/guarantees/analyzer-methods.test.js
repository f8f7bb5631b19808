// With tiny thresholds, small random inputs take every method of accumulating by id.
import { CELLS_PER_PASS } from '../../bindings/ts/groups/accumulation-tuning.js';
import { expectAgreementForAll } from '../support/properties.js';

jest.mock('../../bindings/ts/core/tuning.js', () => ({
  ...jest.requireActual('../../bindings/ts/core/tuning.js'),
  BLOCK_ELEMENTS: 8,
}));

jest.mock('../../bindings/ts/groups/accumulation-tuning.js', () => ({
  ...jest.requireActual('../../bindings/ts/groups/accumulation-tuning.js'),
  CELLS_PER_PASS: 3,
  BOX_ELEMENTS: 12,
  FEWEST_BOX_ROWS: 4,
  RECORDS_PER_BLOCK: 5,
}));

test('the tiny thresholds are in force', () => expect(CELLS_PER_PASS).toBe(3));

describe.each(['size', 'summary', 'histogram'])('%s', (kind) => {
  test.each(['', 'Analyzer', ' with options'].map((suffix) => kind + suffix))(
    '%s agrees with the reference',
    (name) => expectAgreementForAll(name, 120),
  );
});
