import * as library from 'tensorcut';
import { Refusal, TooLarge, budget } from '../reference/checks.js';
import * as reference from '../reference/index.js';
import { SCENARIOS } from '../scenarios/index.js';
import { show } from '../support/assertions.js';
import { Draw } from '../support/draw.js';
import { addGetter, corrupt, makeFragile } from './mutations.js';

const NAMES = Object.keys(SCENARIOS);
const REFERENCE_ITEMS = 30_000;
const CODES = ['INVALID_ARGUMENT', 'OUT_OF_RANGE', 'LIMIT_EXCEEDED', 'UNSUPPORTED'];

/** Overwrites the window in the middle of another call, and fails a call of its own. */
function callAgain() {
  const values = new Float32Array(600).fill(NaN);
  library.dynamicPartition(values, library.bucketize(values, [1, 2]), 3);
  outcomeOf(() => library.split(values, 7));
}

/** What is done to valid arguments. Where `staysValid`, the library may not refuse them. */
const TREATMENTS = [
  { staysValid: true, apply() {} },
  { staysValid: true, apply: (draw, args) => addGetter(draw, args, callAgain) },
  { apply: (draw, args, isLibrary) => sabotage(draw, args, isLibrary) },
  ...[1, 1, 1, 1, 2].map((times) => ({
    apply(draw, args) {
      for (let i = 0; i < times; i++) corrupt(draw, args);
    },
  })),
];

/** The library may have read the buffer before it went, so the reference sees it intact. */
function sabotage(draw, args, isLibrary) {
  const breakBuffer = makeFragile(draw, args);
  addGetter(draw, args, isLibrary ? breakBuffer : () => {});
}

function outcomeOf(call) {
  try {
    return { result: call() };
  } catch (error) {
    return { error };
  }
}

/** Each side gets arguments of its own, built from the same seed. */
function buildCase(seed, isLibrary) {
  const draw = Draw.seeded(seed);
  const [name, treatment] = [draw.pick(NAMES), draw.pick(TREATMENTS)];
  const args = SCENARIOS[name].draw(draw);
  treatment.apply(draw, args, isLibrary);
  return { name, args, staysValid: treatment.staysValid };
}

function judge(seed) {
  const { name, args, staysValid } = buildCase(seed, false);
  const { run, compare } = SCENARIOS[name];
  budget.items = REFERENCE_ITEMS;
  const expected = outcomeOf(() => run(reference, ...args));
  budget.items = Infinity;
  if (expected.error instanceof TooLarge) return 'tooLarge';
  if (expected.error && (staysValid || !(expected.error instanceof Refusal))) throw expected.error;

  const own = buildCase(seed, true);
  const { result, error } = outcomeOf(() => run(library, ...own.args));
  if (error) {
    const isRefusal = error instanceof library.TensorcutError && CODES.includes(error.code);
    if (staysValid || !isRefusal) throw error;
    return 'refused';
  }
  if (expected.error) throw new Error(`accepted without ${expected.error.message}`);
  compare(result, expected.result, args);
  return 'agreed';
}

/**
 * Runs the cases numbered from `first`. Each must equal the reference or throw a TensorcutError.
 * A case depends on its number alone, so a fault is replayed with a count of 1.
 */
export function fuzz(first, count) {
  const tally = { agreed: 0, refused: 0, tooLarge: 0 };
  const faults = [];
  for (let seed = first; seed < first + count; seed++) {
    try {
      tally[judge(seed)]++;
    } catch (error) {
      const { name, args } = buildCase(seed, false);
      faults.push({ seed, name, error, args: show(args) });
    }
  }
  return { ...tally, faults };
}
