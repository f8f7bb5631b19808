// Compiles samples as strict TypeScript, against the library's sources and the neighbours' types.
import { join } from 'node:path';
import ts from 'typescript';
import { root } from './pages.js';
import { folderOf } from './samples.js';

const { options } = ts.convertCompilerOptionsFromJson(
  {
    target: 'es2023',
    lib: ['esnext', 'dom'],
    module: 'esnext',
    moduleResolution: 'bundler',
    moduleDetection: 'force',
    types: ['node'],
    strict: true,
    allowJs: true,
    allowImportingTsExtensions: true,
    noEmit: true,
    paths: {
      tensorcut: [join(root, 'bindings/ts/index.ts')],
      'tensorcut/tfjs': [join(root, 'bindings/ts/tfjs.ts')],
    },
  },
  root,
);

const disk = ts.createCompilerHost(options);
const parsed = new Map();

/** A line for each error in `samples`, which are `{ place, code }`. */
export function typeErrorsIn(samples) {
  const files = new Map(
    samples.map((sample, index) => [join(folderOf(sample.code), `sample-${index}.ts`), sample]),
  );
  const getSourceFile = (path, version) => {
    if (files.has(path)) return ts.createSourceFile(path, files.get(path).code, version);
    if (!parsed.has(path)) parsed.set(path, disk.getSourceFile(path, version));
    return parsed.get(path);
  };
  const host = { ...disk, getSourceFile, getCurrentDirectory: () => root };
  const program = ts.createProgram([...files.keys()], options, host);

  return [...files].flatMap(([path, { place }]) => {
    const file = program.getSourceFile(path);
    const errors = [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ];
    return errors.map(({ start, messageText }) => {
      const line = file.getLineAndCharacterOfPosition(start).line + 1;
      return `${place}, line ${line}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
    });
  });
}
