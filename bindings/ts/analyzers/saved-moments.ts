// A summary's records as JSON: a list for each field.
import { refuse } from '../core/refusal.js';
import { allocate } from '../core/storage.js';
import type { Fields } from '../input/options.js';
import { momentsLayout } from '../kernels/statistics.js';
import { checkNumbersFit, loadNumbers, saveNumbers, sumOfCounts } from './saved-numbers.js';

/** A record holds a variance that is too large as a negative number: see src/moments.h. */
const isHuge = (variance: number) => variance < 0;

export function saveMoments(table: Float64Array, cells: number): Fields {
  const { width, slots } = momentsLayout();
  checkNumbersFit(table, cells * width);
  const column = allocate('float64', cells);
  const fields: Fields = {};
  for (const [field, slot] of Object.entries(slots)) {
    for (let cell = 0; cell < cells; cell++) column[cell] = table[cell * width + slot];
    if (slot === slots.variance && column.some(isHuge)) {
      fields.hugeVariance = saveNumbers(
        column.map((held) => (isHuge(held) ? -held : 0)),
        cells,
      );
      column.forEach((held, cell) => (column[cell] = isHuge(held) ? Infinity : held));
    }
    fields[field] = saveNumbers(column, cells);
  }
  return fields;
}

/** The records, and the number of values that they account for. */
export function loadMoments(state: Fields, cells: number) {
  const { width, slots } = momentsLayout();
  const columnOf = (field: string) => loadNumbers(state[field], `state.${field}`, cells);
  const [count, min, max] = ['count', 'min', 'max'].map(columnOf);
  const broken = count.findIndex((present, cell) => present > 0 && !(min[cell] <= max[cell]));
  if (broken >= 0) refuse(`state.min[${broken}] is ${min[broken]}, expected at most state.max`);
  const size =
    sumOfCounts(count, 'state.count') + sumOfCounts(columnOf('missing'), 'state.missing');

  const table = allocate('float64', cells * width);
  for (const [field, slot] of Object.entries(slots)) {
    const column = columnOf(field);
    for (let cell = 0; cell < cells; cell++) table[cell * width + slot] = column[cell];
  }
  if ('hugeVariance' in state) {
    columnOf('hugeVariance').forEach((scaled, cell) => {
      if (scaled > 0) table[cell * width + slots.variance] = -scaled;
    });
  }
  return { table, size };
}
