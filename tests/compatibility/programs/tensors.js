import * as arrow from 'apache-arrow';
import { DTYPES, REAL_DTYPES } from '../draw.js';
import { small } from '../outcomes.js';

function codeOf(call) {
  try {
    return { returned: call() };
  } catch ({ name, code }) {
    return { name, code };
  }
}

export const tensors = {
  'tensor converts whole numbers': (tc, draw) =>
    tc.tensor(draw.numbers(draw.shape(), draw.pick('int8', 'uint16', 'int32', 'int64')), {
      dtype: draw.inTurn([...REAL_DTYPES, 'bool']),
    }),

  'tensor rounds floats': (tc, draw) =>
    tc.tensor(draw.numbers([draw.rows(2), 2], draw.pick('float32', 'float64'), [-0, 1e-42, 1e30]), {
      dtype: draw.inTurn(['float16', 'bfloat16', 'float32', 'float64', 'bool']),
      shape: [2, -1],
    }),

  'toArray, and tensor of what it gives': small((tc, draw) => {
    const value = draw.bits(draw.shape());
    const nested = tc.toArray(value);
    // Without a dtype, bigints are read as int64, which cannot hold these.
    return [nested, value.dtype === 'uint64' || tc.toArray(tc.tensor(nested))];
  }),

  'strided and Fortran-ordered input': (tc, draw) => {
    const [rows, columns] = draw.shape(2);
    const { data, dtype } = draw.bits([2 * rows * columns], draw.inTurn(REAL_DTYPES.slice(0, 10)));
    const shape = [rows, columns];
    return [
      { data, shape, stride: [1, rows], offset: 1 },
      { data, shape, stride: [-2 * columns, 2], offset: 2 * columns * (rows - 1) },
      { data, shape, stride: [0, 1], offset: 0 },
      { data: data.subarray(0, rows * columns), dims: shape, type: dtype },
      { data: data.subarray(0, 2 * rows * columns), width: columns, height: rows },
      {
        data: draw.bits(shape, 'int16').data,
        shape,
        dtype: 'i2',
        fortranOrder: true,
      },
    ].map((input) => tc.tensor(input));
  },

  'tensor JSON is written as before': small((tc, draw) => tc.tensorToJSON(draw.bits(draw.shape()))),

  'saved tensor JSON opens': small((tc, draw, saved) =>
    tc.toArray(tc.tensorFromJSON(saved(() => tc.tensorToJSON(draw.bits([3, 2]))))),
  ),

  'empty tensors and scalars': small((tc, draw) => {
    const [empty, scalar] = [draw.bits([0, 4]), draw.bits([], draw.inTurn(DTYPES))];
    return [
      tc.split(empty, 2, 1),
      tc.concat([empty, empty]),
      tc.dynamicPartition(empty, [], 2),
      tc.dynamicPartition(scalar, 1, 2),
      tc.dynamicStitch([2], [scalar]),
      tc.splitND(empty, [1, 2]),
      [tc.size(empty), tc.size(scalar), tc.summary([]), tc.histogram([], [1])],
      [tc.bucketize([], [1]), tc.bucketize(3, [1]), tc.toArray(tc.quantiles([], 3))],
    ];
  }),

  fromArrow: small((tc, draw) => {
    const item = new arrow.Field('item', new arrow.Int16(), true);
    const number = () => draw.int(0, 99);
    const [type, value] = draw.inTurn([
      [new arrow.Float32(), number],
      [new arrow.Float16(), number],
      [new arrow.Int8(), number],
      [new arrow.Int64(), () => BigInt(number())],
      [new arrow.Bool(), () => number() > 50],
      [new arrow.TimestampMillisecond(), number],
      [new arrow.FixedSizeList(2, item), () => draw.list(2, number)],
      [new arrow.List(item), () => draw.list(draw.int(0, 3), number)],
    ]);
    const column = (item) => {
      const chunk = () => arrow.vectorFromArray(draw.list(draw.int(3, 30), item), type);
      return chunk().concat(chunk()).slice(2);
    };
    const withNulls = tc.fromArrow(
      column((row) => (row % 5 === 2 ? null : value())),
      { nulls: 'nan' },
    );
    return [tc.fromArrow(column(value)), tc.toArray(withNulls.values ?? withNulls)];
  }),

  'refusals keep their codes': small((tc, draw) =>
    codeOf(
      draw.inTurn([
        () => tc.dynamicPartition([1, 2], [0, 2], 2),
        () => tc.dynamicPartition([1, 2], [0, 0.5], 2),
        () => tc.dynamicPartition([1, 2], [0], 2),
        () => tc.dynamicStitch([[-1]], [[1]]),
        () => tc.split([1, 2, 3], 2),
        () => tc.splitV([1, 2, 3], [-1, -1]),
        () => tc.concat([[1], ['a']]),
        () => tc.concat([[1]], 0, { out: new Float64Array(2) }),
        () => tc.splitND([1, 2, 3], [2]),
        () => tc.bucketize([1], [2, 1]),
        () => tc.bucketize([1], [NaN]),
        () => tc.size({ indices: [[5]], values: [1], denseShape: [2] }),
        () => tc.summaryAnalyzer().merge(tc.sizeAnalyzer()),
        () => tc.analyzerFromJSON({ ...tc.sizeAnalyzer().toJSON(), size: 1 }),
        () => tc.tiling([4], { tileShape: [2], overlap: 2 }),
        () => tc.tensor([1.5], { dtype: 'int8' }),
      ]),
    ),
  ),
};
