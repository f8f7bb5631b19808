// Production builds of project/src/index.js, with each bundler's defaults and no warning.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { promisify } from 'node:util';
import webpack from 'webpack';
import { project, run, tool } from './project.js';

/** Each builds, and gives the page that loads the build. */
export const BUNDLERS = {
  Vite() {
    assert.equal(run(tool('vite'), ['build', '--base', './', '--outDir', 'vite']).stderr, '');
    return 'vite/index.html';
  },

  async webpack() {
    const folders = { context: project, output: { path: join(project, 'dist') } };
    // This program imports everything, which is past the size at which webpack gives advice.
    const stats = await promisify(webpack)({ ...folders, mode: 'production', performance: false });
    assert.equal(stats.toString('errors-warnings'), 'webpack compiled successfully');
    return 'page/webpack.html';
  },

  esbuild() {
    const flags = ['--bundle', '--minify', '--outfile=esbuild.js', '--log-level=warning'];
    assert.equal(run(tool('esbuild'), ['src/index.js', ...flags]).stderr, '');
    return 'page/esbuild.html';
  },
};
