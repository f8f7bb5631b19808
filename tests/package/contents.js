import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzippedSize, SIZE_LIMITS } from '../../scripts/sizes.js';
import { outputOf, project, run, tarball, tool } from './project.js';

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

for (const { name, program, limit } of SIZE_LIMITS) {
  test(`${name}, minified and gzipped, is at most ${limit} bytes`, (context) => {
    const bytes = gzippedSize(program, project);
    context.diagnostic(`${bytes} bytes`);
    assert.ok(bytes <= limit, `it is ${bytes} bytes`);
  });
}
