// Finds the table in a CSV file: its separator, its header and its rows.
import { greatest, mode } from 'd3';
import Papa from 'papaparse';
import { plural } from '../format';
import { quote, Refusal } from '../refusal';
import { isMissing, isNumber } from './csv-numbers';
import { checkCount, MAX_CSV_COLUMNS, MAX_CSV_ROWS } from './limits';

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
  /** As it stands in the file. */
  text: string;
}

export interface Layout {
  delimiter: string;
  /** Every row of the file, empty ones and titles too. */
  allRows: Row[];
  /** Absent when the table starts with values. */
  header?: Row;
  /** The rows of values. */
  rows: Row[];
  /** What was left out. */
  notes: string[];
}

/** The number of a row, or that there is no header. */
export type HeaderChoice = number | 'none';

/** The comma is last, and so loses ties: it may be a decimal mark. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 200;

const filledCount = ({ cells }: Row) => cells.filter((cell) => !isMissing(cell)).length;
const hasNumber = ({ cells }: Row) => cells.some(isNumber);
const isFilled = ({ cells }: Row) => cells.some(Boolean);
const usualWidth = (rows: Row[]) => mode(rows.map(({ cells }) => cells.length).reverse());

function parseRows(text: string, delimiter: string, preview = 0) {
  const rows: Row[] = [];
  let fault: string | undefined;
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    preview,
    newline: '\n',
    // The fast mode's cursor is not a place in the text.
    fastMode: false,
    step({ data, errors: [error], meta: { cursor } }) {
      const number = rows.length + 1;
      const cells = data.map((cell) => cell.trim());
      rows.push({ number, cells, text: text.slice(start, cursor).replace(/\n$/, '') });
      start = cursor;
      if (error) fault ??= `Row ${number}: ${error.message.toLowerCase()}.`;
    },
  });
  return { rows, fault };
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
    const rows = parseRows(text, delimiter, SAMPLE_ROWS).rows.filter(isFilled);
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

/** Whether a row of text, which is as wide as the table, reads as a title or a note. */
function isProse(row: Row, next: Row, values: Row): boolean {
  if (/^#.|^sep=|:$/.test(row.cells[0])) return true;
  if (values.cells.length > 1) return row.text.includes(', ') && !next.text.includes(', ');
  return next.number > row.number + 1 || row.cells[0].split(' ').length > 2;
}

/**
 * Of the rows of text above the first numbers, the header is the first that names their columns.
 * A title taken for the header ends in a message, while values taken for it would be lost unseen.
 */
function findHeader(candidates: Row[], values: Row): Row | undefined {
  const columns = [...values.cells.keys()].filter((at) => at > 0 && isNumber(values.cells[at]));
  const namesColumns = ({ cells }: Row) =>
    columns.length === 0 || columns.filter((at) => cells[at]).length > columns.length / 2;
  const names = candidates.filter(namesColumns);
  const header = names.find(
    (row, index) => index === names.length - 1 || !isProse(row, names[index + 1], values),
  );
  return header ?? greatest(candidates, filledCount);
}

function findStart(rows: Row[]): { index: number; isHeader: boolean } {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const width = usualWidth(sample);
  const fullest = Math.max(0, ...sample.filter(hasNumber).map(filledCount));
  // pandas leaves the name of its index column empty.
  const isWide = (row: Row) =>
    row.cells.length >= width - 1 && filledCount(row) + (row.cells[0] ? 0 : 1) > fullest / 2;

  const firstData = rows.findIndex((row) => isWide(row) && hasNumber(row));
  if (firstData < 0) throw new Refusal('It has no row with numbers.');
  const header = findHeader(rows.slice(0, firstData).filter(isWide), rows[firstData]);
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

function chosenStart(rows: Row[], choice: HeaderChoice): { index: number; isHeader: boolean } {
  if (choice === 'none') return { index: 0, isHeader: false };
  const index = rows.findIndex(({ number }) => number === choice);
  if (index < 0) throw new Refusal(`Header row: row ${choice} holds nothing.`, 'header');
  return { index, isHeader: true };
}

export function findLayout(fileText: string, choice?: HeaderChoice): Layout {
  const text = fileText.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  if (!/[^\s,;|"]/.test(text)) throw new Refusal('It has no rows.');
  checkCount(text.split('\n').length, MAX_CSV_ROWS, 'lines');
  const delimiter = findDelimiter(text);
  const { rows: allRows, fault } = parseRows(text, delimiter);
  if (fault) throw new Refusal(fault);

  const filled = allRows.filter(isFilled);
  const { index, isHeader } = choice ? chosenStart(filled, choice) : findStart(filled);
  const first = filled[index];
  // In one column, `""` is how a missing value differs from an empty row.
  const isValues = (row: Row) => isFilled(row) || (first.cells.length === 1 && row.text === '""');
  const below = allRows.slice(isHeader ? first.number : first.number - 1);
  const rows = below.filter(isValues);
  checkCount(first.cells.length, MAX_CSV_COLUMNS, 'columns');
  checkRows(rows, first);

  const notes = [];
  if (index > 0) {
    const title = quote(filled[0].cells.filter(Boolean).join(' '));
    notes.push(`Skipped ${plural(index, 'row')} above the table, from ${title}.`);
  }
  const emptyCount = allRows.length - rows.length - index - Number(isHeader);
  if (emptyCount > 0) notes.push(`Skipped ${plural(emptyCount, 'empty row')}.`);
  if (!isHeader) notes.push(`With no header, row ${first.number} is read as values.`);
  return { delimiter, allRows, header: isHeader ? first : undefined, rows, notes };
}
