import { bucketize, toArray } from 'tensorcut';
import { INTEGERS, NUMERIC, integerRange } from '../reference/dtypes.js';
import { range } from '../reference/shapes.js';
import { expectInvalid, expectSame } from '../support/assertions.js';
import { Draw, SPREADS } from '../support/draw.js';
import { expectAgreement, expectAgreementForAll } from '../support/properties.js';
import { counting, hollow, tensorOf } from '../support/samples.js';

const bucketsOf = (...args) => toArray(bucketize(...args));
const RULES = ['left', 'right'].flatMap((closed) => [{ closed }, { closed, compat: 'tensorflow' }]);

describe('bucketize', () => {
  test('agrees with the reference on any dtype, structure and option', () => {
    expectAgreementForAll('bucketize', 2000);
  });

  test.each(NUMERIC)('handles every vector tail of %s', (dtype) => {
    const draw = Draw.seeded(5);
    for (const length of range(36)) {
      for (const narrow of ['int32', 'uint16', 'uint8']) {
        const cuts = draw.boundaries(draw.pick([3, 40]), SPREADS.even);
        const input = draw.numbers([length], dtype, SPREADS.even);
        expectAgreement('bucketize', input, cuts, { dtype: narrow });
      }
    }
  });

  test('counts the boundaries at or below each value, as int32', () => {
    expectSame(bucketize(counting(2, 2), [1, 3]), tensorOf('int32', [0, 1, 1, 2], [2, 2]));
  });

  test("puts a value on a boundary in the lower bucket with closed: 'right'", () => {
    expect(bucketsOf([0, 1, 2, 3], [1, 3], { closed: 'right' })).toEqual([0, 0, 1, 1]);
  });

  test.each(['float16', 'bfloat16', 'float32', 'float64'])('places %s NaN as asked', (dtype) => {
    const input = tensorOf(dtype, [NaN, Infinity]);
    expect(bucketsOf(input, [0, Infinity], { closed: 'right' })).toEqual([2, 1]);
    expect(bucketsOf(input, [0, Infinity], { nan: 'separate' })).toEqual([3, 2]);
    expect(bucketsOf(input, [], { nan: 'separate' })).toEqual([1, 0]);
  });

  test('gives each position its own list', () => {
    const cuts = tensorOf('float64', [1, 3, 4, 5], [2, 2]);
    expect(bucketsOf(counting(3, 2), cuts).flat()).toEqual([0, 0, 1, 0, 2, 2]);
  });

  test('is quick on an empty input, however large its other dimensions', () => {
    expect(bucketize(hollow(2 ** 31 - 1, 0), hollow(0, 5)).shape).toEqual([2 ** 31 - 1, 0]);
  });
});

describe('precision', () => {
  test.each([
    ['float64', 0.1, 0.1, 1],
    ['float64', 0.69999999, 0.7, 0],
    ['float32', 0.7, 0.7, 1],
    ['float16', 1, 1 + 2 ** -30, 1],
    ['float16', 1, 1 + 2 ** -20, 0],
    ['bfloat16', 1, 1 + 2 ** -20, 0],
    ['int32', 16777216, 16777217, 0],
    ['int64', 1699999999n, 1.7e9, 0],
    ['int64', 2n ** 53n, 2n ** 53n + 1n, 0],
    ['float64', 2 ** 53, 2n ** 53n + 1n, 0],
    ['uint64', 2n ** 64n - 1n, 2 ** 64, 0],
  ])('%s %s against %s is bucket %i', (dtype, value, boundary, bucket) => {
    expect(bucketsOf(tensorOf(dtype, [value]), [boundary])).toEqual([bucket]);
  });

  test.each(RULES)('subnormal numbers are ordinary, and -0 equals 0, with %j', (options) => {
    const expected = options.closed === 'left' ? [0, 2, 2, 2, 3] : [0, 0, 0, 2, 2];
    const input = Float32Array.of(-1e-45, -0, 0, 1e-45, 1e-40);
    expect(bucketsOf(input, [0, -0, 1e-40], options)).toEqual(expected);
  });

  test.each(INTEGERS)('%s is right at its extremes, against boundaries beyond them', (dtype) => {
    const [min, max] = integerRange(dtype);
    const input = tensorOf(dtype, [min, min + 1n, 0n, max / 2n, max / 2n + 1n, max - 1n, max]);
    const near = [min - 1n, min, min + 1n, 1.5, max / 2n + 1n, max - 1n, max, max + 1n];
    const cuts = [-Infinity, -1e300, ...near, 10n ** 400n, Infinity];
    for (const options of RULES) {
      for (const list of [cuts, ...cuts.map((cut) => [cut])]) {
        expectAgreement('bucketize', input, list, options);
      }
    }
  });

  test.each(['float32', 'float64'])('%s is right at its extremes', (dtype) => {
    const sizes = [0, 5e-324, 1e-45, 1, 3.4028234663852886e38, 1e39, Number.MAX_VALUE, Infinity];
    const values = [...sizes.map((size) => -size).reverse(), ...sizes];
    const lists = [values, [-(10n ** 400n), 10n ** 400n], ...values.map((cut) => [cut])];
    for (const options of RULES) {
      for (const list of lists)
        expectAgreement('bucketize', tensorOf(dtype, values), list, options);
    }
  });

  test.each(['int32', 'uint32', 'int64', 'uint64'])(
    '%s rounds as float32 does, for compat',
    (dtype) => {
      const top = dtype.endsWith('32') ? 2n ** 30n : 2n ** 62n;
      const unit = top / 2n ** 25n;
      const values = range(17).flatMap((k) =>
        [-1n, 0n, 1n].map((d) => top + BigInt(k - 4) * unit + d),
      );
      const signed = dtype.startsWith('u')
        ? values
        : [...values.map((v) => -v).reverse(), ...values];
      for (const options of RULES)
        expectAgreement('bucketize', tensorOf(dtype, signed), signed, options);
    },
  );

  test.each(['int8', 'uint8', 'int16', 'uint16', 'float16', 'bfloat16'])(
    'every %s lands in its bucket',
    (dtype) => {
      const { data } = tensorOf(dtype, []);
      const count = 256 ** data.BYTES_PER_ELEMENT;
      const input = { dtype, shape: [count], data: new data.constructor(range(count)) };
      const cuts = [-32768, -128, -0.5, 0, 6e-8, 1, 127, 127.5, 255, 32767, 65504, 65535];
      expectAgreement('bucketize', input, cuts, { nan: 'separate' });
    },
  );
});

