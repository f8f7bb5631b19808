import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const examples = join(__dirname, '../../examples');

/** Runs Node in the examples folder, and throws what it printed if it fails. */
export function runNode(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: examples,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  return { stdout, stderr };
}

/** A function that gives paths in a folder which is removed after the suite. */
export function scratchPaths() {
  const folder = mkdtempSync(join(tmpdir(), 'tensorcut-example-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (...parts) => join(folder, ...parts);
}
