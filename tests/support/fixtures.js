import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ARRAYS } from '../reference/dtypes.js';

function revive(_, value) {
  if (value?.strings) return { dtype: 'string', shape: value.shape, data: value.strings };
  if (value?.hex === undefined) return value;
  const { buffer } = new Uint8Array(Buffer.from(value.hex, 'hex'));
  return { dtype: value.dtype, shape: value.shape, data: new ARRAYS[value.dtype](buffer) };
}

export function readFixture(name) {
  return JSON.parse(readFileSync(join(__dirname, '../fixtures', `${name}.json`), 'utf8'), revive);
}
