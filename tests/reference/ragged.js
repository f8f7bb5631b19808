import { MAX_ELEMENTS, MAX_PARTS, afford, need, oneOf, withDefaults } from './checks.js';
import { DTYPES } from './dtypes.js';
import { fromValues, gather, zeros } from './elements.js';
import { read, readScalar } from './inputs.js';
import { isEmptyList, isUntyped, joinRows, oneForm, readRows } from './rows.js';
import { readKept } from './select.js';
import { range, startsWith } from './shapes.js';
import { tensor } from './tensors.js';

export function toRagged(rows, options) {
  const { dtype } = withDefaults(options, { dtype: undefined });
  oneOf(dtype, undefined, ...DTYPES);
  need(Array.isArray(rows) && rows.length <= MAX_PARTS, 'a list');
  const lists = Array.from(rows, (row) => {
    if (isEmptyList(row)) return { rows: [] };
    const source = tensor(row, { dtype });
    need(source.shape.length > 0, 'a row');
    return readRows(dtype === undefined && isUntyped(row) ? row : source);
  });
  const forms = lists.flatMap(({ form }) => form ?? []);
  const form = oneForm(forms) ?? { dtype: dtype ?? 'float64', cellShape: [] };
  return joinRows(
    lists.map((list) => list.rows),
    { ...form, depth: 1 },
  );
}

const PAD_OPTIONS = {
  length: undefined,
  padValue: 0,
  side: 'right',
  truncate: 'error',
  dtype: undefined,
};

export function padRows(input, options) {
  const {
    length: given,
    padValue,
    side,
    truncate,
    dtype: wanted,
  } = withDefaults(options, PAD_OPTIONS);
  oneOf(side, 'right', 'left');
  oneOf(truncate, 'error', 'end', 'start');
  const isBlank = Array.isArray(input) ? isUntyped(input) : isUntyped(input?.values);
  const dtype = wanted ?? (isBlank && typeof padValue === 'string' ? 'string' : undefined);
  const { values, rowSplits } = Array.isArray(input) ? toRagged(input, { dtype }) : (input ?? {});
  const { rows, form } = readRows({ values: tensor(values, { dtype }), rowSplits });
  need(form.depth === 1, 'one level of rows');
  const longest = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const length = given === undefined ? longest : readScalar(given, 0, MAX_ELEMENTS);
  need(longest <= length || truncate !== 'error', 'rows that fit');

  const scalar = read(
    padValue,
    typeof padValue === 'bigint' && padValue > 0n ? 'uint64' : undefined,
  );
  const constant = padValue === 0 ? zeros(form.dtype, []) : tensor(scalar, { dtype: form.dtype });
  need(constant.shape.length === 0, 'one pad value');
  const padding = { source: gather(constant, form.cellShape, () => 0), index: 0 };
  afford(rows.length * length);
  const cells = rows.flatMap((row) => {
    const kept =
      truncate === 'start' ? row.slice(Math.max(0, row.length - length)) : row.slice(0, length);
    const pads = range(length - kept.length).map(() => padding);
    return side === 'left' ? [...pads, ...kept] : [...kept, ...pads];
  });
  const shape = [rows.length, length];
  const isKept = cells.map((cell) => cell !== padding);
  return {
    values: joinRows(cells, { ...form, depth: 0 }, shape),
    mask: fromValues('bool', shape, isKept),
  };
}

export function unpadRows(values, mask) {
  const [source, { shape, kept }] = [read(values), readKept(mask)];
  need(shape.length === 2 && startsWith(source.shape, shape), 'a mask of the first two axes');
  const { rows: cells, form } = readRows(source, shape);
  const rows = range(afford(shape[0])).map(() => []);
  for (const cell of kept) rows[Math.floor(cell / shape[1])].push(cells[cell]);
  return joinRows(rows, { ...form, depth: 1 });
}
