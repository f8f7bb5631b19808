import { stack, toArray, transpose, unstack } from 'tensorcut';
import { expectInvalid, expectOverLimit, expectSame } from '../support/assertions.js';
import { Draw } from '../support/draw.js';
import { expectAgreement, expectAgreementForAll, forAll } from '../support/properties.js';
import { describeRecorded } from '../support/recorded.js';
import { counting, hollow } from '../support/samples.js';

describe('transpose', () => {
  test('reverses the axes by default', () => {
    expectSame(transpose(counting(2, 3)), {
      dtype: 'int32',
      shape: [3, 2],
      data: Int32Array.of(0, 3, 1, 4, 2, 5),
    });
  });

  test('agrees with the reference on any dtype, shape and order', () => {
    expectAgreementForAll('transpose');
  });

  test.each(['uint8', 'int16', 'float32', 'float64'])('moves %s at every width', (dtype) => {
    const draw = Draw.seeded(1);
    for (let columns = 2; columns <= 19; columns++) {
      const x = draw.noise([66 + columns, columns], dtype);
      expectSame(transpose(expectAgreement('transpose', x)), x);
    }
  });

  test('copies even when no axis moves', () => {
    const x = counting(2, 3);
    expect(transpose(x, [0, 1]).data.buffer).not.toBe(x.data.buffer);
  });

  test('turns an empty tensor at once, however large its other dimensions', () => {
    expect(transpose(hollow(2 ** 15, 0, 2 ** 14)).shape).toEqual([2 ** 14, 0, 2 ** 15]);
  });

  test.each([
    ['an axis twice', [1, -1], 'perm[1]'],
    ['an axis past the rank', [0, 2], 'perm[1]'],
    ['too few axes', [0], 'perm'],
    ['a fraction', [0.5, 1], 'perm[0]'],
    ['a number', 1, 'perm'],
  ])('refuses %s', (_, perm, mention) => {
    expectInvalid(() => transpose(counting(2, 3), perm), 'transpose', mention);
  });
});

describe('stack', () => {
  test('joins along a new first axis by default', () => {
    expect(
      toArray(
        stack([
          [1, 2],
          [3, 4],
        ]),
      ),
    ).toEqual([
      [1, 2],
      [3, 4],
    ]);
  });

  test('agrees with the reference on any dtype, shape and axis', () => {
    expectAgreementForAll('stack');
  });

  test('lets an empty plain array fit any dtype', () => {
    expect(stack([[], new Int8Array(0)])).toMatchObject({ dtype: 'int8', shape: [2, 0] });
  });

  test.each([
    ['another shape', [[1], [1, 2]]],
    ['another dtype', [[1], Int8Array.of(1)]],
  ])('refuses %s', (_, values) => {
    expectInvalid(() => stack(values), 'stack', 'values[1]');
  });

  test('refuses to pass rank 32', () => {
    const ofRank = (rank) => counting(...new Array(rank).fill(1));
    expect(stack([ofRank(31)]).shape).toHaveLength(32);
    expectOverLimit(() => stack([ofRank(32)]), 'stack', 'rank');
  });
});

describe('unstack', () => {
  test('gives the slices along an axis, without it', () => {
    expect(unstack(counting(2, 2), 1).map(toArray)).toEqual([
      [0, 2],
      [1, 3],
    ]);
  });

  test('agrees with the reference on any dtype, shape and axis', () => {
    expectAgreementForAll('unstack');
  });

  test('undoes stack', () => {
    forAll((draw) => {
      const first = draw.noise(draw.shape());
      const values = [first, ...draw.list(0, 3, () => draw.noise(first.shape, first.dtype))];
      const axis = draw.int(0, first.shape.length);
      expectSame(unstack(stack(values, axis), axis), values);
    });
  });

  test('refuses more than 2^20 slices', () => {
    expectOverLimit(() => unstack(hollow(2 ** 20 + 1, 0)), 'unstack', 'slices');
  });
});

describeRecorded('transpose');
describeRecorded('stack');
describeRecorded('unstack');
