import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

test('the types carry the dtype through, and reject what the functions refuse', () => {
  const compiler = require.resolve('typescript/bin/tsc');
  const { stdout, status } = spawnSync(process.execPath, [
    compiler,
    '-p',
    join(__dirname, 'types'),
  ]);
  expect({ report: `${stdout}`, status }).toEqual({ report: '', status: 0 });
});
