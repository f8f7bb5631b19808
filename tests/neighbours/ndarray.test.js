import fc from 'fast-check';
import ndarray from 'ndarray';
import { concat, split, tensor, toArray } from 'tensorcut';
import { expectInvalid, expectOverLimit, expectSame } from '../support/assertions.js';

const count = (length) => Array.from({ length }, (_, index) => index);
const counting = (...shape) =>
  ndarray(Int32Array.from(count(shape.reduce((a, b) => a * b))), shape);

/** Nested arrays of what the view's own `get` gives. */
function unpack(view, at = []) {
  if (at.length === view.shape.length) return view.get(...at);
  return count(view.shape[at.length]).map((index) => unpack(view, [...at, index]));
}

const expectRead = (view) => expectSame(toArray(view), unpack(view));

test.each([
  ['int8', Int8Array.of(1, 2, 3, -4)],
  ['uint8', Uint8ClampedArray.of(1, 2, 3, 4)],
  ['uint8', Buffer.of(1, 2, 3, 4)],
  ['uint16', Uint16Array.of(1, 2, 3, 4)],
  ['float32', Float32Array.of(1, NaN, -0, 4)],
  ['int64', BigInt64Array.of(1n, 2n, 3n, -4n)],
  ['uint64', BigUint64Array.of(1n, 2n, 3n, 2n ** 63n)],
  ['float64', [1, 2, 3, 4.5]],
  ['bool', [true, true, false, false]],
  ['string', ['a', 'b', 'c', 'd']],
])('an ndarray is read as %s by its data (case %#)', (dtype, data) => {
  const square = ndarray(data, [2, 2]);
  for (const view of [square, square.transpose(1, 0), square.step(-1, 1), square.pick(1)]) {
    expect(tensor(view).dtype).toBe(dtype);
    expectRead(view);
  }
});

test.each([
  ['transposed', (array) => array.transpose(2, 0, 1)],
  ['reversed', (array) => array.step(-1, -1, -1)],
  ['offset', (array) => array.lo(1, 2, 1)],
  ['cropped and thinned', (array) => array.hi(300, 200, 3).step(2, -3, 1)],
  ['one channel', (array) => array.pick(null, null, 2)],
  ['one element', (array) => array.pick(3, 2, 1)],
  ['empty', (array) => array.hi(0, 2, 3).step(-1, 1, 1)],
  ['broadcast', ({ data }) => ndarray(data, [500, 700], [0, 2], 5)],
  ['overlapping windows', ({ data }) => ndarray(data, [90_000, 4], [1, 1])],
])('a view of many blocks is read in its logical order: %s', (_, viewOf) => {
  expectRead(viewOf(counting(310, 290, 3)));
});

test('a clone, which has lost its methods and its dtype, is read as the view was', () => {
  const view = counting(3, 4).lo(1, 1).transpose(1, 0);
  expectSame(toArray(structuredClone(view)), unpack(view));
});

test('any strides and offset give what get() gives', () => {
  const axis = fc.tuple(fc.integer({ min: 0, max: 9 }), fc.integer({ min: -30, max: 30 }));
  const kind = fc.constantFrom(Uint8Array, Int16Array, Float32Array, Float64Array);
  const property = (axes, Kind) => {
    const [shape, stride] = [0, 1].map((part) => axes.map((pair) => pair[part]));
    expectRead(ndarray(Kind.from(count(2000)), shape, stride, 1000));
  };
  fc.assert(fc.property(fc.array(axis, { maxLength: 4 }), kind, property), {
    seed: 7,
    numRuns: 400,
  });
});

test('a transposed view keeps the payload of a NaN', () => {
  const bits = Uint32Array.from(count(4096), (index) => 0x7f800001 + index);
  const [floats, words] = [new Float32Array(bits.buffer), bits].map((data) =>
    ndarray(data, [64, 64]).transpose(1, 0),
  );
  expectSame(new Uint32Array(tensor(floats).data.buffer), Uint32Array.from(unpack(words).flat()));
});

test('only a contiguous view shares its memory', () => {
  const array = counting(4, 2);
  const [, last] = split(array.lo(2, 0), 2, 0, { view: true });
  expectSame(toArray(last), [[6, 7]]);
  expect(last.data.buffer).toBe(array.data.buffer);
  expect(concat([array.lo(2, 0)]).data.buffer.byteLength).toBe(16);
  expectInvalid(() => split(array.transpose(1, 0), 2, 0, { view: true }), 'split', 'contiguous');
});

test.each([
  ['reaches past its data', ndarray(new Int8Array(5), [2, 3]), 'data[5]'],
  ['reaches before its data', ndarray(new Int8Array(5), [3], [-1], 1), 'data[-1]'],
  ['has a fractional stride', ndarray(new Int8Array(5), [3], [0.5]), 'stride[0]'],
  ['has a generic store', ndarray({ length: 1, get: () => 0, set() {} }), 'a typed array'],
  ['is the nil array', counting(2).pick(0).pick(), 'offset'],
])('an ndarray that %s is refused', (_, view, mention) => {
  expectInvalid(() => tensor(view), 'tensor', mention);
});

test('a broadcast past the limit is refused before anything is allocated', () => {
  expectOverLimit(() => tensor(ndarray(new Int8Array(1), [2 ** 16, 2 ** 16], [0, 0])), 'tensor');
});
