import { runInNewContext } from 'node:vm';
import { concat, dynamicPartition, quantiles, split, tensor, tiling } from 'tensorcut';
import { ARRAYS, DTYPES } from '../reference/dtypes.js';
import { bytesOf } from '../reference/elements.js';
import { expectInvalid, expectSame } from '../support/assertions.js';
import { counting, detach, outOfBounds, tensorOf } from '../support/samples.js';

/** A lone input to concat is read and copied, so this shows what a kernel would be given. */
const readBack = (input) => concat([input]);

describe('a typed array', () => {
  test.each(DTYPES.slice(0, 10))('of %s is a tensor of rank 1', (dtype) => {
    const { data } = tensorOf(dtype, [1, 2, 3]);
    expectSame(readBack(data), { dtype, shape: [3], data });
  });

  test.each([
    ['a Buffer', () => Buffer.from([1, 2, 3])],
    ['clamped', () => Uint8ClampedArray.of(1, 2, 3)],
    ['a subarray', () => Uint8Array.of(9, 1, 2, 3, 9).subarray(1, 4)],
    ['from another realm', () => runInNewContext('Uint8Array.of(1, 2, 3)')],
    ['shared', () => new Uint8Array(new SharedArrayBuffer(3)).fill(1).fill(2, 1).fill(3, 2)],
    [
      'resizable',
      () => Object.assign(new Uint8Array(new ArrayBuffer(3, { maxByteLength: 9 })), [1, 2, 3]),
    ],
  ])('may be %s, and the result is an ordinary one', (_, make) => {
    const result = readBack(make());
    expectSame(result, tensorOf('uint8', [1, 2, 3]));
    expect(Object.getPrototypeOf(result.data)).toBe(Uint8Array.prototype);
    expect(result.data.buffer[Symbol.toStringTag]).toBe('ArrayBuffer');
    expect(result.data.buffer.resizable).toBe(false);
  });

  test('is refused once detached', () => {
    expectInvalid(() => tensor(detach(new Float32Array(4))), 'tensor', 'detached');
  });

  test('is refused once its buffer has shrunk from under it', () => {
    expectInvalid(() => tensor(outOfBounds()), 'tensor');
  });
});

describe('scalars and nested arrays', () => {
  test.each([
    ['a number', 1.5, tensorOf('float64', [1.5], [])],
    ['a bigint', -(2n ** 63n), tensorOf('int64', [-(2n ** 63n)], [])],
    ['a boolean', true, tensorOf('bool', [true], [])],
    ['a string', 'abc', tensorOf('string', ['abc'], [])],
    ['numbers', [[1], [-0]], tensorOf('float64', [1, -0], [2, 1])],
    ['booleans', [[true, false]], tensorOf('bool', [true, false], [1, 2])],
    ['strings', [['a'], ['']], tensorOf('string', ['a', ''], [2, 1])],
    ['[]', [], tensorOf('float64', [])],
    ['empty rows', [[], []], tensorOf('float64', [], [2, 0])],
    ['typed rows', [Int8Array.of(1), Int8Array.of(2)], tensorOf('int8', [1, 2], [2, 1])],
    ['empty typed rows', [new Int8Array(0)], tensorOf('int8', [], [1, 0])],
    ['arrays from another realm', runInNewContext('[[1, 2]]'), tensorOf('float64', [1, 2], [1, 2])],
  ])('%s: the dtype follows the kind of value', (_, input, expected) => {
    expectSame(tensor(input), expected);
  });

  test('typed rows keep the payload of a NaN', () => {
    const row = new Float32Array(Uint32Array.of(0x7f800001, 0xffc12345).buffer);
    expectSame(bytesOf(tensor([row]).data), bytesOf(row));
  });

  const withHole = Object.assign(new Array(3), { 0: 1, 2: 3 });

  test.each([
    ['a short row', [[1, 2], [3]], '[1]'],
    ['a long row', [[1], [2], [3, 4]], '[2]'],
    ['a number among rows', [[1], 2], '[1]'],
    ['a row among numbers', [1, [2]], '[1]'],
    ['a row after an empty one', [[], [1]], '[1]'],
    ['a string among numbers', [[1, 2, '3']], '[0][2]'],
    ['a bigint among numbers', [1, 2n], '[1]'],
    ['a number among booleans', [true, 1], '[1]'],
    ['typed rows of two dtypes', [Int8Array.of(1), Uint8Array.of(1)], '[1]'],
    ['null', [1, null], '[1]'],
    ['a hole', withHole, '[1]'],
    ['a bigint past int64', [0n, 2n ** 63n], '[1]'],
  ])('%s is an error that gives its place', (_, input, place) => {
    expectInvalid(() => tensor(input), 'tensor', place);
  });
});