describe('narrow results', () => {
  test.each([
    ['uint8', 255],
    ['uint16', 65535],
  ])('%s takes %i boundaries, and no higher bucket', (dtype, most) => {
    expectSame(bucketize([-1, 1e6], range(most), { dtype }), tensorOf(dtype, [0, most]));
    expect(bucketsOf([NaN], range(most - 1), { dtype, nan: 'separate' })).toEqual([most]);
    expectInvalid(() => bucketize([0], range(most + 1), { dtype }), 'bucketize', dtype);
    expectInvalid(
      () => bucketize([0], range(most), { dtype, nan: 'separate' }),
      'bucketize',
      dtype,
    );
  });

  test.each(['int32', 'uint16', 'uint8'])('an out of %s sets the dtype', (dtype) => {
    const memory = tensorOf(dtype, [9, 9, 9, 9]).data;
    const out = memory.subarray(1, 3);
    const result = bucketize([0, 2], [1], { out });
    expect(result.data).toBe(out);
    expect([result.dtype, ...memory]).toEqual([dtype, 9, 0, 1, 9]);
  });

  test('an out that is the input is refused', () => {
    const out = Int32Array.of(1, 2);
    expectInvalid(() => bucketize(out, [1], { out }), 'bucketize', 'out');
  });

  test('out is unwritten after a refusal', () => {
    const out = Int32Array.of(9, 9);
    expectInvalid(
      () => bucketize({ values: [1, 2], rowSplits: [0, 3] }, [1], { out }),
      'bucketize',
    );
    expectSame(out, Int32Array.of(9, 9));
  });
});

describe('sparse and ragged input', () => {
  test('a sparse tensor keeps its indices and shape, as tensors', () => {
    const sparse = { indices: [[1, 0]], values: [5], denseShape: Int32Array.of(2, 3) };
    expectSame(bucketize(sparse, [1]), {
      indices: tensorOf('float64', [1, 0], [1, 2]),
      values: tensorOf('int32', [1]),
      denseShape: tensorOf('int32', [2, 3]),
    });
  });

  test.each([
    ['sparse', { indices: [[0, 0]], values: [5], denseShape: [1, 1] }],
    ['ragged', { values: counting(2, 1), rowSplits: [0, 1, 2] }],
  ])('a %s tensor cannot have a list for each position', (_, input) => {
    expectInvalid(() => bucketize(input, [[1]]), 'bucketize', 'boundaries');
  });
});

describe('refusals', () => {
  test.each([
    ['falling boundaries', [1, 3, 2], 'boundaries[2]'],
    ['bigints that fall by 1', [2n ** 60n + 1n, 2n ** 60n], 'boundaries[1]'],
    ['boundaries that fall before rounding', [1.00000002, 1.00000001], 'boundaries[1]'],
    ['a NaN boundary', [1, NaN, 3], 'boundaries[1]'],
    ['a lone NaN boundary', Float32Array.of(NaN), 'boundaries[0]'],
    ['a fall in the second list', tensorOf('int8', [1, 2, 4, 3], [2, 2]), 'boundaries'],
    ['lists for other positions', counting(3, 1), 'boundaries'],
    ['a scalar boundary', 1, 'boundaries'],
    ['a string among boundaries', [1, '2'], 'boundaries[1]'],
    ['bool boundaries', [false, true], 'boundaries'],
  ])('%s', (_, boundaries, mention) => {
    expectInvalid(() => bucketize(hollow(0, 2), boundaries), 'bucketize', mention);
  });

  test.each([
    ['bool', [true]],
    ['string', ['a']],
    ['complex64', tensorOf('complex64', [1, 2], [1])],
  ])('%s input', (dtype, input) => {
    expectInvalid(() => bucketize(input, [1]), 'bucketize', 'input', dtype);
  });

  test.each([
    ['closed', 'both'],
    ['nan', 'first'],
    ['compat', 'numpy'],
    ['dtype', 'int8'],
  ])('%s: %p', (name, value) => {
    expectInvalid(() => bucketize([1], [1], { [name]: value }), 'bucketize', name, value);
  });

  test.each([
    ['of floats', { out: new Float32Array(1) }],
    ['of the wrong length', { out: new Int32Array(2) }],
    ['at odds with dtype', { out: new Int32Array(1), dtype: 'uint8' }],
  ])('an out %s', (_, options) => {
    expectInvalid(() => bucketize([1], [1], options), 'bucketize', 'out');
  });
});
