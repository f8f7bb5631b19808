import { parseArgs } from 'node:util';
import { fuzz } from './fuzzer.js';

const { values } = parseArgs({
  options: { cases: { type: 'string', default: '100000' }, seed: { type: 'string', default: '0' } },
});
const [cases, seed] = [values.cases, values.seed].map(Number);
if (![cases, seed].every((value) => Number.isSafeInteger(value) && value >= 0)) {
  console.error('usage: npm run fuzz -- [--cases COUNT] [--seed NUMBER_OF_THE_FIRST_CASE]');
  process.exit(2);
}

const { agreed, refused, tooLarge, faults } = await fuzz(seed, cases);
for (const fault of faults.slice(0, 10)) {
  console.error(`\n${fault.name} of ${fault.input}\n${fault.error.stack}`);
  console.error(`replay: npm run fuzz -- --cases 1 --seed ${fault.seed}`);
}
if (faults.length > 10)
  console.error(`\nAll seeds: ${faults.map((fault) => fault.seed).join(' ')}`);
console.log(
  `${cases} cases from ${seed}: ${agreed} agreed with the reference, ${refused} were refused, ` +
    `${tooLarge} were too large to check, ${faults.length} faults`,
);
process.exitCode = faults.length > 0 ? 1 : 0;
