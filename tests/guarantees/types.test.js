import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

test.each([
  ['the types carry the dtype through, and reject what the functions refuse', 'types'],
  ["the neighbours' own types fit ours, in both directions", 'neighbours/types'],
])('%s', (_, project) => {
  const args = [require.resolve('typescript/bin/tsc'), '-p', join(__dirname, '..', project)];
  const { stdout, status } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect({ report: stdout, status }).toEqual({ report: '', status: 0 });
});
