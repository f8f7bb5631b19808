// Fits ten equal buckets to each numeric column, for each key if one is given, and applies them in
// a further pass. It uses one thread, and only a batch at a time is in memory.
import { Presets, SingleBar } from 'cli-progress';
import { applyToShard, findKeys, fitShard } from './buckets.js';
import { runJob } from './job.js';

const STEPS = { findKeys, fitShard, applyToShard };
const LABELS = { findKeys: 'keys ', fitShard: 'fit  ', applyToShard: 'apply' };

await runJob(async (step, shards) => {
  const format = `${LABELS[step]} {bar} {percentage}%`;
  const bar = new SingleBar({ format, noTTYOutput: true, linewrap: true }, Presets.shades_classic);
  bar.start(shards.length, 0);
  const results = [];
  for (const shard of shards) {
    results.push(await STEPS[step](shard, (fraction) => bar.update(shard.index + fraction)));
  }
  bar.stop();
  return results;
});
