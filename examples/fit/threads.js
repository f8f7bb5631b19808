// What stream.js does, with a worker thread on each shard. Only analyzer states cross threads.
import { Piscina } from 'piscina';
import { mergeShards, saveBoundaries } from './buckets.js';

const [folder, ...paths] = process.argv.slice(2);
if (paths.length === 0) throw new Error('Usage: node fit/threads.js OUT_FOLDER SHARD.arrow...');

const pool = new Piscina({ filename: new URL('buckets.js', import.meta.url).href });

const states = await Promise.all(paths.map((path) => pool.run(path, { name: 'fitShard' })));
await saveBoundaries(folder, mergeShards(states));
await Promise.all(
  paths.map((path, index) => pool.run({ folder, path, index }, { name: 'applyToFile' })),
);
await pool.close();

console.log(`Fitted and applied ${paths.length} shards; see ${folder}`);
