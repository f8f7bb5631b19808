// The steps that the three drivers share: fit, merge, save and apply.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DataType, Field, makeData, RecordBatch, Schema, Struct, Uint8 } from 'apache-arrow';
import {
  analyzerFromJSON,
  bucketize,
  fromArrow,
  quantilesAnalyzer,
  tensorFromJSON,
  tensorToJSON,
} from 'tensorcut';
import { readBatches, writeBatches } from './arrow-file.js';

const BUCKETS = 10;

const isNumeric = ({ type }) => DataType.isInt(type) || DataType.isFloat(type);

function readColumn(batch, name, path) {
  const fields = batch.schema.fields.filter((field) => field.name === name);
  if (fields.length > 1) throw new Error(`${path} has ${fields.length} columns named "${name}"`);
  if (!fields.some(isNumeric)) throw new Error(`${path} has no numeric column "${name}"`);
  return fromArrow(batch.getChild(name), { nulls: 'nan' });
}

/** Feeds each numeric column of a file to its analyzer in `analyzers`, a Map by column name. */
export async function fitFile(analyzers, path, onProgress) {
  for await (const batch of readBatches(path, onProgress)) {
    for (const { name } of batch.schema.fields.filter(isNumeric)) {
      if (!analyzers.has(name)) analyzers.set(name, quantilesAnalyzer(BUCKETS));
      analyzers.get(name).update(readColumn(batch, name, path));
    }
  }
}

/** Fits one shard. The result is one line of JSON, to send to another thread or machine. */
export async function fitShard(path) {
  const analyzers = new Map();
  await fitFile(analyzers, path);
  return JSON.stringify([...analyzers]);
}

/** Merges results of `fitShard` into one Map of analyzers. */
export function mergeShards(lines) {
  const analyzers = new Map();
  for (const [name, state] of lines.flatMap((line) => JSON.parse(line))) {
    const analyzer = analyzerFromJSON(state);
    analyzers.set(name, analyzers.get(name)?.merge(analyzer) ?? analyzer);
  }
  return analyzers;
}

export async function saveBoundaries(folder, analyzers) {
  const columns = [...analyzers].map(([name, analyzer]) => {
    const boundaries = analyzer.result();
    if (boundaries.data.some(Number.isNaN)) throw new Error(`Column "${name}" has no values`);
    return [name, tensorToJSON(boundaries)];
  });
  if (columns.length === 0) throw new Error('The files hold no integers or floats');
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'boundaries.json'), JSON.stringify(Object.fromEntries(columns)));
}

/** Writes the bucket of each value, by the boundaries saved in `folder`. Nulls get bucket 10. */
export async function applyToFile({ folder, path, index }, onProgress) {
  const saved = JSON.parse(await readFile(join(folder, 'boundaries.json'), 'utf8'));
  const columns = Object.entries(saved).map(([name, json]) => [name, tensorFromJSON(json)]);
  const schema = new Schema(columns.map(([name]) => new Field(name, new Uint8())));

  async function* bucketBatches() {
    for await (const batch of readBatches(path, onProgress)) {
      const children = columns.map(([name, boundaries]) => {
        const values = readColumn(batch, name, path);
        const { data } = bucketize(values, boundaries, { nan: 'separate', dtype: 'uint8' });
        return makeData({ type: new Uint8(), data });
      });
      const type = new Struct(schema.fields);
      yield new RecordBatch(schema, makeData({ type, length: batch.numRows, children }));
    }
  }
  await writeBatches(join(folder, `buckets-${index}.arrow`), schema, bucketBatches());
}
