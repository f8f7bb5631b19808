import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/project.js';
import { createProject, outputOf, run, scratch, WORKLOAD } from './project.js';

/** A repository of the files as they are now, committed or not. */
function snapshotRepository() {
  const repository = join(scratch, 'tensorcut.git');
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  const git = (...args) =>
    run('git', ['--git-dir', repository, '--work-tree', root, ...args], root);
  run('git', ['init', '--bare', repository], scratch);
  git('add', '--all');
  git(...identity, 'commit', '--no-gpg-sign', '--message', 'Snapshot');
  return repository;
}

test('an install from git builds itself', () => {
  const folder = join(scratch, 'from-git');
  createProject(folder, `git+${pathToFileURL(snapshotRepository())}`);
  assert.deepEqual(outputOf(process.execPath, ['node/import.mjs'], folder), WORKLOAD);
  assert.deepEqual(outputOf(process.execPath, ['node/require.cjs'], folder), WORKLOAD);
});
