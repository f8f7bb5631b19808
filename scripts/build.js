// Writes dist: the library as one ES module and as one CommonJS module, each with its types.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { bundleLibrary } from './bundle.js';
import { root } from './project.js';

const dist = join(root, 'dist');
rmSync(dist, { recursive: true, force: true });

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(
  process.execPath,
  [tsc, '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/esm'],
  {
    cwd: root,
    stdio: 'inherit',
  },
);
cpSync(join(dist, 'esm'), join(dist, 'cjs'), { recursive: true });

bundleLibrary();
