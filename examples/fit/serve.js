// Gives the buckets of one row, by what was fitted. A key that fitting never saw gets -1.
import { bucketize, tensor } from 'tensorcut';
import { loadBoundaries, loadKeys } from './saved.js';

const [folder, request] = process.argv.slice(2);
if (!request) throw new Error(`Arguments: OUT_FOLDER '{"origin": "SFO", "delay": 12}'`);

// Once, when a server starts.
const [key, columns] = [await loadKeys(folder), await loadBoundaries(folder)];

// For each request.
const row = JSON.parse(request);
const groups = key?.known.lookup([row[key.column] ?? null]);
const buckets = columns.map(([name, boundaries]) => {
  // A column that was fitted as float32 must be served as float32.
  const value = tensor([row[name]], { dtype: boundaries.dtype, nulls: 'nan' });
  return [name, bucketize(value, boundaries, { nan: 'separate', groups }).data[0]];
});
console.log(JSON.stringify(Object.fromEntries(buckets)));
