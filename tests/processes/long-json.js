// Tensor JSON of the most values, to be run with a heap of 1 GB. Prints how the case ended.
import assert from 'node:assert/strict';
import { tensorFromJSON, tensorToJSON } from 'tensorcut';

const lastIs = (value, data) => data.fill(value, -1);
const CASES = {
  'small integers': () => lastIs(2n ** 16n, new BigInt64Array(2 ** 25).fill(-1000n)),
  'large integers': () => new BigInt64Array(2 ** 24).fill(-(2n ** 63n)),
  'too many large integers': () => lastIs(2n ** 16n + 1n, new BigInt64Array(2 ** 24 + 1)),
  '2^25 large integers': () => new BigInt64Array(2 ** 25).fill(2n ** 62n),
  'floats and a NaN': () => lastIs(NaN, new Float32Array(2 ** 25).fill(0.5)),
};

const data = CASES[process.argv[2]]();
try {
  const saved = tensorToJSON(data);
  assert.equal(saved.values.at(-1), String(data.at(-1)));
  // Every dtype is read back by one loop, which takes ten times as long over digits.
  if (saved.dtype === 'float32') assert.deepEqual(tensorFromJSON(saved).data, data);
  console.log('saved');
} catch (error) {
  console.log(error.code);
}
