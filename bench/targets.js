// A target reads one figure from a case's result and says whether it is good enough.
import { LARGE, MAIN, TINY } from './sizes.js';

export const OURS = 'tensorcut';
export const COPY = 'a copy';
export const TFJS = 'TensorFlow.js';
export const NATIVE_TF = 'native TensorFlow';
const NUMPY = 'NumPy';

/** How many times as fast as `name` we are, by best times; undefined if it did not run. */
export const speedup = ({ times }, name) => times[name] && times[name].best / times[OURS].best;

export const inCopies = ({ times }) => times[OURS].best / times[COPY].best;

export const rivalsOf = ({ times }) =>
  Object.keys(times).filter((name) => name !== OURS && name !== COPY);

/** The fastest rival that ran in the same runtime. */
export function fastestRival(result) {
  return rivalsOf(result)
    .filter((name) => ![NATIVE_TF, NUMPY, ...result.references].includes(name))
    .sort((a, b) => speedup(result, a) - speedup(result, b))[0];
}

const atLeast = (limit, goal, unit, read) => ({ goal, unit, read, met: (value) => value >= limit });
const atMost = (limit, goal, unit, read) => ({ goal, unit, read, met: (value) => value <= limit });

export function faster(name, factor = 1) {
  const goal = factor === 1 ? `ahead of ${name}` : `${factor}x ${name}`;
  return atLeast(factor, goal, 'x', (result) => speedup(result, name));
}

export const fasterThanAll = (factor) =>
  atLeast(factor, `${factor}x the fastest rival`, 'x', (result) =>
    speedup(result, fastestRival(result)),
  );

export const copies = (limit) => atMost(limit, `at most ${limit} copies`, ' copies', inCopies);

export const within = (name, factor) =>
  atMost(
    factor,
    `within ${factor}x the time of the ${name}`,
    'x',
    (result) => 1 / speedup(result, name),
  );

export const stateUnder = (kB) =>
  atMost(kB, `state under ${kB} kB as JSON`, ' kB', (result) => result.stateBytes / 1000);

const scalingTargets = (atMain) => [
  atMost(
    1.3,
    'copies within 1.3x of those at 2^22',
    'x',
    (result) => atMain && inCopies(result) / inCopies(atMain),
  ),
  atMost(0, 'WebAssembly memory unchanged', ' bytes more', (result) => result.memory?.wasmGrowth),
  atMost(
    1.1,
    'peak memory within 1.1x of inputs plus results',
    'x',
    (result) => result.memory?.peakRatio,
  ),
];

/** The targets of a case at a size. `atMain` is its result at the main size, if there is one. */
export function targetsAt(size, benchCase, atMain) {
  if (size === TINY) return [faster(TFJS)];
  if (size === MAIN) return benchCase.targets ?? [];
  return size === LARGE ? scalingTargets(atMain) : [];
}

/** A verdict for each target whose figure was measured. */
export function judge(result, targets) {
  return targets.flatMap(({ goal, unit, read, met }) => {
    const value = read(result);
    return value === undefined ? [] : [{ goal, value, unit, met: met(value) }];
  });
}
