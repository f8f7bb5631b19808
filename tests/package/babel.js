// Many builds pass their dependencies through Babel. With no targets, it writes ES5.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { transformFileSync } from '@babel/core';
import presetEnv from '@babel/preset-env';
import { createProject, fuzz, outputOf, scratch, tarball, WORKLOAD } from './project.js';

test("the package works after Babel's preset-env with no targets", () => {
  const folder = join(scratch, 'babel');
  createProject(folder, tarball);
  const dist = join(folder, 'node_modules', 'tensorcut', 'dist');
  const options = { presets: [presetEnv], configFile: false, browserslistConfigFile: false };
  for (const entry of ['index.js', 'tfjs.js']) {
    const { code } = transformFileSync(join(dist, 'esm', entry), { ...options, compact: true });
    writeFileSync(join(dist, 'cjs', entry), code);
  }
  assert.deepEqual(outputOf(process.execPath, ['node/require.cjs'], folder), WORKLOAD);
  fuzz([process.execPath], folder);
});
