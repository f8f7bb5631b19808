// Reads a column one cell at a time, through Arrow's own accessors.
import { need, oneOf, withDefaults } from './checks.js';
import { FLOATS } from './dtypes.js';
import { fromValues } from './elements.js';
import { range } from './shapes.js';

function readCells(type, cells, nulls) {
  if (!type.valueType) {
    const stored = `${type}`.toLowerCase();
    const dtype = nulls === 'nan' && !FLOATS.includes(stored) ? 'float64' : stored;
    need(nulls === 'nan' || !cells.includes(null), 'no nulls');
    const values = cells.map((cell) => cell ?? NaN);
    return fromValues(dtype, [cells.length], values);
  }
  const isFixed = type.listSize !== undefined;
  need(nulls === 'nan' || !isFixed || !cells.includes(null), 'no null list of a fixed size');
  const rows = cells.map((cell) => (cell ? cellsOf(cell) : range(type.listSize ?? 0).fill(null)));
  const values = readCells(type.valueType, rows.flat(), nulls);
  if (isFixed && values.shape) {
    return { ...values, shape: [rows.length, type.listSize, ...values.shape.slice(1)] };
  }
  const splits = [0];
  for (const row of rows) splits.push(splits.at(-1) + row.length);
  return { values, rowSplits: fromValues('int32', [splits.length], splits) };
}

const cellsOf = (vector) => range(vector.length).map((i) => vector.get(i));

export function fromArrow(vector, options) {
  const { nulls } = withDefaults(options, { nulls: 'error' });
  need(typeof vector?.getChildAt === 'function', 'an Arrow vector');
  return readCells(vector.type, cellsOf(vector), oneOf(nulls, 'error', 'nan'));
}
