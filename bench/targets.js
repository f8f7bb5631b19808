// A target names another contender, and how many times as fast as it we should be.
import { TINY } from './sizes.js';

export const OURS = 'tensorcut';
export const COPY = 'a copy';
export const BASELINE = 'the baseline';
export const FASTEST = 'the fastest rival';
export const TFJS = 'TensorFlow.js';
export const NATIVE_TF = 'native TensorFlow';
export const PANDAS = 'pandas';

export const RUNTIMES = ['Node', 'Chromium', 'Firefox'];

/** Two timings of the same code differ by about this much. */
const NOISE = 0.05;
const TINY_CALL_GAIN = 3;

/**
 * At least `factor` times as fast as `rival`. `exceptions` gives a runtime a factor of its own,
 * as in `faster('loop', 3, { Firefox: 2.5 })`, or null for no target there.
 */
export const faster = (rival, factor = 1, exceptions = {}) => ({
  rival,
  factors: { Node: factor, Chromium: factor, Firefox: factor, ...exceptions },
});

/** For a rival that runs only in Node, or in Python beside it. */
export const fasterInNode = (rival, factor = 1) => ({ rival, factors: { Node: factor } });

export const fasterThanAll = (factor, exceptions) => faster(FASTEST, factor, exceptions);

/** At most `factor` times as long as one of the case's `references`. */
export const within = (reference, factor) => faster(reference, 1 / factor);

/** The fastest JavaScript or WebAssembly rival. */
export const fastestRival = ({ times, rivals }) =>
  rivals.toSorted((a, b) => times[a].best - times[b].best)[0];

/** How many times as fast as `name` we are, by best times; undefined if it did not run. */
export function speedup(result, name) {
  const theirs = result.times[name === FASTEST ? fastestRival(result) : name];
  return theirs && theirs.best / result.times[OURS].best;
}

function targetsOf(benchCase, { size, isOwnSize, mode, times }) {
  const { targets = [] } = mode === 'out' ? benchCase.out : benchCase;
  const own = isOwnSize ? targets : [];
  const gain = size === TINY && mode === 'fresh' ? TINY_CALL_GAIN : 1 - NOISE;
  return BASELINE in times ? [...own, faster(BASELINE, gain)] : own;
}

/** A verdict for each target of the result's runtime. It has no `value` if the rival did not run. */
export function judge(benchCase, result) {
  return targetsOf(benchCase, result).flatMap(({ rival, factors }) => {
    const factor = factors[result.runtime];
    const value = speedup(result, rival);
    return factor ? [{ rival, factor, value, met: value >= factor }] : [];
  });
}
