// Writes sample input: the 200,000 flights of vega-datasets (U.S. Bureau of Transportation
// Statistics) cut into shards, each repeated to make it as large as you like.
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { tableFromIPC } from 'apache-arrow';
import { writeBatches } from './arrow-file.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { shards: { type: 'string', default: '4' }, repeat: { type: 'string', default: '1' } },
});
const [folder] = positionals;
const [shards, repeat] = [Number(values.shards), Number(values.repeat)];
if (!folder || ![shards, repeat].every((count) => Number.isInteger(count) && count > 0)) {
  throw new Error('Usage: node fit/make-shards.js FOLDER [--shards 4] [--repeat 1]');
}

const source = new URL('../node_modules/vega-datasets/data/flights-200k.arrow', import.meta.url);
const flights = tableFromIPC(await readFile(source));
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
