import {
  booleanMask,
  dynamicPartition,
  dynamicStitch,
  gather,
  padRows,
  partitioner,
  toArray,
  toRagged,
  unpadRows,
} from 'tensorcut';
import type { RaggedTensor, Tensor } from 'tensorcut';

type Rows<Values> = RaggedTensor<Values, Tensor<'int32'>>;

const floats = new Float32Array(2);
const plan = partitioner([0, 1], 2, { outOfRange: 'drop' });
const tokens: Rows<Tensor<'int64'>> = toRagged([[1], []], { dtype: 'int64' });
const words: Rows<Tensor<'string'>> = toRagged([['a'], []]);
const nested = { values: words, rowSplits: [0, 1, 2] };

export const dense: Tensor<'float32'>[] = [
  ...dynamicPartition(floats, [0, 1], 2, { out: floats, outOfRange: 'drop' }),
  ...plan.partition(floats, { out: floats }),
  plan.pack(floats, { out: floats }).values,
  plan.stitch([floats, undefined], { out: floats }),
  plan.stitch(plan.pack(floats), { out: floats }),
  dynamicStitch([[0, 1]], [floats], { out: floats }),
  gather(floats, [0], 0, { out: floats }),
  booleanMask(floats, [true, false], -1, { out: floats }),
  padRows([floats]).values,
  padRows(tokens, { dtype: 'float32' }).values,
];

export const strings: Tensor<'string'> = plan.stitch([['a', 'b'], []]);

export const ragged: Rows<Tensor<'int64'>>[] = [
  ...dynamicPartition(tokens, [0, 1], 2),
  ...plan.partition(tokens),
  plan.stitch([tokens, undefined]),
  gather(tokens, [0]),
  booleanMask(tokens, [true, false]),
  unpadRows(padRows(tokens).values, padRows(tokens).mask),
];

export const deeper: Rows<Rows<Tensor<'string'>>> = gather(nested, [0]);

type Nested<Value> = Value | Nested<Value>[];
export const lists: Nested<string> = toArray(nested);

// @ts-expect-error: out has the type of the result
plan.partition(floats, { out: new Int32Array(2) });
// @ts-expect-error: the same
gather(floats, [0], 0, { out: new Int32Array(1) });
// @ts-expect-error: there is no such option
plan.pack(floats, { colour: 1 });
// @ts-expect-error: ragged rows take no out
gather(tokens, [0], 0, { out: new BigInt64Array(1) });
// @ts-expect-error: only the option changes the dtype
export const unconverted: Tensor<'int32'> = padRows([[1]]).values;
