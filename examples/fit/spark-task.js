// The Node side of spark.py. It reads lines on standard input and answers on standard output.
import { text } from 'node:stream/consumers';
import { applyToFile, fitShard, mergeShards, saveBoundaries } from './buckets.js';

const [step, folder] = process.argv.slice(2);
const lines = (await text(process.stdin)).split('\n').filter(Boolean);

if (step === 'merge') {
  await saveBoundaries(folder, mergeShards(lines));
} else {
  for (const { index, path } of lines.map((line) => JSON.parse(line))) {
    if (step === 'fit') console.log(await fitShard(path));
    else await applyToFile({ folder, path, index });
  }
}
