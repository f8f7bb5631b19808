// With tiny thresholds, small random inputs cross block after block, and take the methods that are
// meant for large ones.
import { CHUNK_BYTES } from '../../bindings/ts/groups/tuning.js';
import partition from '../scenarios/partition.js';
import ragged from '../scenarios/ragged.js';
import select from '../scenarios/select.js';
import { expectAgreementForAll } from '../support/properties.js';

jest.mock('../../bindings/ts/core/tuning.js', () => ({
  ...jest.requireActual('../../bindings/ts/core/tuning.js'),
  BLOCK_ELEMENTS: 16,
  SET_RUN_WORDS: 4,
}));

jest.mock('../../bindings/ts/groups/tuning.js', () => ({
  ...jest.requireActual('../../bindings/ts/groups/tuning.js'),
  CHUNK_BYTES: 64,
  SORTED_BYTES: 128,
  BYTES_PER_PART: 8,
  MOST_SORTED_PARTS: 32,
  MOST_RAGGED_PARTS: 16,
  FEW_ROWS: 4,
  DIRECT_ROW_BYTES: 64,
  STITCHED_BYTES: 64,
  FEWEST_ROWS_PER_VISIT: 1,
}));

test('the tiny thresholds are in force', () => expect(CHUNK_BYTES).toBe(64));

test.each(Object.keys({ ...partition, ...select, ...ragged }))(
  '%s agrees with the reference',
  (name) => expectAgreementForAll(name, 150),
);
