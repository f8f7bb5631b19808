// What fitting leaves in its folder, which is all that applying and serving need.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { groupBy, tensorFromJSON, tensorToJSON } from 'tensorcut';

async function save(folder, name, tensors) {
  const entries = tensors.map(([column, tensor]) => [column, tensorToJSON(tensor)]);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, name), JSON.stringify(Object.fromEntries(entries)));
}

async function load(folder, name) {
  const saved = JSON.parse(await readFile(join(folder, name), 'utf8'));
  return Object.entries(saved).map(([column, json]) => [column, tensorFromJSON(json)]);
}

/** A list of `[column, boundaries]`. */
export const saveBoundaries = (folder, columns) => save(folder, 'boundaries.json', columns);
export const loadBoundaries = (folder) => load(folder, 'boundaries.json');

/** `[column, distinct keys]`, or nothing for a fit of all rows together. */
export const saveKeys = (folder, key) => save(folder, 'keys.json', key ? [key] : []);

/** The key column, and its keys numbered as they are in every other process. */
export async function loadKeys(folder) {
  const [key] = await load(folder, 'keys.json');
  return key && { column: key[0], known: groupBy(key[1]) };
}
