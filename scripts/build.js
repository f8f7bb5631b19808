// Writes dist: the library as one ES module and as one CommonJS module, each with its types.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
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
writeFileSync(join(dist, 'cjs', 'package.json'), '{ "type": "commonjs", "sideEffects": false }\n');

for (const format of ['esm', 'cjs']) {
  buildSync({
    absWorkingDir: root,
    entryPoints: ['bindings/ts/index.ts'],
    outdir: join(dist, format),
    bundle: true,
    format,
    target: 'es2022',
    // Emscripten reads its own URL to find files, but the module is embedded.
    define: { 'import.meta.url': '""' },
  });
}
