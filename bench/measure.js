// Times one case. This file and those it imports run in Node and in the browser.
import { median, min, shuffler, sum } from 'd3-array';
import { randomLcg } from 'd3-random';
import { Bench } from 'tinybench';
import { arraysIn } from './data.js';
import { MAIN, SMALL } from './sizes.js';
import { COPY, OURS } from './targets.js';

// Below the main size a round is the mean of many calls, since one is too short to time.
// The first round is longer, since such calls are compiled only after thousands of them.
const SHORT_CALL_ROUND_MS = 25;
const SHORT_CALL_FIRST_ROUND_MS = 100;
const ELEMENTS_PER_CLOCK_READ = 1024;
const WARM_UP_CALLS = 4;

/** Slow contenders sit out the later rounds, so that a full run takes minutes. */
const hasHadEnough = (ms) =>
  (ms.length >= 3 && sum(ms) >= 500) || (ms.length >= 2 && sum(ms) >= 3000);

/** The function to time. A contender is a function of the arguments, or `{ prepare }`. */
export async function bind(contender, args) {
  return contender.prepare ? contender.prepare(...args) : () => contender(...args);
}

function checkAnswer(name, answer, expected, tolerance) {
  const [theirs, ours] = [arraysIn(answer), arraysIn(expected)];
  const lengths = (arrays) => arrays.map(({ length }) => length).join();
  if (lengths(theirs) !== lengths(ours)) throw new Error(`${name} gives other lengths than ours`);
  ours.forEach((array, part) => {
    const other = theirs[part];
    for (let i = 0; i < array.length; i++) {
      if (array[i] === other[i] || Math.abs(array[i] - other[i]) <= tolerance) continue;
      throw new Error(`${name} gives ${other[i]} at ${i} of array ${part}, ours ${array[i]}`);
    }
  });
}

/** Lets the compiler finish, so that even a slow loop with few rounds is timed at its best. */
function warmUp({ input, ours, rivals, references = {} }) {
  const args = input(SMALL);
  for (const contender of [ours, ...Object.values(rivals), ...Object.values(references)]) {
    if (contender.prepare) continue;
    for (let i = 0; i < WARM_UP_CALLS; i++) contender(...args);
  }
}

/** Milliseconds per call over one round, and the last answer. */
async function timeRound(call, size, round) {
  const isLong = size >= MAIN;
  const repeats = Math.ceil(ELEMENTS_PER_CLOCK_READ / size);
  const isAsync = call.constructor.name === 'AsyncFunction';
  let answer;
  const repeat = () => {
    for (let i = 0; i < repeats; i++) answer = call();
  };
  const repeatAsync = async () => {
    for (let i = 0; i < repeats; i++) answer = await call();
  };
  const shortCallMs = round === 0 ? SHORT_CALL_FIRST_ROUND_MS : SHORT_CALL_ROUND_MS;
  const time = isLong ? 0 : shortCallMs;
  const bench = new Bench({ time, iterations: 1, warmup: false, throws: true });
  bench.add('call', isAsync ? repeatAsync : repeat, { async: isAsync });

  // Nobody pays for another's garbage, and everybody may reuse the pages that it frees.
  if (isLong) globalThis.gc();
  const [task] = isAsync ? await bench.run() : bench.runSync();
  return { ms: task.result.latency.mean / repeats, answer };
}

/**
 * Times our call, one copy and the rivals in interleaved rounds, and checks the rivals' answers.
 * `only`, if given, lists the rivals to run. `onAnswer` is given the arguments and our answer.
 */
export async function measure(benchCase, { size, rounds, only }, onAnswer) {
  const { copyOf = (args) => arraysIn(args)[0], references = {}, tolerance = 0 } = benchCase;
  if (size >= MAIN) warmUp(benchCase);
  const args = benchCase.input(size);
  const ours = await bind(benchCase.ours, args);
  const expected = await ours();
  const source = copyOf(args, expected);
  onAnswer?.(args, expected);

  const contenders = [
    { name: OURS, call: ours },
    { name: COPY, call: () => source.slice() },
  ];
  for (const [name, rival] of Object.entries(benchCase.rivals)) {
    if (only && !only.includes(name)) continue;
    contenders.push({ name, call: await bind(rival, args), isChecked: true });
  }
  for (const [name, reference] of Object.entries(references)) {
    contenders.push({ name, call: await bind(reference, args) });
  }

  // What the previous call left in the caches and the allocator matters, so the order changes.
  const shuffle = shuffler(randomLcg(0.5));
  const samples = new Map(contenders.map(({ name }) => [name, []]));
  const runRound = async ({ name, call, isChecked }, round) => {
    const { ms, answer } = await timeRound(call, size, round);
    samples.get(name).push(ms);
    if (isChecked && round === 0) checkAnswer(name, answer, expected, tolerance);
  };
  for (let round = 0; round < rounds; round++) {
    for (const contender of shuffle([...contenders])) {
      if (!hasHadEnough(samples.get(contender.name))) await runRound(contender, round);
    }
  }

  return {
    times: Object.fromEntries([...samples].map(([name, ms]) => [name, summarize(ms)])),
    references: Object.keys(references),
    stateBytes: benchCase.stateOf && JSON.stringify(benchCase.stateOf(...args)).length,
  };
}

export const summarize = (ms) => ({ best: min(ms), median: median(ms), rounds: ms.length });
