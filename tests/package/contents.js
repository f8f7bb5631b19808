import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { outputOf, project, run, tarball, tool } from './project.js';

const MOST_BYTES = 60_000;

test('publint finds nothing', () => {
  assert.match(run(tool('publint'), ['run', tarball, '--strict']).stdout, /All good/);
});

test('arethetypeswrong finds nothing', () => {
  assert.match(run(tool('attw'), [tarball, '--no-definitely-typed']).stdout, /No problems found/);
});

test('it brings no other package', () => {
  const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
  assert.deepEqual(Object.keys(packages), ['', 'node_modules/tensorcut']);
});

for (const build of ['esm', 'node']) {
  test(`importing dist/${build} changes nothing, and WebAssembly starts with the first call`, () => {
    const seen = outputOf(process.execPath, ['node/side-effects.mjs', build]);
    assert.deepEqual(seen, { startedByImport: false, startedByCall: true });
  });
}

test(`everything, minified and gzipped, is at most ${MOST_BYTES} bytes`, (context) => {
  const contents = "export * from 'tensorcut'; export * from 'tensorcut/tfjs';";
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: project },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const { length } = gzipSync(outputFiles[0].contents, { level: 9 });
  context.diagnostic(`${length} bytes`);
  assert.ok(length <= MOST_BYTES, `it is ${length} bytes`);
});
