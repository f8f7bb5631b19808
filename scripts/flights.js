// Groups 200,000 U.S. flights by how late they were. Run it with `npm start`.
// Data: U.S. Bureau of Transportation Statistics, from the npm package vega-datasets.
import { readFileSync } from 'node:fs';
import { tableFromIPC } from 'apache-arrow';
import { bucketize, fromArrow, partitioner, quantiles, size, summary } from 'tensorcut';

const file = new URL('../node_modules/vega-datasets/data/flights-200k.arrow', import.meta.url);
const flights = tableFromIPC(readFileSync(file));
const delay = fromArrow(flights.getChild('delay'));
const distance = fromArrow(flights.getChild('distance'));

const minutes = [0, 15, 60, 180];
const labels = ['early', '0 to 14 min late', '15 to 59 min late', '1 to 3 h late', '3 h or more'];

const groups = partitioner(bucketize(delay, minutes), labels.length);
const { count, mean } = summary(distance, { groups });
const median = quantiles(distance, [0.5], { groups });

console.log(`${size(delay)} flights`);
const rows = labels.map((label, group) => [
  label,
  {
    flights: count.data[group],
    'mean miles': Math.round(mean.data[group]),
    'median miles': median.data[group],
  },
]);
console.table(Object.fromEntries(rows));
