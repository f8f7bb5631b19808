import * as tc from 'tensorcut';
import { randomTensor } from '../data.js';
import * as loops from '../loops/scores.js';
import { faster, fasterThanAll } from '../targets.js';

const VOCABULARY = 151_936;

const overPlanes = (name, planes, size) => ({
  name: `argmax, ${name}`,
  size,
  input: (elements) => [randomTensor([1, planes, Math.ceil(elements / planes)]), 1],
  ours: tc.argmax,
  rivals: { 'loop by planes': loops.argmaxOfPlanes, 'loop by cells': loops.argmaxOfCells },
  out: { targets: [fasterThanAll(6)] },
});

const overRows = (length, factor) => ({
  name: `argmax, last axis of ${length}`,
  input: (size) => [randomTensor([Math.ceil(size / length), length]), -1],
  ours: tc.argmax,
  rivals: { loop: loops.argmaxOfRows },
  out: { targets: [faster('loop', factor)] },
});

export const cases = [
  overPlanes('16 planes', 16, 2 ** 22),
  overPlanes('axis 1 of [1, 80, 8400]', 80, 80 * 8400),
  ...[3, 10, 32].map((length) => overRows(length, 1)),
  ...[1000, VOCABULARY].map((length) => overRows(length, 2)),
  {
    name: 'topK, 50 of 151,936',
    size: VOCABULARY,
    input: (size) => [randomTensor([1, size]), Math.min(50, size)],
    ours: tc.topK,
    rivals: { heap: loops.topKByHeap },
    targets: [faster('heap', 2)],
  },
  {
    name: 'topK, 2 of 8 in each row',
    size: 2 ** 18,
    input: (size) => [randomTensor([size / 8, 8]), 2],
    ours: tc.topK,
    rivals: { heap: loops.topKByHeap },
  },
];
