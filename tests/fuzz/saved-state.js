// The reference saves nothing, so edited state is held to what must be true of any state.
import { inspect, isDeepStrictEqual } from 'node:util';
import * as library from 'tensorcut';
import { resealed } from '../reference/checksum.js';
import { SCENARIOS } from '../scenarios/index.js';
import { ANALYZERS, restored } from '../support/analyzers.js';
import { expectSame } from '../support/assertions.js';
import { Draw } from '../support/draw.js';
import { throughJSON } from '../support/samples.js';
import { corrupt } from './mutations.js';
import { isRefusal, outcomeOf } from './outcomes.js';

/** More positions than this are valid, but too slow to try by the thousand. */
const MOST_POSITIONS = 30_000;

function build(seed) {
  const draw = Draw.seeded(seed);
  const kind = draw.pick(Object.keys(ANALYZERS));
  const [batch, ...settings] = SCENARIOS[kind].draw(draw);
  const analyzer = library[`${kind}Analyzer`](...settings).update(batch);
  // Doubling gives a sketch several levels.
  if (kind === 'quantiles' && !analyzer.toJSON().shape && draw.oneIn(2)) {
    for (let i = 0; i < 9; i++) analyzer.merge(analyzer);
  }
  const holder = [throughJSON(analyzer)];
  corrupt(draw, holder);
  return { analyzer, batch, edited: holder[0] };
}

async function judgeEdit(seed) {
  const { analyzer, edited } = build(seed);
  const { result, error } = await outcomeOf(() => library.analyzerFromJSON(edited));
  if (isDeepStrictEqual(edited, throughJSON(analyzer))) {
    if (error) throw error;
    expectSame(spelledOut(result.result()), spelledOut(analyzer.result()));
    return 'agreed';
  }
  if (!isRefusal(error)) throw error ?? new Error('accepted edited state');
  return 'refused';
}

/** With a fitting checksum, only the checks of structure stand between state and the kernels. */
async function judgeForgery(seed) {
  const { batch, edited } = build(seed);
  const text = await outcomeOf(() => JSON.stringify(edited, withoutLongLists));
  if (!text.result) return judgeEdit(seed);
  const forged = resealed(JSON.parse(text.result));
  const sizes = [forged.shape, forged.numBuckets].flat().filter(Number.isInteger);
  if (sizes.reduce((a, b) => a * b, 1) > MOST_POSITIONS) return 'tooLarge';

  const { error } = await outcomeOf(() => {
    const analyzer = library.analyzerFromJSON(forged);
    const uses = [() => analyzer, () => analyzer.merge(analyzer), () => analyzer.update(batch)];
    for (const use of uses) expectRestorable(use());
  });
  if (error && !isRefusal(error)) throw error;
  return error ? 'refused' : 'agreed';
}

function withoutLongLists(_, value) {
  return Array.isArray(value) && value.length > MOST_POSITIONS ? [] : value;
}

/** Saved state does not keep the bits of a NaN. */
const spelledOut = (result) => inspect(result, { maxArrayLength: Infinity, compact: true });

function expectRestorable(analyzer) {
  let again;
  try {
    again = restored(analyzer);
  } catch (cause) {
    throw new Error(`accepted state that it then refused: ${cause.message}`, { cause });
  }
  expectSame(spelledOut(again.result()), spelledOut(analyzer.result()));
}

const inputOf = (seed) => build(seed).edited;

export const STATE_TRIALS = {
  'edited state': { judge: judgeEdit, inputOf },
  'edited state with a fitting checksum': { judge: judgeForgery, inputOf },
};
