// Finds the table in a CSV file: its separator, its header and its rows.
import { greatest, max, mode } from 'd3';
import Papa from 'papaparse';
import { plural } from '../format';
import { Refusal } from '../refusal';
import { isMissing, isNumber } from './csv-numbers';
import { checkCount, MAX_CSV_COLUMNS, MAX_CSV_ROWS } from './limits';

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

export interface Layout {
  delimiter: string;
  /** Absent when the table starts with numbers. */
  header?: Row;
  rows: Row[];
  /** What was left out. */
  notes: string[];
}

/** The comma is last, and so loses ties: it may be a decimal mark. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 200;

const filledCount = ({ cells }: Row) => cells.filter((cell) => !isMissing(cell)).length;
const hasNumber = ({ cells }: Row) => cells.some(isNumber);
/** Such as "about 12", "#DIV/0!" or "-", but not "pm25". */
const mayBeValue = (cell: string) => /^[#-]|(?<![\p{L}\p{Nd}_])\p{Nd}/u.test(cell);
const usualWidth = (rows: Row[]) => mode(rows.map(({ cells }) => cells.length).reverse());

function parseRows(text: string, delimiter: string, preview = 0) {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, preview, newline: '\n' });
  const rows = data
    .map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean));
  return { rows, errors, emptyCount: data.length - rows.length };
}

/** "1 200" may be one number or two, so lines that all look like that are not guessed at. */
function refuseSpacedColumns(lines: string[]): void {
  const numeric = lines.map((line) => line.split(/ +/)).filter((words) => words.every(isNumber));
  if (numeric.length > 0 && numeric.every((words) => words.length > 1)) {
    throw new Refusal(
      'Spaces seem to separate its columns. Use commas, semicolons or tabs, and no spaces in numbers.',
    );
  }
}

/** Papa Parse's own guess is misled by titles and by decimal commas. */
function findDelimiter(text: string): string {
  const samples = DELIMITERS.map((delimiter) => {
    const { rows } = parseRows(text, delimiter, SAMPLE_ROWS);
    const width = usualWidth(rows);
    const agreeing = width > 1 ? rows.filter(({ cells }) => cells.length === width).length : 0;
    return { delimiter, rows, agreeing };
  });
  const best = greatest(samples, ({ agreeing }) => agreeing)!;
  const whole = samples[0].rows.map(({ cells }) => cells[0]);
  if (best.agreeing === 0) refuseSpacedColumns(whole);

  // Under names with no comma, "1,5" is one number and not two.
  const start = whole.findIndex(isNumber);
  const isOneColumn =
    start > 0 &&
    !whole[start - 1].includes(',') &&
    whole.slice(start).every((cell) => isNumber(cell) || isMissing(cell));
  return best.delimiter === ',' && isOneColumn ? samples[0].delimiter : best.delimiter;
}

/** The header is the fullest row of text above the numbers. Anything before it is a title. */
function findStart(rows: Row[]): { index: number; isHeader: boolean } {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const width = usualWidth(sample);
  const fullest = Math.max(0, ...sample.filter(hasNumber).map(filledCount));
  // pandas leaves the name of its index column empty.
  const isWide = (row: Row) =>
    row.cells.length >= width - 1 && filledCount(row) + (row.cells[0] ? 0 : 1) > fullest / 2;

  const firstData = rows.findIndex((row) => isWide(row) && hasNumber(row));
  if (firstData < 0) throw new Refusal('It has no row with numbers.');
  const candidates = rows.slice(0, firstData).filter(isWide);
  const most = max(candidates, filledCount);
  const equals = candidates.filter((row) => filledCount(row) === most);
  // Taking a damaged first value for the header, and the header for a title, would lose the value.
  const header = equals.findLast(({ cells }) => !cells.some(mayBeValue)) ?? equals[0];
  if (header) return { index: rows.indexOf(header), isHeader: true };

  // Names may be numbers too, such as years. One name above a number gives the header away.
  const below = rows[firstData + 1]?.cells ?? [];
  const namesANumber = rows[firstData].cells.some(
    (cell, column) => !isMissing(cell) && !isNumber(cell) && isNumber(below[column] ?? ''),
  );
  if (namesANumber) return { index: firstData, isHeader: true };
  const isData = (row: Row) => hasNumber(row) && row.cells.length >= width;
  const index = Math.max(0, rows.findIndex(isData));
  // Notes such as "Station,12" may stand above the names.
  const above = rows[index - 1];
  const isHeader = index - 1 > firstData && isWide(above) && !hasNumber(above);
  return { index: isHeader ? index - 1 : index, isHeader };
}

function checkRows(rows: Row[], first: Row): void {
  if (rows.length === 0) throw new Refusal('It has no rows below its header.');
  // A separator at the end of a line adds no column.
  const needed = first.cells.findLastIndex(Boolean) + 1;
  for (const { number, cells } of rows) {
    if (cells.length < needed || cells.slice(first.cells.length).some(Boolean)) {
      throw new Refusal(
        `Row ${number} has ${plural(cells.length, 'cell')}, but row ${first.number} has ` +
          `${first.cells.length}. Remove notes among the rows, and quote cells that hold the separator.`,
      );
    }
  }
  const last = rows[rows.length - 1];
  if (/^(grand )?(totals?|sum):?$/i.test(last.cells[0])) {
    throw new Refusal(`Row ${last.number} is a total, which would count as a value. Remove it.`);
  }
}

export function findLayout(fileText: string, firstRowIsHeader = false): Layout {
  const text = fileText.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  if (!/[^\s,;|]/.test(text)) throw new Refusal('It has no rows.');
  checkCount(text.split('\n').length, MAX_CSV_ROWS, 'lines');
  const delimiter = findDelimiter(text);
  const { rows, errors, emptyCount } = parseRows(text, delimiter);
  if (errors.length > 0) {
    throw new Refusal(`Row ${(errors[0].row ?? 0) + 1}: ${errors[0].message.toLowerCase()}.`);
  }

  const { index, isHeader } = findStart(rows);
  const header = isHeader || firstRowIsHeader ? rows[index] : undefined;
  const body = rows.slice(header ? index + 1 : index);
  checkCount(rows[index].cells.length, MAX_CSV_COLUMNS, 'columns');
  checkRows(body, rows[index]);

  const notes = [];
  if (index > 0) {
    const title = rows[0].cells.filter(Boolean).join(' ').slice(0, 40);
    notes.push(`Skipped ${plural(index, 'row')} above the table, from “${title}”.`);
  }
  if (emptyCount > 0) notes.push(`Skipped ${plural(emptyCount, 'empty row')}.`);
  if (!header) notes.push(`No header found, so row ${body[0].number} is read as values.`);
  return { delimiter, header, rows: body, notes };
}