describe('{ data, shape, dtype }', () => {
  test.each(DTYPES)('labels data as %s', (dtype) => {
    const lanes = dtype.startsWith('complex') ? 2 : 1;
    const data = dtype === 'string' ? ['a', 'b'] : new ARRAYS[dtype](2 * lanes);
    expectSame(readBack({ data, shape: [1, 2], dtype }), { dtype, shape: [1, 2], data });
  });

  test('takes its dtype from the data when it has none', () => {
    expectSame(tensor({ data: Int16Array.of(1, 2), shape: [2] }), tensorOf('int16', [1, 2]));
    expectSame(tensor({ data: ['a'], shape: [] }), tensorOf('string', ['a'], []));
  });

  test.each([
    ['too little data', { data: new Float32Array(5), shape: [2, 3] }, '5'],
    ['too much data', { data: new Float32Array(7), shape: [2, 3] }, '7'],
    ['half a complex number', { data: new Float32Array(3), shape: [3], dtype: 'complex64' }, '3'],
    ['a negative dimension', { data: new Float32Array(2), shape: [-1, -2] }, 'shape[0]'],
    ['a fractional dimension', { data: new Float32Array(3), shape: [2, 1.5] }, 'shape[1]'],
    ['an unknown dtype', { data: new Float32Array(1), shape: [1], dtype: 'real' }, 'real'],
    ['an inherited name', { data: new Int8Array(1), shape: [1], dtype: 'toString' }, 'toString'],
    ['data of another dtype', { data: new Float32Array(1), shape: [1], dtype: 'int32' }, 'int32'],
    ['a number among strings', { data: ['a', 1], shape: [2], dtype: 'string' }, '[1]'],
  ])('is refused with %s', (_, input, mention) => {
    expectInvalid(() => tensor(input), 'tensor', mention);
  });
});

test('half a complex number is no element of a strided view', () => {
  const data = Float32Array.of(1, 2, 3);
  const view = { dtype: 'complex64', shape: [2], data, stride: [1], offset: 0 };
  expectInvalid(() => tensor(view), 'tensor', 'data[1]');
});

describe.each([
  ['a bigint', (value) => BigInt(value)],
  ['a tensor of rank 0', (value) => tensorOf('int64', [value], [])],
])('a count, an axis or an index may be %s', (_, form) => {
  const plan = tiling([4], { tileShape: [2] });

  test.each([
    ['split', (of) => split(counting(2, 4), of(2), of(-1))],
    ['concat', (of) => concat([counting(2, 1), counting(2, 1)], of(1))],
    ['dynamicPartition', (of) => dynamicPartition([5, 6], [1, 0], of(3))],
    ['quantiles', (of) => quantiles([1, 2, 3], of(3))],
    ['tile', (of) => plan.tile(counting(4), of(1))],
  ])('in %s', (_, use) => expectSame(use(form), use(Number)));
});

describe('an image', () => {
  test('is [height, width, channels], with channels inferred from the length', () => {
    const image = { data: new Uint8ClampedArray(24), width: 3, height: 2, colorSpace: 'srgb' };
    expectSame(readBack(image), { dtype: 'uint8', shape: [2, 3, 4], data: new Uint8Array(24) });
  });

  test('keeps the dtype of its data', () => {
    const data = new Uint16Array(6);
    const image = { data, width: 1, height: 2, channels: 3 };
    expectSame(tensor(image), { dtype: 'uint16', shape: [2, 1, 3], data });
  });

  test.each([{}, { channels: 3 }])('is refused when its length does not fit (%j)', (extra) => {
    const image = { data: new Uint8Array(7), width: 2, height: 1, ...extra };
    expectInvalid(() => tensor(image), 'tensor', '7');
  });
});

describe('an object of unknown layout', () => {
  const data = new Float32Array(4);

  test('is refused when it has strides', () => {
    expectInvalid(() => tensor({ data, shape: [2, 2], strides: [1, 2] }), 'tensor', 'strides');
  });

  test('is told to pass dataSync() when its data is a method', () => {
    const foreign = { data: async () => data, shape: [2, 2], strides: [2], dtype: 'float32' };
    expectInvalid(() => tensor(foreign), 'tensor', '{ data: t.dataSync(), shape: t.shape }');
  });

  test.each([
    ['null', null],
    ['undefined', undefined],
    ['a symbol', Symbol('x')],
    ['a function', () => 1],
    ['an empty object', {}],
    ['an object with no prototype', Object.create(null)],
    ['data with no shape', { data }],
    ['an array-like object', { length: 1, 0: 1 }],
    ['an ArrayBuffer', data.buffer],
    ['a DataView', new DataView(data.buffer)],
    ['a Set', new Set([1])],
    ['an imitation of a typed array', { [Symbol.toStringTag]: 'Float32Array', length: 1 }],
    ['a ragged tensor', { values: data, rowSplits: [0, 4] }],
  ])('is refused: %s', (_, input) => {
    expectInvalid(() => tensor(input), 'tensor');
  });
});
