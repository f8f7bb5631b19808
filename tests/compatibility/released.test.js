// Programs written against a release keep giving its results. Neither the programs nor the recorded
// results are ever edited: a later release adds programs of its own, and records them.
import * as library from 'tensorcut';
import recorded from './fixtures/recorded.json';
import { outcomesOf } from './outcomes.js';
import { programs } from './programs/index.js';

const isNear = ({ number, tolerance }, was) =>
  Object.is(number, was) || Math.abs(number - was) <= tolerance * Math.max(1, Math.abs(was));

async function changesIn(name, build) {
  const runs = recorded[name];
  const outcomes = await outcomesOf(build, name, programs[name], (run) => runs[run].saved);
  return outcomes.flatMap(({ hash, samples }, run) => {
    if (hash !== runs[run].hash) return [`run ${run} gives other bits`];
    const before = runs[run].samples?.split(' ').map(Number);
    return samples.flatMap((sample, i) =>
      isNear(sample, before[i]) ? [] : [`run ${run} gives ${sample.number}, not ${before[i]}`],
    );
  });
}

test.each(Object.keys(programs))('%s', async (name) => {
  expect(await changesIn(name, library)).toEqual([]);
});

test('no recorded program has been removed', () => {
  expect(Object.keys(programs).sort()).toEqual(Object.keys(recorded).sort());
});

describe('the comparison notices', () => {
  test('one changed bucket', async () => {
    const bucketize = (...args) => {
      const ids = library.bucketize(...args);
      ids.data[ids.data.length - 1] ^= 1;
      return ids;
    };
    const changes = await changesIn('bucketize', { ...library, bucketize });
    expect(changes).toHaveLength(recorded.bucketize.length);
  });

  test('a mean that is off in its ninth digit', async () => {
    const summary = (...args) => {
      const result = library.summary(...args);
      return { ...result, mean: result.mean * (1 + 1e-9) };
    };
    const changes = await changesIn('summary', { ...library, summary });
    expect(changes).toHaveLength(recorded.summary.length);
  });
});
