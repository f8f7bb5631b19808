// The large run: segments a sample, then one of ten times its height, and checks their memory.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCommand } from '../command.js';

const USAGE = 'node segment/measure-memory.js [--width PIXELS] [--height PIXELS]';
const MOST_MEGABYTES = 1000;
const MOST_GROWTH = 0.1;
const PRINT_PEAK =
  'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';

const run = (...args) =>
  execFileSync(process.execPath, args, {
    cwd: new URL('.', import.meta.url),
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });

function peakMegabytes(width, height) {
  const folder = mkdtempSync(join(tmpdir(), 'tensorcut-segment-'));
  try {
    const [input, output] = [join(folder, 'input.tif'), join(folder, 'labels.tif')];
    run('make-sample.js', input, `--width=${width}`, `--height=${height}`);
    const printed = run('--import', PRINT_PEAK, 'segment.js', input, output);
    const megabytes = (printed.trim().split('\n').at(-1) * 1024) / 1e6;
    console.log(`${width} x ${height}: at most ${Math.round(megabytes)} MB resident`);
    return megabytes;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function measure(_, { width = 20_000, height = 20_000 }) {
  const [short, tall] = [peakMegabytes(width, height), peakMegabytes(width, 10 * height)];
  const growth = tall / short - 1;
  console.log(`Ten times the height adds ${(100 * growth).toFixed(1)}%`);
  if (!(short < MOST_MEGABYTES && growth < MOST_GROWTH)) {
    throw new Error(`Expected under ${MOST_MEGABYTES} MB, and under ${100 * MOST_GROWTH}% more`);
  }
}

await runCommand({ usage: USAGE, paths: 0, options: ['width', 'height'] }, measure);
