// Installs the dependencies of each folder given (default: the root) unless they are up to date,
// so that `npm start` and `npm test` work on a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, sha256 } from './project.js';

const folders = process.argv.length > 2 ? process.argv.slice(2) : ['.'];

for (const folder of folders) {
  const cwd = join(root, folder);
  const wanted = sha256([readFileSync(join(cwd, 'package-lock.json'))]);
  const stamp = join(cwd, 'node_modules', '.installed-lockfile');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) continue;

  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { cwd, stdio: 'inherit' });
  writeFileSync(stamp, wanted);
}
