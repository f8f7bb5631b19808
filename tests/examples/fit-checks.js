// Checks the output folder of a fitting example against its input, with no code of the library.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tableFromIPC } from 'apache-arrow';

const BUCKETS = 10;
const EPSILON = 0.01;

export const readTable = (path) => tableFromIPC(readFileSync(path));

export const readSaved = (folder, name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));

/** The saved boundaries, as a list of numbers for each column. */
export function readBoundaries(folder) {
  const saved = readSaved(folder, 'boundaries.json');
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

const columnOf = (tables, name) => tables.flatMap((table) => [...table.getChild(name)]);

/**
 * Asserts that each column's boundaries are deciles within epsilon, for each key if `by` names a
 * column of keys, and that every id is right.
 */
export function checkOutput(folder, paths, { columns, rows, by }) {
  const fitted = readBoundaries(folder);
  assert.deepEqual(Object.keys(fitted), columns);
  const inputs = paths.map(readTable);
  const outputs = paths.map((_, index) => readTable(join(folder, `buckets-${index}.arrow`)));

  const keyOfRow = by ? columnOf(inputs, by) : Array(rows).fill('all');
  const keys = [...new Set(keyOfRow)].sort();
  if (by) assert.deepEqual(readSaved(folder, 'keys.json')[by].values, keys);

  for (const [name, all] of Object.entries(fitted)) {
    const values = columnOf(inputs, name);
    assert.equal(values.length, rows);
    const length = BUCKETS - 1;
    assert.equal(all.length, keys.length * length);
    const groups = new Map(
      keys.map((key, i) => [
        key,
        { boundaries: all.slice(i * length, (i + 1) * length), members: [] },
      ]),
    );
    const expected = values.map((value, row) => {
      const { boundaries, members } = groups.get(keyOfRow[row]);
      members.push(value);
      return boundaries.filter((boundary) => boundary <= value).length;
    });
    for (const [key, { boundaries, members }] of groups) {
      checkRanks(`${name} of ${key}`, boundaries, Float64Array.from(members));
    }
    assert.deepEqual(columnOf(outputs, name), expected);
  }
}

export const FLIGHTS = { columns: ['delay', 'distance', 'time'], rows: 200_000 };

/** Repeated, so that the busiest airports pass what a sketch keeps exactly. */
export const ORIGINS = {
  shardOptions: ['--origins', '--repeat=5'],
  columns: ['delay', 'kilometres'],
  rows: 100_000,
  by: 'origin',
};
