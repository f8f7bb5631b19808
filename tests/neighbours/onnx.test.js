import { Tensor as TransformersTensor } from '@huggingface/transformers';
import { Tensor } from 'onnxruntime-web';
import { concat, dynamicPartition, split, tensor, toArray } from 'tensorcut';
import { expectInvalid, expectSame } from '../support/assertions.js';

const SAMPLES = [
  ['float32', Float32Array.of(1.5, NaN, -0, 4)],
  ['float64', Float64Array.of(1.5, NaN, -0, 4)],
  ['float16', Uint16Array.of(0x3c00, 0x7e01, 0x8000, 0xc000)],
  ['int8', Int8Array.of(-1, 2, 3, 4)],
  ['uint8', Uint8Array.of(255, 2, 3, 4)],
  ['int16', Int16Array.of(-1, 2, 3, 4)],
  ['uint16', Uint16Array.of(65535, 2, 3, 4)],
  ['int32', Int32Array.of(-1, 2, 3, 4)],
  ['uint32', Uint32Array.of(2 ** 32 - 1, 2, 3, 4)],
  ['int64', BigInt64Array.of(-(2n ** 63n), 2n ** 53n + 1n, 3n, 4n)],
  ['uint64', BigUint64Array.of(2n ** 64n - 1n, 2n, 3n, 4n)],
  ['bool', Uint8Array.of(1, 0, 0, 1)],
  ['string', ['a', '', 'café', 'd']],
];

describe.each([
  ['an ONNX Runtime tensor', (...args) => new Tensor(...args)],
  ['a cloned ONNX Runtime tensor', (...args) => structuredClone(new Tensor(...args))],
  ['a Transformers.js tensor', (...args) => new TransformersTensor(...args)],
])('%s', (_, make) => {
  test.each(SAMPLES)('of %s keeps its dtype, shape and bits', (dtype, data) => {
    expectSame(concat([make(dtype, data, [2, 1, 2])]), { dtype, shape: [2, 1, 2], data });
  });

  test('may be a scalar, or empty', () => {
    expect(toArray(make('int32', Int32Array.of(7), []))).toBe(7);
    expectSame(tensor(make('string', [], [0, 2])), { dtype: 'string', shape: [0, 2], data: [] });
  });

  test('serves as ids', () => {
    const ids = make('int64', BigInt64Array.of(1n, 0n, 1n), [3]);
    expectSame(dynamicPartition([5, 6, 7], ids, 2).map(toArray), [[6], [5, 7]]);
  });

  test('is refused in a packed dtype', () => {
    expectInvalid(() => tensor(make('int4', Uint8Array.of(1), [2])), 'tensor', 'int4');
  });
});

test.each(SAMPLES)('a result of %s makes an ONNX Runtime tensor', (type, values) => {
  const [, { dtype, data, shape }] = split(new Tensor(type, values, [2, 2]), 2);
  const back = new Tensor(dtype, data, shape);
  expectSame(tensor(back), { dtype: type, shape: [1, 2], data: values.slice(2) });
});

test('a view shares the memory of an ONNX Runtime tensor', () => {
  const source = new Tensor('float32', Float32Array.of(1, 2), [1, 2]);
  expect(split(source, 2, 1, { view: true })[1].data.buffer).toBe(source.data.buffer);
});

test('a tensor on the GPU is refused until its data is downloaded', async () => {
  const download = async () => Float32Array.of(1, 2);
  const remote = Tensor.fromGpuBuffer({}, { dataType: 'float32', dims: [2], download });
  expectInvalid(() => tensor(remote), 'tensor', 'gpu-buffer', 'getData()');
  expectInvalid(() => tensor(new TransformersTensor(remote)), 'tensor', 'getData()');
  await remote.getData();
  expectSame(toArray(remote), [1, 2]);
});

test('a disposed tensor is refused, also once cloned', () => {
  const disposed = new Tensor('float32', [1], [1]);
  disposed.dispose();
  expectInvalid(() => tensor(disposed), 'tensor', 'disposed');
  expectInvalid(() => tensor(structuredClone(disposed)), 'tensor', 'disposed');
});

test('a tensor whose data was transferred away is refused', () => {
  const moved = new Tensor('float32', [1], [1]);
  structuredClone(moved, { transfer: [moved.data.buffer] });
  expectInvalid(() => tensor(moved), 'tensor', 'detached');
});
