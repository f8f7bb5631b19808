import { bucketize, histogram, quantiles, size, summary } from 'tensorcut';
import { expectInvalid, expectOutOfRange } from '../support/assertions.js';
import { PER_POSITION, counting, tensorOf } from '../support/samples.js';

const sparse = { indices: counting(2, 2), values: [1, 2], denseShape: [3, 4] };
const indicesEndingIn = (row, column, dtype = 'float64') =>
  tensorOf(dtype, [0, 0, row, column], [2, 2]);

describe.each([
  ['bucketize', '', (x) => bucketize(x, [1])],
  ['size', '', (x) => size(x)],
  ['size', ' per position', (x) => size(x, PER_POSITION)],
  ['summary', '', (x) => summary(x)],
  ['quantiles', ' per position', (x) => quantiles(x, 2, PER_POSITION)],
  ['histogram', '', (x) => histogram(x, [1])],
])('%s%s', (name, _, use) => {
  test.each([
    ['a row past the end', indicesEndingIn(3, 0), '3'],
    ['a column past the end', indicesEndingIn(0, 4, 'uint8'), '4'],
    ['a negative index', indicesEndingIn(0, -1, 'int32'), '-1'],
    ['a fraction', indicesEndingIn(1.5, 0), '1.5'],
    ['NaN', indicesEndingIn(0, NaN), 'NaN'],
    ['an index that would wrap to 1', indicesEndingIn(0, 2 ** 32 + 1, 'int64'), '4294967297'],
  ])('refuses a sparse tensor with %s', (_, indices, value) => {
    expectOutOfRange(() => use({ ...sparse, indices }), name, 'indices[1]', value);
  });

  test.each([
    ['more values than indices', { values: [1, 2, 3] }, 'indices'],
    ['indices of another rank', { denseShape: [3, 4, 5] }, 'indices'],
    ['flat indices', { indices: [0, 1, 2, 3] }, 'indices'],
    ['values of rank 2', { values: [[1], [2]] }, 'values'],
    ['a negative dimension', { denseShape: [3, -4] }, 'denseShape[1]'],
    ['no denseShape', { denseShape: undefined }, 'denseShape'],
  ])('refuses a sparse tensor with %s', (_, change, mention) => {
    expectInvalid(() => use({ ...sparse, ...change }), name, mention);
  });

  test.each([
    ['do not start at 0', [1, 3], 'rowSplits[0]'],
    ['fall', [0, 2, 1, 3], 'rowSplits[2]'],
    ['end early', [0, 2], 'rowSplits'],
    ['end late', [0, 4], 'rowSplits[1]'],
    ['hold a fraction', [0, 1.5, 3], 'rowSplits[1]'],
    ['are empty', [], 'rowSplits'],
    ['have rank 2', [[0, 3]], 'rowSplits'],
  ])('refuses row splits that %s', (_, rowSplits, mention) => {
    expectInvalid(() => use({ values: [1, 2, 3], rowSplits }), name, mention);
  });

  test('refuses ragged values that are a scalar or sparse', () => {
    expectInvalid(() => use({ values: 1, rowSplits: [0, 1] }), name, 'values');
    expectInvalid(() => use({ values: sparse, rowSplits: [0, 3] }), name, 'values');
  });
});
