// Prints the size of WebAssembly memory after a short input, and after one several times its size.
import * as tc from 'tensorcut';
import { wasmBytes } from '../../scripts/wasm-memory.js';

function memoryAfter(length) {
  const values = new Float64Array(length);
  for (let i = 0; i < length; i++) values[i] = (i * 7919) % 1000;
  const ids = tc.bucketize(values, tc.quantiles(values, 4), { dtype: 'uint8' });
  const plan = tc.partitioner(ids, 4);
  plan.stitch(plan.partition(values));
  tc.concat(tc.split({ data: values, shape: [length / 2, 2] }, 2, 1), 1);
  tc.summary(values);
  tc.histogram(values, [1, 2]);
  tc.quantilesAnalyzer(4).update(values);
  return { inputBytes: values.byteLength, wasm: wasmBytes() };
}

console.log(JSON.stringify([16, 2 ** 23].map(memoryAfter)));
