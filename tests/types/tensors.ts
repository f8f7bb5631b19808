import { expectTypeOf } from 'expect-type';
import {
  Variable,
  concat,
  concatND,
  dynamicPartition,
  dynamicStitch,
  partitioner,
  readVariableSplitND,
  split,
  splitND,
  splitV,
  tensor,
} from 'tensorcut';

const floats = new Float32Array(4);
const shorts = { data: new Int16Array(4), shape: [2, 2] };
declare const image: ImageData;

// Each kind of input has its dtype.
expectTypeOf(tensor(floats).dtype).toEqualTypeOf<'float32'>();
expectTypeOf(tensor(shorts).dtype).toEqualTypeOf<'int16'>();
expectTypeOf(tensor(new Uint8ClampedArray(1)).dtype).toEqualTypeOf<'uint8'>();
expectTypeOf(tensor(new BigUint64Array(1)).dtype).toEqualTypeOf<'uint64'>();
expectTypeOf(tensor(image).dtype).toEqualTypeOf<'uint8'>();
expectTypeOf(tensor(1).dtype).toEqualTypeOf<'float64'>();
expectTypeOf(tensor([[1], [2]]).dtype).toEqualTypeOf<'float64'>();
expectTypeOf(tensor([1n]).dtype).toEqualTypeOf<'int64'>();
expectTypeOf(tensor([true]).dtype).toEqualTypeOf<'bool'>();
expectTypeOf(tensor([floats, floats]).dtype).toEqualTypeOf<'float32'>();
expectTypeOf(tensor(['a']).data).toEqualTypeOf<string[]>();

// A dtype that is asked for, or given as a label, wins.
expectTypeOf(tensor([1], { dtype: 'int8' }).data).toExtend<Int8Array>();
const halves = tensor({ data: new Uint16Array(2), shape: [2], dtype: 'float16' as const });
expectTypeOf(halves.dtype).toEqualTypeOf<'float16'>();
expectTypeOf(split(halves, 2)[0].dtype).toEqualTypeOf<'float16'>();

// Cutting and joining keep it.
expectTypeOf(splitV(floats, [1, -1])[0].data).toExtend<Float32Array>();
expectTypeOf(splitV(floats, [1, -1])[0].data).not.toBeAny();
expectTypeOf(split(shorts, 2, -1)[0].dtype).toEqualTypeOf<'int16'>();
expectTypeOf(concat([floats, floats]).dtype).toEqualTypeOf<'float32'>();
expectTypeOf(concat(split(shorts, 2)).dtype).toEqualTypeOf<'int16'>();
expectTypeOf(splitND(shorts, [2, 1], { paddings: 'auto' })[0].dtype).toEqualTypeOf<'int16'>();
expectTypeOf(concatND([floats], [1], { shape: [3] }).dtype).toEqualTypeOf<'float32'>();
expectTypeOf(dynamicPartition(['a'], [true], 2)[0].dtype).toEqualTypeOf<'string'>();
expectTypeOf(dynamicStitch([[0, 1]], [shorts]).dtype).toEqualTypeOf<'int16'>();

const plan = partitioner([0, 1, 1, 0], 3);
expectTypeOf(plan.counts).toExtend<Int32Array>();
expectTypeOf(plan.partition(floats)[0].dtype).toEqualTypeOf<'float32'>();
expectTypeOf(plan.pack(floats).values.dtype).toEqualTypeOf<'float32'>();
expectTypeOf(plan.pack(floats).rowSplits.dtype).toEqualTypeOf<'int32'>();
expectTypeOf(plan.stitch([shorts, shorts, undefined]).dtype).toEqualTypeOf<'int16'>();
expectTypeOf(plan.stitch(plan.pack(floats)).dtype).toEqualTypeOf<'float32'>();

const variable = new Variable(floats);
expectTypeOf(variable.read().dtype).toEqualTypeOf<'float32'>();
expectTypeOf(readVariableSplitND(variable, [2])[0].dtype).toEqualTypeOf<'float32'>();

// Readonly arguments are welcome, since none is changed.
const sizes = [1, -1] as const;
splitV([1, 2, 3] as const, sizes);

// @ts-expect-error not a dtype
tensor([1], { dtype: 'float' });
// @ts-expect-error not an option
split(floats, 2, 0, { copy: false });
// @ts-expect-error not a tensor
split(null, 2);
// @ts-expect-error an out of another type
concat([floats], 0, { out: new Int32Array(4) });
