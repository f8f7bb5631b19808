import { size, sizeAnalyzer, summary, toArray } from 'tensorcut';
import { expectSame } from '../support/assertions.js';
import { expectAgreementForAll } from '../support/properties.js';
import { PER_POSITION, counting, hollow, tensorOf } from '../support/samples.js';

const sparse = (denseShape, ...indices) => ({
  indices: tensorOf('int64', indices.flat(), [indices.length, denseShape.length]),
  values: new Float32Array(indices.length).fill(NaN),
  denseShape,
});

describe('size', () => {
  test('agrees with the reference on any dtype and structure', () => {
    expectAgreementForAll('size', 400);
  });

  // The expected values are those of tft.size.
  test.each([
    ['a list', [4, 1], 2, [], [2]],
    ['a matrix', counting(2, 4), 8, [4], [2, 2, 2, 2]],
    ['instances of rank 2', counting(2, 1, 2), 4, [1, 2], [2, 2]],
    ['NaN and infinity', [[NaN, Infinity]], 2, [2], [1, 1]],
    ['empty strings', [[''], ['']], 2, [1], [2]],
    ['complex numbers', tensorOf('complex64', [1, 2, 3, 4], [1, 2]), 2, [2], [1, 1]],
    ['rows of no width', counting(3, 0), 0, [0], []],
    ['no rows', counting(0, 2), 0, [2], [0, 0]],
    ['sparse entries', sparse([2, 4], [0, 0], [0, 2], [1, 0]), 3, [4], [2, 0, 1, 0]],
    ['a sparse list', sparse([9], [7], [2]), 2, [], [2]],
    ['a repeated sparse index', sparse([1, 2], [0, 1], [0, 1]), 2, [2], [0, 2]],
    ['no sparse entries', sparse([2, 3]), 0, [3], [0, 0, 0]],
    [
      'sparse instances of rank 2',
      sparse([2, 3, 4], [0, 0, 0], [0, 1, 1], [1, 1, 1], [1, 2, 3]),
      4,
      [3, 4],
      [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 1],
    ],
  ])('counts %s', (_, batch, whole, shape, counts) => {
    expect(size(batch)).toBe(whole);
    expectSame(size(batch, PER_POSITION), tensorOf('int64', counts, shape));
  });

  test('counts a scalar as 1', () => expect(size('a')).toBe(1));

  test('counts the leaves of a ragged tensor, inner dimensions included', () => {
    expect(size({ values: counting(3, 2), rowSplits: [0, 2, 3] })).toBe(6);
    const rows = { values: [0, 2, 3, 3, 3, 1], rowSplits: [0, 0, 3, 6] };
    expect(size({ values: rows, rowSplits: [0, 2, 3] })).toBe(6);
  });

  test('counts ragged rows by place, up to the longest', () => {
    const ragged = { values: counting(6), rowSplits: [0, 1, 1, 4, 6] };
    expect(toArray(size(ragged, PER_POSITION))).toEqual([3n, 2n, 1n]);
  });

  test('takes a sparse tensor far larger than a dense one may be', () => {
    expect(size(sparse([2 ** 40, 2 ** 40], [2 ** 40 - 1, 2 ** 33]))).toBe(1);
    expect(toArray(size(sparse([2 ** 40, 2], [2 ** 35, 1]), PER_POSITION))).toEqual([0n, 1n]);
  });
});

describe('sizeAnalyzer', () => {
  test('agrees with the reference across batches, merges and JSON', () => {
    expectAgreementForAll('sizeAnalyzer');
  });

  test('starts at 0, with an instance shape of []', () => {
    expect(sizeAnalyzer().result()).toBe(0);
    expectSame(sizeAnalyzer(PER_POSITION).result(), tensorOf('int64', [0], []));
  });

  test('learns the instance shape from an empty batch', () => {
    expect(
      sizeAnalyzer(PER_POSITION)
        .update(hollow(0, 2, 3))
        .result().shape,
    ).toEqual([2, 3]);
  });

  test.each([true, false])('stays exact up to 2^53 (reduceInstanceDims: %p)', (flag) => {
    const create = () => sizeAnalyzer({ reduceInstanceDims: flag });
    let total = create().update([0]);
    for (let bit = 1; bit < 53; bit++) total = create().merge(total).merge(total).update([0]);
    expect(toArray(total.result())).toBe(flag ? 2 ** 53 - 1 : 2n ** 53n - 1n);
  });
});

test('counts millions of sparse entries of rank 0, which have no index', () => {
  const entries = 3_000_000;
  const indices = { data: new Int32Array(0), shape: [entries, 0] };
  const sparse = { indices, values: new Uint8Array(entries), denseShape: [] };
  expect(size(sparse)).toBe(entries);
  expect(summary(sparse).count).toBe(entries);
});
