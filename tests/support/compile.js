import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

/** What the TypeScript compiler says of a project below tests/. */
export function compile(project) {
  const args = [require.resolve('typescript/bin/tsc'), '-p', join(__dirname, '..', project)];
  const { stdout, status } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  return { report: stdout, status };
}
