// groupBy where it fills the window, and at its limit. Prints each case that holds.
import assert from 'node:assert/strict';
import { groupBy } from 'tensorcut';

const MOST = 2 ** 24;
const OVER = { code: 'LIMIT_EXCEEDED' };

const falling = new Int32Array(MOST + 1);
for (let row = 0; row <= MOST; row++) falling[row] = MOST - row;

const keys = falling.subarray(1);
const most = groupBy(keys);
assert.equal(most.numPartitions, MOST);
assert.deepEqual(most.ids.data, keys);
assert.deepEqual(most.pack(keys).values, most.keys[0]);
console.log('2^24 groups');

assert.throws(() => most.partition(keys), OVER);
assert.throws(() => groupBy(falling), OVER);
console.log('refusals');

const widest = falling.subarray(-(2 ** 21));
assert.deepEqual(groupBy([widest, widest]).ids.data, widest);
console.log('two of the widest ranges');
