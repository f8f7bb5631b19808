// Each object is refused, and what the message says to pass instead gives the right values.
import { numpy as jax } from '@jax-js/jax';
import * as tf from '@tensorflow/tfjs';
import { tableFromArrays } from 'apache-arrow';
import * as np from 'numpy-ts';
import { bucketize, fromArrow, tensor, toArray } from 'tensorcut';
import { expectInvalid, expectSame } from '../support/assertions.js';

const ROWS = [
  [1, 2, 3],
  [4, 5, 6],
];
const COLUMNS = [
  [1, 4],
  [2, 5],
  [3, 6],
];

beforeAll(() => {
  tf.enableProdMode();
  return tf.setBackend('cpu');
});

test.each([
  ['TensorFlow.js', () => tf.tensor(ROWS).transpose()],
  ['jax-js', () => jax.array(ROWS).transpose()],
])('%s', (_, make) => {
  const t = make();
  const advice = '{ data: t.dataSync(), shape: t.shape }';
  expectInvalid(() => tensor(t), 'tensor', advice);
  expectInvalid(() => bucketize(t, [0]), 'bucketize', advice);
  expectSame(toArray({ data: t.dataSync(), shape: t.shape }), COLUMNS);
});

test.each([
  ['whole', (array) => array, ROWS],
  ['sliced', (array) => array.slice('1:'), [ROWS[1]]],
  ['transposed', (array) => array.T, COLUMNS],
])('numpy-ts, %s', (_, viewOf, expected) => {
  const view = viewOf(np.array(ROWS));
  expectInvalid(() => tensor(view), 'tensor', 'strides', 'nested arrays', 'row-major copy');
  expectSame(toArray(view.toArray()), expected);
  expectSame(toArray({ data: view.copy().data, shape: view.shape }), expected);
});

test('Arrow', () => {
  const table = tableFromArrays({ delay: Int16Array.of(1, 2) });
  for (const data of [table, table.batches[0], table.getChild('delay')]) {
    expectInvalid(() => bucketize(data, [0]), 'bucketize', 'fromArrow(column)');
  }
  expectSame(toArray(fromArrow(table.getChild('delay'))), [1, 2]);
});
