import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

/** Only Linux enforces a limit on the data segment, which is where array buffers live. */
export const CAN_CAP_BUFFERS = process.platform === 'linux';

/**
 * Runs a script below tests/ against the built package, and returns what it prints. A process of
 * its own can be measured, capped and, should it hang, stopped.
 */
export function runScript(script, { args = [], flags = [], megabytes, seconds = 100 } = {}) {
  const node = [process.execPath, ...flags, join(__dirname, '..', script), ...args];
  const cap = ['sh', '-c', `ulimit -d ${megabytes * 1024} && exec "$@"`, 'sh'];
  const [command, ...rest] = megabytes && CAN_CAP_BUFFERS ? [...cap, ...node] : node;
  const options = { encoding: 'utf8', timeout: 1000 * seconds };
  const { status, signal, stdout, stderr } = spawnSync(command, rest, options);
  if (status !== 0) throw new Error(`${script} ended with ${signal ?? status}\n${stdout}${stderr}`);
  return stdout;
}
