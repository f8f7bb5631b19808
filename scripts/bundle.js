// Writes the JavaScript of dist.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from './project.js';

const dist = join(root, 'dist');

/** Gives the names that the bundle exports. */
function bundle(source, outfile, options) {
  const { metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: [`bindings/ts/${source}.ts`],
    outfile,
    bundle: true,
    target: 'es2022',
    // Emscripten reads its own URL to find files, but the modules are embedded.
    define: { 'import.meta.url': '""' },
    metafile: true,
    ...options,
  });
  return metafile.outputs[outfile].exports;
}

/** `tensorcut/tfjs` imports the main entry beside it, and holds no copy of the library. */
function bundleEntries(folder, format, main = 'index') {
  return {
    index: bundle(main, `dist/${folder}/index.js`, { format }),
    tfjs: bundle('tfjs', `dist/${folder}/tfjs.js`, { format, external: ['./index.js'] }),
  };
}

/**
 * In Node, `import` gets the CommonJS build too. With two copies in one program, the errors,
 * variables and analyzers of one would be strangers to the other.
 */
function writeNodeEntry(entry, names) {
  const write = (extension, text) => writeFileSync(join(dist, 'node', entry + extension), text);
  // Node scans an imported CommonJS file for its exports, which is slow unless the file is tiny.
  write('.cjs', `exports.library = require('../cjs/${entry}.js');\n`);
  write('.js', `import { library } from './${entry}.cjs';\nexport const { ${names} } = library;\n`);
}

export function bundleLibrary() {
  const exported = bundleEntries('esm', 'esm');
  bundleEntries('workerd', 'esm', 'workerd');
  bundleEntries('cjs', 'cjs');
  writeFileSync(
    join(dist, 'cjs', 'package.json'),
    '{ "type": "commonjs", "sideEffects": false }\n',
  );
  mkdirSync(join(dist, 'node'), { recursive: true });
  for (const [entry, names] of Object.entries(exported)) writeNodeEntry(entry, names.join(', '));
}
