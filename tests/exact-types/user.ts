// A program that asks for exact tensors. It sees the built declarations, as a user's does.
import { expectTypeOf } from 'expect-type';
import * as tc from 'tensorcut';

declare module 'tensorcut' {
  interface TypeOptions {
    exactTensors: true;
  }
}

declare const input: tc.TensorLike;
declare const floats: Float32Array;

// The dtype narrows the data.
export function narrow(t: tc.Tensor) {
  if (t.dtype === 'float32') expectTypeOf(t.data).toEqualTypeOf<Float32Array<ArrayBuffer>>();
  if (t.dtype === 'string') expectTypeOf(t.data).toEqualTypeOf<string[]>();
}
const [part] = tc.split(input, 2);
if (part.dtype === 'int64') expectTypeOf(part.data[0]).toBeBigInt();

// Fresh results are what Blob and postMessage take.
const ids = tc.bucketize(floats, [1]);
export const blob = new Blob([
  ids.data,
  tc.concat([floats]).data,
  tc.dynamicPartition(floats, ids, 2)[0].data,
  tc.quantiles(floats, 4).data,
  tc.argmax(floats).data,
  tc.partitioner(ids, 2).pack(floats).values.data,
  tc.fromImage(input, { layout: 'chw' }).data,
]);
postMessage(ids, { transfer: [ids.data.buffer] });

// The dtype is still carried from one call to the next, and any array may go in.
expectTypeOf(tc.concat(tc.split(floats, 2), 0, { out: floats }).dtype).toEqualTypeOf<'float32'>();
expectTypeOf(new tc.Variable(ids).read().dtype).toEqualTypeOf<'int32'>();
