import { bucketize, quantiles, splitV, TensorcutError, Variable } from 'tensorcut';
import type { Tensor } from 'tensorcut';
import { registerOps } from 'tensorcut/tfjs';

const [, rest] = splitV(Float32Array.of(1, 2, 3), [1, -1]);
const floats: Float32Array = rest!.data;
const ids: Tensor<'int32'> = bucketize(floats, quantiles(floats, 2));
const variable: Variable<'int32'> = new Variable(ids);

try {
  // @ts-expect-error It needs TensorFlow.js.
  registerOps({});
} catch (error) {
  const code = error instanceof TensorcutError && error.code;
  console.log(JSON.stringify({ ids: [...variable.read().data], code }));
}
