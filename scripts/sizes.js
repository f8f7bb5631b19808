// Prints what users' programs weigh, minified and gzipped, and fails if one is over its limit.
// Usage: node scripts/sizes.js [export...]   Named exports are weighed too, each alone.
import { gzipSync } from 'node:zlib';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { root } from './project.js';

const only = (name) => `export { ${name} } from 'tensorcut';`;

export const SIZE_LIMITS = [
  ...['bucketize', 'dynamicPartition', 'splitV', 'splitND'].map((name) => ({
    name,
    program: only(name),
    limit: 36_000,
  })),
  {
    name: 'everything',
    program: "export * from 'tensorcut'; export * from 'tensorcut/tfjs';",
    limit: 110_000,
  },
];

/** The bytes of `program` with the `tensorcut` that `folder` resolves. */
export function gzippedSize(program, folder = root) {
  const { outputFiles } = buildSync({
    stdin: { contents: program, resolveDir: folder },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  (await import('./bundle.js')).bundleLibrary();
  const named = process.argv.slice(2).map((name) => ({ name, program: only(name) }));
  for (const { name, program, limit = Infinity } of [...SIZE_LIMITS, ...named]) {
    const bytes = gzippedSize(program);
    const verdict = bytes > limit ? `  OVER ${limit / 1000} kB` : '';
    console.log(`${name.padEnd(24)}${(bytes / 1000).toFixed(2).padStart(7)} kB${verdict}`);
    if (verdict) process.exitCode = 1;
  }
}
