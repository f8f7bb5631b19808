import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const FAMILIES =
  'analyzers,buckets,cut,images,keys,neighbours,partition,ragged,scores,select,tensor,tiles';
/** Lowest first. A folder imports from the rows before its own, so no family sees another. */
const LAYERS = ['core', 'kernels', 'blocks', 'output', 'input', 'groups', 'boundaries', FAMILIES];

function importRules(layer, height) {
  const below = LAYERS.slice(0, height);
  return layer.split(',').flatMap((folder) =>
    ['', '*/'].map((subfolder) => {
      const allowed = folder === 'kernels' ? [...below, '\\.\\./generated'] : below;
      const outside = '\\.\\./'.repeat(subfolder ? 2 : 1);
      const regex = `^${outside}(?!(${allowed.join('|')})/)`;
      // Only the wrappers in kernels call a module, since that takes addresses.
      const modules = {
        regex: '/kernels/(modules|runtime)\\.js$',
        allowImportNames: ['checkRuntime', 'resetStacks'],
      };
      return {
        files: [`bindings/ts/${folder}/${subfolder}*.ts`],
        rules: { 'no-restricted-imports': ['error', { patterns: [{ regex }, modules] }] },
      };
    }),
  );
}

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
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'BinaryExpression[operator="**"] > :matches(Literal[bigint], CallExpression[callee.name="BigInt"])',
          message: 'Babel turns ** into Math.pow, which throws on a bigint. Use a shift.',
        },
      ],
    },
  },
  LAYERS.flatMap(importRules),
);
