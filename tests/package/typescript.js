import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { outputOf, project, run, tool } from './project.js';

const STRICT = [
  '--strict',
  '--exactOptionalPropertyTypes',
  '--noUncheckedIndexedAccess',
  '--skipDefaultLibCheck',
  '--target',
  'es2022',
];

const SETTINGS = [
  { resolution: 'nodenext', module: 'nodenext', extension: 'mts' },
  { resolution: 'nodenext', module: 'nodenext', extension: 'cts' },
  { resolution: 'bundler', module: 'esnext', extension: 'mts' },
];

for (const { resolution, module, extension } of SETTINGS) {
  test(`a strict .${extension} file compiles under ${resolution} resolution, and runs`, () => {
    const file = `types/${resolution}.${extension}`;
    cpSync(join(project, 'types', 'user.ts'), join(project, file));
    run(tool('tsc'), [...STRICT, '--module', module, '--moduleResolution', resolution, file]);
    const seen = outputOf(process.execPath, [file.replace(/ts$/, 'js')]);
    assert.deepEqual(seen, { ids: [0, 1], code: 'INVALID_ARGUMENT' });
  });
}

test('an editor shows a comment for each export, with an example unless it is a type', () => {
  const dist = join(project, 'node_modules', 'tensorcut', 'dist', 'esm');
  const entries = ['index.d.ts', 'tfjs.d.ts'].map((name) => join(dist, name));
  const program = ts.createProgram(entries, { module: ts.ModuleKind.NodeNext });
  const checker = program.getTypeChecker();
  const exported = entries
    .map((entry) => checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .flatMap((entry) => checker.getExportsOfModule(entry))
    .map((symbol) =>
      symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
    );

  const isDocumented = (symbol) =>
    symbol.getDocumentationComment(checker).length > 0 &&
    (!(symbol.flags & ts.SymbolFlags.Value) ||
      symbol.getJsDocTags(checker).some(({ name }) => name === 'example'));
  const namesOf = (symbols) => symbols.map(({ name }) => name);
  assert.ok(namesOf(exported).includes('registerOps'));
  assert.deepEqual(namesOf(exported.filter(isDocumented)), namesOf(exported));
});
