// Times calls in interleaved rounds. A round is one long call, or the mean of many short ones.
import { median, min, shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';

/** Over a hundred ticks of the coarsest clock, which is Firefox's. */
const ROUND_MS = 3;
const WARM_UP_MS = 30;
/** Short calls are compiled fully only after many thousands of them, and by another thread. */
const SHORT_WARM_UP_MS = 250;
/** A call this long may have left large buffers behind. */
const LONG_CALL_MS = 0.5;
const MIN_ROUNDS = 3;
/** A call that takes this many budgets has one round, so that slow rivals do not fill a run. */
const HOPELESS = 4;

/** Answers are stored, so that no compiler can drop the work of making them. */
const sink = { answer: undefined };

function repeat(call, times) {
  for (let i = 0; i < times; i++) sink.answer = call();
}

async function repeatAsync(call, times) {
  for (let i = 0; i < times; i++) sink.answer = await call();
}

async function msPerCall({ call, isAsync }, times) {
  const start = performance.now();
  if (isAsync) await repeatAsync(call, times);
  else repeat(call, times);
  const ms = performance.now() - start;
  sink.answer = undefined;
  return ms / times;
}

/** Warms a call up, and gives its time roughly. */
async function warmUp(entry) {
  let best = Infinity;
  for (let times = 1, spent = 0; spent < (best < LONG_CALL_MS ? SHORT_WARM_UP_MS : WARM_UP_MS);) {
    const ms = await msPerCall(entry, times);
    // A few short calls may fall within one tick of the clock.
    if (ms * times >= ROUND_MS / 2) best = Math.min(best, ms);
    spent += ms * times;
    if (ms * times < ROUND_MS) times *= 2;
  }
  return best;
}

/** Nobody pays for another's garbage. Firefox has no `gc`, and collects between tasks. */
const collectGarbage = globalThis.gc ?? (() => new Promise((resolve) => setTimeout(resolve)));

export const summarize = (ms) => ({ best: min(ms), median: median(ms), rounds: ms.length });

/** The times of each entry, by name. Each gets about `budgetMs`. */
export async function timeAll(entries, { budgetMs, allocates }) {
  const runs = [];
  for (const [name, entry] of Object.entries(entries)) {
    const roughMs = await warmUp(entry);
    // A call that fills the warm-up by itself has just had its first round.
    const samples = roughMs >= WARM_UP_MS ? [roughMs] : [];
    runs.push({ name, entry, roughMs, times: Math.ceil(ROUND_MS / roughMs), samples });
  }
  // By the best round, so that a pause of the engine or the machine does not use up the budget.
  const needsMore = ({ samples, times }) => {
    const spent = times * samples.length * (min(samples) ?? 0);
    return spent < (samples.length < MIN_ROUNDS ? HOPELESS * budgetMs : budgetMs);
  };

  // What the previous call left in the caches and the allocator matters, so the order changes.
  const shuffle = shuffler(randomLcg(0.5));
  while (runs.some(needsMore)) {
    for (const run of shuffle(runs.filter(needsMore))) {
      if (allocates && run.roughMs > LONG_CALL_MS) await collectGarbage();
      run.samples.push(await msPerCall(run.entry, run.times));
    }
  }
  return Object.fromEntries(runs.map(({ name, samples }) => [name, summarize(samples)]));
}
