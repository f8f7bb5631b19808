// Measures the memory of one call, in a process that has made no large call before.
import { readFileSync, writeFileSync } from 'node:fs';
import { caseNamed } from '../cases/index.js';
import { bytesIn } from '../data.js';
import { bind } from '../measure.js';
import { SMALL } from '../sizes.js';

// The library keeps its memory to itself, so note it as the module starts.
let wasmMemory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    wasmMemory = Object.values(this.exports).find((value) => value instanceof WebAssembly.Memory);
  }
};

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
// A case that only copies long rows may never start the module.
const wasmBytes = () => wasmMemory?.buffer.byteLength ?? 0;
const wasmBefore = wasmBytes();

const args = input(size);
const call = await bind(ours, args);
globalThis.gc();
const residentBefore = process.memoryUsage.rss();
const peak = watchPeak();
const result = call();
const growth = peak() - residentBefore;

const peakRatio = (bytesIn(args) + growth) / (bytesIn(args) + bytesIn(result));
console.log(
  JSON.stringify({ peakRatio, wasmBytes: wasmBytes(), wasmGrowth: wasmBytes() - wasmBefore }),
);
