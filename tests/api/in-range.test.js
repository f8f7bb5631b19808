import { inRange, toArray } from 'tensorcut';
import { FLOATS, INTEGERS, integerRange } from '../reference/dtypes.js';
import { expectInvalid, expectSame } from '../support/assertions.js';
import { Draw, SPREADS } from '../support/draw.js';
import { readFixture } from '../support/fixtures.js';
import { expectAgreement, expectAgreementForAll } from '../support/properties.js';
import { counting, tensorOf } from '../support/samples.js';

const flagsOf = (...args) => [...inRange(...args).data];
const SIDES = ['left', 'right', 'both'];

describe('inRange', () => {
  test('gives the bool mask of low <= x < high', () => {
    expectSame(inRange(counting(2, 2), 1, 3), tensorOf('bool', [0, 1, 1, 0], [2, 2]));
  });

  test('agrees with the reference on any dtype and option', () => {
    expectAgreementForAll('inRange', 800);
  });

  test.each(readFixture('between').cases)("is pandas' between, closed $title", (each) => {
    expectSame(inRange(...each.args), each.result);
  });

  test.each(FLOATS)('takes an infinite bound as none, and NaN as false, in %s', (dtype) => {
    const x = tensorOf(dtype, [-Infinity, 0, Infinity, NaN]);
    for (const closed of SIDES) {
      expect(flagsOf(x, -Infinity, Infinity, { closed })).toEqual([1, 1, 1, 0]);
    }
  });

  test('takes NaN of any sign and payload as false', () => {
    const x = new Float32Array(Uint32Array.of(0x7f800001, 0xff800001, 0xffffffff).buffer);
    expect(flagsOf(x, -Infinity, Infinity)).toEqual([0, 0, 0]);
  });

  test('has -0 equal 0 at either end', () => {
    for (const zero of [0, -0]) {
      expect(flagsOf([-0, 0], zero, zero, { closed: 'both' })).toEqual([1, 1]);
      expect(flagsOf([-0, 0], -1, zero)).toEqual([0, 0]);
      expect(flagsOf([-0, 0], zero, 1, { closed: 'right' })).toEqual([0, 0]);
    }
  });

  test('rounds the bounds to float32 for float32 input, but not past each other', () => {
    expect(flagsOf(Float32Array.of(0.7), 0.7, 1)).toEqual([1]);
    expect(flagsOf(Float32Array.of(1), 1.00000002, 1.00000001, { closed: 'both' })).toEqual([0]);
  });

  test.each(INTEGERS)('compares %s exactly, at and beyond its extremes', (dtype) => {
    const [min, max] = integerRange(dtype);
    const x = tensorOf(dtype, [min, min + 1n, 1n, max - 1n, max]);
    const bounds = [-Infinity, min - 1n, min, 0.5, max - 1n, max, max + 1n, Infinity];
    for (const closed of SIDES) {
      for (const low of bounds) {
        for (const high of bounds) expectAgreement('inRange', x, low, high, { closed });
      }
    }
  });

  test.each([1, 3, 20_000])('spreads a mask over rows of %i, across blocks', (width) => {
    const draw = Draw.seeded(width);
    const rows = Math.ceil(35_000 / width);
    const x = draw.numbers([rows, width], 'int16', SPREADS.even);
    expectAgreement('inRange', x, -5, 9, { where: draw.ids([rows], 2, 'random') });
  });

  test('chains filters in one array', () => {
    const mask = inRange([1, 2, 3], 2, Infinity);
    const chained = inRange([5, 5, 9], 0, 6, { where: mask, out: mask.data });
    expect(chained.data).toBe(mask.data);
    expect(toArray(chained)).toEqual([false, true, false]);
  });

  test('takes Dates as bounds of float64 milliseconds only', () => {
    expect(flagsOf([new Date(5), new Date(9)], new Date(0), new Date(9))).toEqual([1, 0]);
    expectInvalid(() => inRange(Int32Array.of(5), 0, new Date(9)), 'inRange', 'high', 'timeUnit');
  });

  const bytes = new Uint8Array(3);
  test.each([
    ['a NaN bound', [[1], NaN, 2], 'low'],
    ['an invalid Date', [[1], 0, new Date(NaN)], 'high'],
    ['a missing bound', [[1], 0], 'high'],
    ['a list as a bound', [[1], [0], 2], 'low'],
    ['strings', [['a'], 0, 2], 'string'],
    ['an open range', [[1], 0, 2, { closed: 'neither' }], 'closed'],
    ['a mask of another shape', [[1], 0, 2, { where: [1, 1] }], 'where'],
    ['an out that is x', [bytes, 0, 2, { out: bytes }], 'out'],
    [
      'an out that is shifted from where',
      [[1, 2], 0, 2, { where: bytes.subarray(1), out: bytes.subarray(0, 2) }],
      'out',
    ],
  ])('refuses %s', (_, args, mention) => {
    expectInvalid(() => inRange(...args), 'inRange', mention);
  });
});
