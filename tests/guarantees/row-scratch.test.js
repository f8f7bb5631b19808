// In a browser, fresh memory costs more than any kernel.
import { booleanMask, dynamicPartition, dynamicStitch, gather } from 'tensorcut';
import * as storage from '../../bindings/ts/core/storage.js';

jest.mock('../../bindings/ts/core/storage.js', () => {
  const actual = jest.requireActual('../../bindings/ts/core/storage.js');
  return { ...actual, allocate: jest.fn(actual.allocate), zeros: jest.fn(actual.zeros) };
});

const ROWS = 2 ** 18;
const data = new Float32Array(ROWS);
const out = new Float32Array(ROWS);
const ids = (count) => Float64Array.from(data, (_, i) => (i * 7919) % count);

function bytesAllocatedBy(call) {
  jest.clearAllMocks();
  call();
  const results = [storage.allocate, storage.zeros].flatMap(({ mock }) => mock.results);
  return results.reduce((sum, { value }) => sum + (value.data ?? value).byteLength, 0);
}

test('a fresh result is seen to be allocated', () => {
  expect(bytesAllocatedBy(() => gather(data, ids(9)))).toBe(data.byteLength);
});

test.each([
  ['2 parts', () => dynamicPartition(data, ids(2), 2, { out })],
  ['16 parts', () => dynamicPartition(data, ids(17), 16, { out, outOfRange: 'drop' })],
  ['300 parts', () => dynamicPartition(data, ids(300), 300, { out })],
  ['shuffled indices', () => dynamicStitch([ids(ROWS)], [data], { out })],
  ['rising indices', () => dynamicStitch([ids(ROWS).sort()], [data], { out })],
  ['gather', () => gather(data, ids(ROWS), 0, { out })],
  ['a mask', () => booleanMask(data, ids(2), 0, { out })],
  [
    'an inner mask',
    () => booleanMask({ data, shape: [2, ROWS / 2] }, ids(2).subarray(ROWS / 2), 1, { out }),
  ],
])('with out, a call allocates under a bit for each 2 rows: %s', (_, call) => {
  expect(bytesAllocatedBy(call)).toBeLessThan(ROWS / 16);
});
