// Measures the memory of one call, in a process that has made no large call before.
import { readFileSync, writeFileSync } from 'node:fs';
import { wasmBytes } from '../../scripts/wasm-memory.js';
import { caseNamed } from '../cases/index.js';
import { bytesIn } from '../data.js';
import { bind } from '../measure.js';
import { SMALL } from '../sizes.js';

/** Gives a function that reads the peak resident size from now on, in bytes. */
function watchPeak() {
  // Elsewhere the peak cannot be reset, so it includes whatever building the input took.
  if (process.platform !== 'linux') return () => 1024 * process.resourceUsage().maxRSS;
  writeFileSync('/proc/self/clear_refs', '5');
  return () => 1024 * /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
}

const { name, size } = JSON.parse(process.argv[2]);
const { input, ours } = caseNamed(name);

(await bind(ours, input(SMALL)))();
const [wasmBefore] = wasmBytes();

const args = input(size);
const call = await bind(ours, args);
globalThis.gc();
const residentBefore = process.memoryUsage.rss();
const peak = watchPeak();
const result = call();
const growth = peak() - residentBefore;

const [wasmAfter] = wasmBytes();
const peakRatio = (bytesIn(args) + growth) / (bytesIn(args) + bytesIn(result));
console.log(
  JSON.stringify({ peakRatio, wasmBytes: wasmAfter, wasmGrowth: wasmAfter - wasmBefore }),
);
