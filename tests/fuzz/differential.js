// A scenario's arguments, valid or spoiled, go to the library and to the reference.
import * as library from 'tensorcut';
import { Refusal, TooLarge, budget } from '../reference/checks.js';
import * as reference from '../reference/index.js';
import { SCENARIOS } from '../scenarios/index.js';
import { thrownBy } from '../support/assertions.js';
import { Draw } from '../support/draw.js';
import { fromArrow } from './arrow.js';
import { disguise } from './disguises.js';
import { mapTiles, streamTiles } from './map-tiles.js';
import { addGetter, corrupt, makeFragile } from './mutations.js';
import { isRefusal, outcomeOf } from './outcomes.js';

const REFERENCE_ITEMS = 30_000;

/** Overwrites the window in the middle of another call, and fails a call of its own. */
function callAgain() {
  const values = new Float32Array(600).fill(NaN);
  library.dynamicPartition(values, library.bucketize(values, [1, 2]), 3);
  thrownBy(() => library.split(values, 7));
}

/** The library may have read the buffer before it went, so the reference sees it intact. */
function sabotage(draw, args, isLibrary) {
  const breakBuffer = makeFragile(draw, args);
  addGetter(draw, args, isLibrary ? breakBuffer : () => {});
}

/** What is done to valid arguments. Where `staysValid`, the library may not refuse them. */
const TREATMENTS = [
  { staysValid: true, apply() {} },
  { staysValid: true, apply: (draw, args) => addGetter(draw, args, callAgain) },
  { staysValid: true, apply: disguise },
  { apply: sabotage },
  { apply: (draw, args) => corrupt(draw, disguise(draw, args) ?? args) },
  ...[1, 1, 1, 1, 2].map((times) => ({
    apply(draw, args) {
      for (let i = 0; i < times; i++) corrupt(draw, args);
    },
  })),
];

function trialOf({ draw: drawArgs, run, compare }) {
  /** Each side gets arguments of its own, built from the same seed. */
  function build(seed, isLibrary) {
    const draw = Draw.seeded(seed);
    const [{ apply, staysValid }, args] = [draw.pick(TREATMENTS), drawArgs(draw)];
    apply(draw, args, isLibrary);
    return { args, staysValid };
  }

  async function judge(seed) {
    const { args, staysValid } = build(seed, false);
    budget.items = REFERENCE_ITEMS;
    const expected = await outcomeOf(() => run(reference, ...args));
    budget.items = Infinity;
    if (expected.error instanceof TooLarge) return 'tooLarge';
    if (expected.error && (staysValid || !(expected.error instanceof Refusal))) {
      throw expected.error;
    }

    const { result, error } = await outcomeOf(() => run(library, ...build(seed, true).args));
    if (error) {
      if (staysValid || !isRefusal(error)) throw error;
      return 'refused';
    }
    if (expected.error) throw new Error(`accepted without ${expected.error.message}`);
    compare(result, expected.result, args);
    return 'agreed';
  }

  return { judge, inputOf: (seed) => build(seed, false).args };
}

export const DIFFERENTIAL_TRIALS = Object.fromEntries(
  Object.entries({ ...SCENARIOS, mapTiles, streamTiles, fromArrow }).map(([name, scenario]) => [
    name,
    trialOf(scenario),
  ]),
);
