// What the tiling examples share as commands: arguments, errors and a progress bar.
import { parseArgs } from 'node:util';
import { Presets, SingleBar } from 'cli-progress';

/** Calls `main(paths, options)`, and ends with the message of whatever it throws. */
export async function runCommand({ usage, paths, options }, main) {
  try {
    const { positionals, values } = parseArgs({
      options: Object.fromEntries(options.map((name) => [name, { type: 'string' }])),
      allowPositionals: true,
    });
    if (positionals.length !== paths) throw new Error(`Usage: ${usage}`);
    await main(positionals, values);
  } catch (error) {
    console.error(error.message ?? error);
    process.exit(1);
  }
}

/** An `onProgress` that draws a bar. */
export function tileProgress() {
  const format = '{bar} {value}/{total} tiles';
  const options = { format, noTTYOutput: true, linewrap: true, stopOnComplete: true };
  const bar = new SingleBar(options, Presets.shades_classic);
  return ({ done, total }) => {
    if (!bar.isActive) bar.start(total, 0);
    bar.update(done);
  };
}
