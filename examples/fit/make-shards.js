// Writes sample input: the 200,000 flights of vega-datasets (U.S. Bureau of Transportation
// Statistics) cut into shards, each repeated to make it as large as you like. With --origins, it
// takes the 20,000 that come with their airport, which is a key to fit by.
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Float32, Int16, Table, tableFromIPC, Utf8, vectorFromArray } from 'apache-arrow';
import { writeBatches } from './arrow-file.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    shards: { type: 'string', default: '4' },
    repeat: { type: 'string', default: '1' },
    origins: { type: 'boolean' },
  },
});
const [folder] = positionals;
const [shards, repeat] = [Number(values.shards), Number(values.repeat)];
if (!folder || ![shards, repeat].every((count) => Number.isInteger(count) && count > 0)) {
  throw new Error('Usage: node fit/make-shards.js FOLDER [--shards 4] [--repeat 1] [--origins]');
}

const read = (name) =>
  readFile(new URL(`../node_modules/vega-datasets/data/${name}`, import.meta.url));

async function flightsWithOrigins() {
  const records = JSON.parse(await read('flights-20k.json'));
  const column = (type, valueOf) => vectorFromArray(records.map(valueOf), type);
  return new Table({
    origin: column(new Utf8(), ({ origin }) => origin),
    delay: column(new Int16(), ({ delay }) => delay),
    kilometres: column(new Float32(), ({ distance }) => distance * 1.609344),
  });
}

const flights = values.origins
  ? await flightsWithOrigins()
  : tableFromIPC(await read('flights-200k.arrow'));
const rows = Math.ceil(flights.numRows / shards);

await mkdir(folder, { recursive: true });
for (let index = 0; index < shards; index++) {
  const { schema, batches } = flights.slice(index * rows, (index + 1) * rows);
  await writeBatches(
    join(folder, `flights-${index}.arrow`),
    schema,
    Array(repeat).fill(batches).flat(),
  );
}
