import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

test("the neighbours' own types fit ours, in both directions", () => {
  const args = [require.resolve('typescript/bin/tsc'), '-p', join(__dirname, 'types')];
  const { stdout, status } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect({ report: stdout, status }).toEqual({ report: '', status: 0 });
});
