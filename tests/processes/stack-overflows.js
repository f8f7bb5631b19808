// Calls the library at every depth near the end of the stack, so that overflows cut kernels short.
import { bucketize, quantiles, summary, tensor } from 'tensorcut';

const ROUNDS = 40;
const values = Float32Array.from({ length: 700 }, (_, i) => (i * 37) % 700);

const answers = () =>
  JSON.stringify([
    [...bucketize(values, [100, 350]).data],
    [...quantiles(values, 4).data],
    [...tensor(values, { dtype: 'int16' }).data],
    summary(values),
  ]);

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

for (let round = 0; round < ROUNDS; round++) {
  descend(() => bucketize(values, [100, 350]));
  descend(() => quantiles(values, 4));
  descend(() => tensor(values, { dtype: 'int16' }));
  descend(() => summary(values));
  if (answers() !== expected) report.wrong++;
}
console.log(JSON.stringify(report));
