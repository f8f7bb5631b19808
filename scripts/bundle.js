// Writes the JavaScript of dist.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from './project.js';

const dist = join(root, 'dist');
const ENTRIES = ['index', 'tfjs'];

function bundle(format) {
  return buildSync({
    absWorkingDir: root,
    entryPoints: ENTRIES.map((entry) => `bindings/ts/${entry}.ts`),
    outdir: join(dist, format),
    bundle: true,
    // The other entries import the main one, and hold no copy of it.
    external: ['./index.js'],
    format,
    target: 'es2022',
    // Emscripten reads its own URL to find files, but the module is embedded.
    define: { 'import.meta.url': '""' },
    metafile: true,
  });
}

export function bundleLibrary() {
  const { outputs } = bundle('esm').metafile;
  bundle('cjs');
  writeFileSync(
    join(dist, 'cjs', 'package.json'),
    '{ "type": "commonjs", "sideEffects": false }\n',
  );

  // In Node, `import` gets the CommonJS build too. With two copies in one program, the errors,
  // variables and analyzers of one would be strangers to the other.
  mkdirSync(join(dist, 'node'), { recursive: true });
  for (const entry of ENTRIES) {
    const names = outputs[`dist/esm/${entry}.js`].exports.join(', ');
    const write = (extension, text) => writeFileSync(join(dist, 'node', entry + extension), text);
    // Node scans an imported CommonJS file for its exports, which is slow unless the file is tiny.
    write('.cjs', `exports.library = require('../cjs/${entry}.js');\n`);
    write(
      '.js',
      `import { library } from './${entry}.cjs';\nexport const { ${names} } = library;\n`,
    );
  }
}
