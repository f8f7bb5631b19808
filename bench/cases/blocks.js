import * as tc from 'tensorcut';
import { randomBytes, randomTensor } from '../data.js';
import * as loops from '../loops/blocks.js';
import * as onnx from '../peers/onnx.js';
import * as tfjs from '../peers/tfjs.js';
import { TINY } from '../sizes.js';
import { TFJS } from '../targets.js';

const ONNX = 'ONNX Runtime Web';
const copyOfResult = (_, result) => result.data;

/** A split along axis 1, and the concat that undoes it. `layout` gives the rows and the widths. */
function columnCases(name, { layout, values, splitRivals, concatRivals, alsoAt }) {
  return [
    {
      name: `splitV, ${name}`,
      input(size) {
        const [rows, widths] = layout(size);
        return [randomTensor([rows, widths.reduce((a, b) => a + b)], values), widths, 1];
      },
      ours: tc.splitV,
      rivals: { ...splitRivals, [ONNX]: onnx.split },
      native: 'split',
      alsoAt,
    },
    {
      name: `concat, ${name}`,
      input(size) {
        const [rows, widths] = layout(size);
        const whole = randomTensor([rows, widths.reduce((a, b) => a + b)], values);
        return [tc.splitV(whole, widths, 1), 1];
      },
      ours: tc.concat,
      rivals: { ...concatRivals, [ONNX]: onnx.concat },
      copyOf: copyOfResult,
      native: 'concat',
      alsoAt,
    },
  ];
}

/** The arguments of splitND, for a square that is cut 8 x 8 once `padding` is added. */
const gridInput = (padding) => (size) => {
  const side = Math.sqrt(size);
  const count = Math.min(8, side / 2);
  return [
    randomTensor([side - padding, side - padding]),
    [count, count],
    { paddings: [padding, padding] },
  ];
};

const tilesInput = (padding) => (size) => {
  const [whole, ...rest] = gridInput(padding)(size);
  return [tc.splitND(whole, ...rest), ...rest];
};

function gridCases(name, padding, more) {
  return [
    {
      name: `splitND, ${name}`,
      input: gridInput(padding),
      ours: tc.splitND,
      rivals: { loop: loops.splitGrid },
      native: 'split_grid',
      ...more,
    },
    {
      name: `concatND, ${name}`,
      input: tilesInput(padding),
      ours: tc.concatND,
      rivals: { loop: loops.concatGrid },
      copyOf: copyOfResult,
      native: 'concat_grid',
      ...more,
    },
  ];
}

const variableCases = [
  {
    name: 'readVariableSplitND, 8 x 8',
    input: gridInput(0),
    ours: {
      prepare(whole, counts) {
        const variable = new tc.Variable(whole);
        return () => tc.readVariableSplitND(variable, counts);
      },
    },
    rivals: { loop: loops.splitGrid },
  },
  {
    name: 'assignVariableConcatND, 8 x 8',
    input: tilesInput(0),
    ours: {
      prepare(tiles, counts) {
        const shape = tiles[0].shape.map((length, axis) => length * counts[axis]);
        const variable = new tc.Variable({ data: new Float32Array(shape[0] * shape[1]), shape });
        // The variable is read when the answer is checked, which is outside the timing.
        const answer = {
          get data() {
            return variable.read().data;
          },
        };
        return () => {
          tc.assignVariableConcatND(variable, tiles, counts);
          return answer;
        };
      },
    },
    rivals: {
      loop: {
        prepare(...args) {
          const target = loops.concatGrid(...args);
          return () => loops.concatGrid(...args, target);
        },
      },
    },
    copyOf: copyOfResult,
  },
];

export const cases = [
  // TensorFlow.js has no 8-bit tensors.
  ...columnCases('RGBA planes', {
    layout: (size) => [size, [1, 1, 1, 1]],
    values: randomBytes,
    splitRivals: { loop: loops.splitRgba },
    concatRivals: { loop: loops.concatRgba },
  }),
  ...columnCases('RGB planes', {
    layout: (size) => [Math.floor((4 * size) / 3), [1, 1, 1]],
    values: randomBytes,
    splitRivals: { loop: loops.splitRgb },
    concatRivals: { loop: loops.concatRgb },
  }),
  ...columnCases('3 blocks of columns', {
    // [1820, 2304] at the main size.
    layout: (size) => (size === TINY ? [2, [3, 3, 2]] : [Math.floor(size / 2304), [768, 768, 768]]),
    splitRivals: { loop: loops.splitColumns, [TFJS]: tfjs.split },
    concatRivals: { loop: loops.concatColumns, [TFJS]: tfjs.concat },
    alsoAt: [TINY],
  }),
  {
    name: 'split, 2 blocks of rows',
    input: (size) => [randomTensor([size / 4, 4]), 2, 0],
    ours: tc.split,
    rivals: {
      loop: ({ data }) => [data.slice(0, data.length / 2), data.slice(data.length / 2)],
      [TFJS]: tfjs.split,
    },
    alsoAt: [TINY],
  },
  ...gridCases('8 x 8', 0, { alsoAt: [TINY] }),
  ...gridCases('8 x 8, padded', 1, { native: undefined }),
  ...variableCases,
];
