import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** Imports run one way: `folder` may import from `allowed` and from no other folder beside it. */
function layer(folder, ...allowed) {
  const regex = `^\\.\\./(?!(${allowed.join('|')})/)`;
  return {
    files: [`bindings/ts/${folder}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex }] }] },
  };
}
const below = ['core', 'blocks', 'input'];

export default defineConfig(
  globalIgnores(['**/dist', 'build', 'bindings/generated']),
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['tests/**'], languageOptions: { globals: globals.jest } },
  { files: ['**/*.{ts,tsx,mts,cts}'], extends: [tseslint.configs.recommended] },
  {
    files: ['bindings/ts/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  layer('core', '\\.\\./generated'),
  layer('blocks', 'core'),
  layer('input', 'core', 'blocks'),
  layer('{buckets,cut,neighbours,partition,tensor,tiles}', ...below),
  layer('analyzers', ...below, 'buckets', 'partition', 'tensor'),
);
