// Usage: node tests/compatibility/record.js DIST
// Records what a release's build gives. A program that has been recorded is never recorded again.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { outcomesOf } from './outcomes.js';
import { programs } from './programs/index.js';

const library = await import(pathToFileURL(resolve(process.argv[2], 'esm/index.js')));
const file = new URL('fixtures/recorded.json', import.meta.url);
const recorded = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};

for (const [name, program] of Object.entries(programs)) {
  if (name in recorded) continue;
  const saved = [];
  const save = (run, make) => (saved[run] = JSON.parse(JSON.stringify(make())));
  const outcomes = await outcomesOf(library, name, program, save);
  recorded[name] = outcomes.map(({ hash, samples }, run) => ({
    hash,
    // As text, since JSON has no NaN.
    samples: samples.map(({ number }) => number).join(' ') || undefined,
    saved: saved[run],
  }));
}

const entry = ([name, runs]) =>
  `${JSON.stringify(name)}: [\n${runs.map((run) => JSON.stringify(run)).join(',\n')}\n]`;
writeFileSync(file, `{\n${Object.entries(recorded).map(entry).join(',\n')}\n}\n`);
