// A trial is one kind of case:
//   judge(seed)    gives 'agreed', 'refused' or 'tooLarge', and throws on a fault
//   inputOf(seed)  what the library was given
import { show } from '../support/assertions.js';
import { DIFFERENTIAL_TRIALS } from './differential.js';
import { STATE_TRIALS } from './saved-state.js';

const TRIALS = Object.entries({ ...DIFFERENTIAL_TRIALS, ...STATE_TRIALS });

/**
 * Runs the cases numbered from `first`. Each must equal the reference or throw a TensorcutError.
 * A case depends on its number alone, so a fault is replayed with a count of 1.
 */
export async function fuzz(first, count) {
  const tally = { agreed: 0, refused: 0, tooLarge: 0 };
  const faults = [];
  for (let seed = first; seed < first + count; seed++) {
    const [name, { judge, inputOf }] = TRIALS[seed % TRIALS.length];
    try {
      tally[await judge(seed)]++;
    } catch (error) {
      faults.push({ seed, name, error, input: show(inputOf(seed)) });
    }
  }
  return { ...tally, faults };
}
