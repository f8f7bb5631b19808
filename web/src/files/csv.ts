import type { Column } from '../columns';
import { Refusal } from '../refusal';
import type { NumericTensor } from '../tensors';
import { findLayout, type Layout } from './csv-layout';
import { isNumber, provenMarks, readNumber, type DecimalMark } from './csv-numbers';

export interface CsvTable {
  /** The columns that hold any number. Empty cells are read as NaN. */
  columns: Column[];
  hasHeader: boolean;
  notes: string[];
}

/** The visitor's answers, where a file can be read in two ways. */
export interface CsvOptions {
  decimalMark?: DecimalMark;
  firstRowIsHeader?: boolean;
}

function decode(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal('It is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”.');
  }
}

/** A column's own cells decide, then the rest of the file. "1,234" alone decides nothing. */
function findDecimalMark(
  { rows, delimiter }: Layout,
  cells: string[],
  place: (row: number) => string,
): DecimalMark {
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
    `${place(doubtful)}: “${cells[doubtful]}” may be a decimal or thousands. Choose the decimal mark.`,
  );
}

function readColumn(
  layout: Layout,
  index: number,
  name: string,
  chosenMark?: DecimalMark,
): NumericTensor {
  const cells = layout.rows.map((row) => row.cells[index] ?? '');
  const place = (row: number) => `Row ${layout.rows[row].number}, column “${name}”`;
  const mark = chosenMark ?? findDecimalMark(layout, cells, place);
  const data = Float64Array.from(cells, (cell, row) => readNumber(cell, mark, () => place(row)));
  return { dtype: 'float64', shape: [data.length], data };
}

export function readCsv(bytes: ArrayBuffer, options: CsvOptions = {}): CsvTable {
  const layout = findLayout(decode(bytes), options.firstRowIsHeader);
  const { header, rows, notes } = layout;

  const columns: Column[] = [];
  const others: string[] = [];
  const taken = new Set<string>();
  (header ?? rows[0]).cells.forEach((_, index) => {
    let name = header?.cells[index] || `column ${index + 1}`;
    if (taken.has(name)) name = `${name} (column ${index + 1})`;
    taken.add(name);

    if (rows.some(({ cells }) => isNumber(cells[index] ?? ''))) {
      let values: NumericTensor | undefined;
      const read = () => (values ??= readColumn(layout, index, name, options.decimalMark));
      columns.push({ name, read });
    } else if (header?.cells[index] || rows.some(({ cells }) => cells[index])) {
      others.push(`“${name}”`);
    }
  });

  if (columns.length === 0) throw new Refusal('No column holds numbers.');
  if (others.length > 0) notes.push(`No plain numbers in ${others.join(', ')}.`);
  return { columns, hasHeader: header !== undefined, notes };
}
