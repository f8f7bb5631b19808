// Runs a program, and reduces its result to what is recorded: a hash of all that must stay bit for
// bit, and samples of what may differ in its last digits.
import { createHash } from 'node:crypto';
import { Draw } from './draw.js';

const SMALL_RUNS = 16;
const LARGE_RUNS = 5;
const SAMPLES = 12;

class Near {
  constructor(value, tolerance) {
    Object.assign(this, { value, tolerance });
  }
}

/** Marks a number or tensor that may move by `tolerance`, relative to its size if that is over 1. */
export const near = (value, tolerance) => new Near(value, tolerance);

/** Evenly spaced cells, and a mean in which every cell and its place count. */
function samplesOf(numbers) {
  const step = Math.ceil(numbers.length / SAMPLES);
  let sum = 0;
  for (let i = 0; i < numbers.length; i++) {
    if (Number.isFinite(numbers[i])) sum += numbers[i] * (1 + (i % 7));
  }
  return [...numbers.filter((_, i) => i % step === 0), sum / (4 * numbers.length || 1)];
}

function reduce(result) {
  const hash = createHash('sha256');
  const samples = [];
  const visit = (value) => {
    if (value instanceof Near) {
      const { data, ...rest } = typeof value.value === 'number' ? { data: null } : value.value;
      visit(rest);
      const numbers = data ? samplesOf(Float64Array.from(data, Number)) : [value.value];
      samples.push(...numbers.map((number) => ({ number, tolerance: value.tolerance })));
    } else if (ArrayBuffer.isView(value)) {
      hash.update(`${value[Symbol.toStringTag]} ${value.length};`).update(value);
    } else if (Array.isArray(value)) {
      hash.update(`list ${value.length};`);
      if (value.every((item) => typeof item === 'string')) hash.update(JSON.stringify(value));
      else value.forEach(visit);
    } else if (typeof value === 'object' && value !== null) {
      for (const key of Object.keys(value).sort()) visit([key, value[key]]);
    } else {
      hash.update(`${typeof value} ${Object.is(value, -0) ? '-0' : value};`);
    }
  };
  visit(result);
  return { hash: hash.digest('hex').slice(0, 12), samples };
}

/**
 * The outcome of each run of `program(library, draw, saved)`. `saved(make)` gives JSON as the
 * recorded release wrote it: `savedBy(run, make)` stores or fetches that.
 */
export async function outcomesOf(library, name, program, savedBy) {
  const outcomes = [];
  const runs = SMALL_RUNS + (program.isSmall ? 0 : LARGE_RUNS);
  for (let run = 0; run < runs; run++) {
    const draw = new Draw(name, run, run >= SMALL_RUNS);
    outcomes.push(reduce(await program(library, draw, (make) => savedBy(run, make))));
  }
  return outcomes;
}

/** Marks a program to which size makes no difference. */
export const small = (program) => Object.assign(program, { isSmall: true });
