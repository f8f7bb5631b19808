// Fits ten equal buckets to each numeric column in one pass, saves their boundaries, and applies
// them in a second pass. Only a batch at a time is in memory.
import { Presets, SingleBar } from 'cli-progress';
import { applyToFile, fitFile, saveBoundaries } from './buckets.js';

const [folder, ...paths] = process.argv.slice(2);
if (paths.length === 0) throw new Error('Usage: node fit/stream.js OUT_FOLDER FILE.arrow...');

async function overFiles(label, visit) {
  const format = `${label} {bar} {percentage}%`;
  const bar = new SingleBar({ format, noTTYOutput: true, linewrap: true }, Presets.shades_classic);
  bar.start(paths.length, 0);
  for (const [index, path] of paths.entries()) {
    await visit(path, index, (fraction) => bar.update(index + fraction));
  }
  bar.stop();
}

const analyzers = new Map();
await overFiles('fit  ', (path, _, onProgress) => fitFile(analyzers, path, onProgress));
await saveBoundaries(folder, analyzers);
await overFiles('apply', (path, index, onProgress) =>
  applyToFile({ folder, path, index }, onProgress),
);

for (const [name, analyzer] of analyzers) {
  console.log(`${name}: ${analyzer.result().data.join(' ')}`);
}
