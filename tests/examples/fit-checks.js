// Checks the output folder of a fitting example against its input, with no code of the library.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tableFromIPC } from 'apache-arrow';

const BUCKETS = 10;
const EPSILON = 0.01;

export const readTable = (path) => tableFromIPC(readFileSync(path));

/** The saved boundaries, as a list of numbers for each column. */
export function readBoundaries(folder) {
  const saved = JSON.parse(readFileSync(join(folder, 'boundaries.json'), 'utf8'));
  return Object.fromEntries(
    Object.entries(saved).map(([name, { values }]) => [name, values.map(Number)]),
  );
}

function checkRanks(name, boundaries, values) {
  assert.equal(boundaries.length, BUCKETS - 1);
  const sorted = values.toSorted();
  const slack = EPSILON * sorted.length;
  boundaries.forEach((boundary, k) => {
    const rank = Math.floor(((k + 1) * sorted.length) / BUCKETS);
    const [low, high] = [sorted[Math.ceil(rank - slack)], sorted[Math.floor(rank + slack)]];
    assert.ok(
      low <= boundary && boundary <= high,
      `${name}: ${boundary} is outside ${low}..${high}`,
    );
  });
}

/** Asserts that the flights' boundaries are deciles within epsilon, and that every id is right. */
export function checkFlightsOutput(folder, paths) {
  const fitted = readBoundaries(folder);
  assert.deepEqual(Object.keys(fitted), ['delay', 'distance', 'time']);
  const inputs = paths.map(readTable);
  const outputs = paths.map((_, index) => readTable(join(folder, `buckets-${index}.arrow`)));
  const column = (tables, name) =>
    Float64Array.from(tables.flatMap((table) => [...table.getChild(name)]));

  for (const [name, boundaries] of Object.entries(fitted)) {
    const values = column(inputs, name);
    assert.equal(values.length, 200_000);
    checkRanks(name, boundaries, values);
    const expected = values.map(
      (value) => boundaries.filter((boundary) => boundary <= value).length,
    );
    assert.deepEqual(column(outputs, name), expected);
  }
}
