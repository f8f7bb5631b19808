// Calls the library at every depth near the end of the stack, so that overflows cut kernels short.
import { bucketize, quantiles, summary, tensor } from 'tensorcut';

const ROUNDS = 150;
const values = Float32Array.from({ length: 700 }, (_, i) => (i * 37) % 700);

const CALLS = [
  () => bucketize(values, [100, 350]),
  () => quantiles(values, 4),
  () => tensor(values, { dtype: 'int16' }),
  () => summary(values),
];
const answers = () => JSON.stringify(CALLS.map((call) => call()));

const expected = answers();
const report = { overflows: 0, otherErrors: 0, wrong: 0 };

/** Gives whether a call has had room, at this depth or a greater one. */
function descend(call) {
  try {
    if (descend(call)) return true;
  } catch {
    // The end of the stack, from where the calls start.
  }
  try {
    call();
    return true;
  } catch (error) {
    report[error instanceof RangeError ? 'overflows' : 'otherErrors']++;
    return false;
  }
}

// Compiled code needs so little stack that a kernel's frames are the deepest.
for (let round = 0; round < 3000; round++) CALLS.forEach((call) => call());
for (let round = 0; round < ROUNDS; round++) {
  // Each argument moves the end of the stack by a word.
  for (const call of CALLS) descend(call, ...new Array(round % 16));
  if (answers() !== expected) report.wrong++;
}
console.log(JSON.stringify(report));
