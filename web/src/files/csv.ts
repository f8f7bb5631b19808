import type { Column, Table } from '../columns';
import { listOf } from '../format';
import { once, quote, Refusal } from '../refusal';
import type { NumericTensor } from '../tensors';
import { isDate, readDates, type DateOrder } from './csv-dates';
import { extendCsv } from './csv-extend';
import { findLayout, type HeaderChoice, type Layout } from './csv-layout';
import {
  isMissing,
  isNumber,
  provenMarks,
  readNumber,
  unitOf,
  type DecimalMark,
} from './csv-numbers';

export interface CsvTable extends Required<Table> {
  /** As a spreadsheet numbers it. */
  headerRow?: number;
  notes: string[];
}

/** The visitor's answers, where a file can be read in two ways. */
export interface CsvOptions {
  header?: HeaderChoice;
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
}

/** A column holds dates when most of its first cells do. */
const DATE_SAMPLE = 100;

/** Names the cell of a row of values in a message. */
type Place = (row: number) => string;

export function decodeCsv(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal('It is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”.');
  }
}

/** A column's own cells decide, then the rest of the file. "1,234" alone decides nothing. */
function findDecimalMark({ rows, delimiter }: Layout, cells: string[], place: Place): DecimalMark {
  const [own] = provenMarks(cells);
  if (own) return own;
  const doubtful = cells.findIndex((cell) => /[.,]/.test(cell) && isNumber(cell));
  if (doubtful < 0) return '.';

  const others = provenMarks(rows.flatMap((row) => row.cells));
  if (others.length === 1) return others[0];
  const mayUseCommas =
    others.length > 1 ||
    cells.some((cell) => cell.includes(',')) ||
    (delimiter !== ',' && rows[0].cells.length > 1);
  if (!mayUseCommas) return '.';
  throw new Refusal(
    `${place(doubtful)}: ${quote(cells[doubtful])} may be a decimal or thousands. Choose the decimal mark.`,
  );
}

/** An amount may lack its currency sign, but 0.5 beside 12% could be a half or half a percent. */
function checkUnits(cells: string[], place: Place): void {
  const model = cells.find(unitOf);
  if (!model) return;
  const unit = unitOf(model);
  const allowed = unit === '%' ? [unit] : [unit, ''];
  const odd = cells.findIndex((cell) => !isMissing(cell) && !allowed.includes(unitOf(cell)));
  if (odd < 0) return;
  throw new Refusal(
    `${place(odd)}: ${quote(cells[odd])} is not in ${unit}, as ${quote(model)} is.`,
  );
}

function readNumbers(layout: Layout, cells: string[], place: Place, chosen?: DecimalMark) {
  // Text right under the header may be the true header.
  if (layout.header && !isMissing(cells[0]) && !isNumber(cells[0])) {
    const cure = 'If that row holds the names, make it the header row.';
    throw new Refusal(`${place(0)}: ${quote(cells[0])} is not a number. ${cure}`);
  }
  const mark = chosen ?? findDecimalMark(layout, cells, place);
  const data = Float64Array.from(cells, (cell, row) => readNumber(cell, mark, () => place(row)));
  checkUnits(cells, place);
  return data;
}

function kindOf(cells: string[]): Column['kind'] {
  if (cells.some(isNumber)) return 'number';
  const sample = cells.filter((cell) => !isMissing(cell)).slice(0, DATE_SAMPLE);
  return sample.filter(isDate).length > sample.length / 2 ? 'date' : 'text';
}

function toColumn(layout: Layout, index: number, name: string, options: CsvOptions): Column {
  const cells = layout.rows.map((row) => row.cells[index] ?? '');
  const place: Place = (row) => `Row ${layout.rows[row].number}, column ${quote(name)}`;
  const kind = kindOf(cells);
  const read = once((): NumericTensor => {
    const data =
      kind === 'date'
        ? readDates(cells, place, options.dateOrder)
        : readNumbers(layout, cells, place, options.decimalMark);
    return { dtype: 'float64', shape: [data.length], data };
  });
  return { name, kind, read, cells };
}

export function readCsv(text: string, options: CsvOptions = {}): CsvTable {
  const layout = findLayout(text, options.header);
  const { header, rows, notes } = layout;

  const taken = new Set<string>();
  const columns = (header ?? rows[0]).cells.flatMap((_, index) => {
    const given = header?.cells[index];
    if (!given && !rows.some(({ cells }) => cells[index])) return [];
    let name = given || `column ${index + 1}`;
    if (taken.has(name)) name = `${name} (column ${index + 1})`;
    taken.add(name);
    return toColumn(layout, index, name, options);
  });

  const others = columns.filter(({ kind }) => kind !== 'number').map(({ name }) => quote(name));
  if (others.length === columns.length) throw new Refusal('No column holds numbers.');
  if (others.length > 0) notes.push(`Text or dates, not numbers: ${listOf(others)}.`);
  if (rows[0].cells.some((cell) => unitOf(cell) === '%' && isNumber(cell))) {
    notes.push('Percentages are read as written: 12% is 12.');
  }
  return {
    columns,
    headerRow: header?.number,
    notes,
    extend: (added) => extendCsv(layout, /\r\n?|\n/.exec(text)?.[0] ?? '\n', added),
  };
}
