// Groups 200,000 U.S. flights by how late they were. Run it with `npm start`.
// Data: U.S. Bureau of Transportation Statistics, from the npm package vega-datasets.
import { deepStrictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { tableFromIPC } from 'apache-arrow';
import { bucketize, partitioner, size, summary } from 'tensorcut';

const file = new URL('../node_modules/vega-datasets/data/flights-200k.arrow', import.meta.url);
const flights = tableFromIPC(readFileSync(file));
const delay = flights.getChild('delay').toArray();
const distance = flights.getChild('distance').toArray();

const minutes = [0, 15, 60, 180];
const labels = ['early', '0 to 14 min late', '15 to 59 min late', '1 to 3 h late', '3 h or more'];

const byDelay = partitioner(bucketize(delay, minutes), labels.length);
const groups = byDelay.partition(distance);

console.log(`${size(delay)} flights`);
const rows = groups.map((group, bucket) => [
  labels[bucket],
  { flights: size(group), 'mean miles': Math.round(summary(group).mean) },
]);
console.table(Object.fromEntries(rows));

deepStrictEqual(byDelay.stitch(groups).data, distance);
console.log('Stitched back together, the groups equal the original column.');
