import { deepStrictEqual } from 'node:assert/strict';
import { summarize } from '../measure.js';
import { OURS, TFJS, faster, judge } from '../targets.js';
import { inChild } from './node.js';

export const STARTUP = 'import and first call';

/** Times the import and a first bucketize, each in a new process. */
export async function measureStartup(rounds) {
  const [ours, theirs] = [[], []];
  for (let round = 0; round < rounds; round++) {
    ours.push(await inChild('startup-child.js', 'tensorcut'));
    theirs.push(await inChild('startup-child.js', 'tfjs'));
    deepStrictEqual(theirs[round].ids, ours[round].ids);
  }
  const timesOf = (runs) => summarize(runs.map(({ ms }) => ms));
  const result = { times: { [OURS]: timesOf(ours), [TFJS]: timesOf(theirs) }, references: [] };
  return { name: STARTUP, ...result, verdicts: judge(result, [faster(TFJS)]) };
}
