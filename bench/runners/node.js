// Each case gets a process of its own, so that its loops stay monomorphic and it inherits no
// other case's heap.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { bundle } from './bundle.js';

// With the second flag, `gc()` has freed the dead buffers by the time it returns.
export const V8_FLAGS = ['--expose-gc', '--no-concurrent-array-buffer-sweeping'];

/** Runs a script of this folder on `job`, and gives what it prints as JSON. */
export async function inChild(script, job) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  try {
    const args = [...V8_FLAGS, path, JSON.stringify(job)];
    return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
  } catch (error) {
    throw new Error(error.stderr || error.message, { cause: error });
  }
}

const urlOf = (path) => new URL(`../${path}`, import.meta.url).href;

/** Also gives the `families` of cases, from the same bundle. */
export async function startNode(baseline) {
  const url = urlOf(await bundle('node'));
  const baselineUrl = baseline && urlOf(await bundle('node', baseline));
  return {
    version: `Node ${process.versions.node}`,
    families: (await import(url)).families,
    measure: (job) => inChild('time-child.js', { ...job, url, baselineUrl }),
    close() {},
  };
}
