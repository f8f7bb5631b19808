import { expect, test } from '@playwright/test';
import { readCsv, type CsvOptions } from '../src/files/csv';

function read(text: string | Buffer, options?: CsvOptions) {
  const { columns } = readCsv(new Uint8Array(Buffer.from(text)).buffer, options);
  return Object.fromEntries(columns.map(({ name, read }) => [name, [...read().data]]));
}

const CLEAN = 'city,rain,temp\nOslo,12.5,-3\nLima,,21.75\nPerth,1034.25,18\n';
const GERMAN = CLEAN.replaceAll(',', ';').replaceAll('.', ',');

const SAME_TABLE = {
  'a clean file': CLEAN,
  'semicolons with decimal commas': GERMAN,
  'points between thousands': GERMAN.replace('1034', '1.034'),
  'quoted thousands': CLEAN.replace('1034.25', '"1,034.25"'),
  tabs: CLEAN.replaceAll(',', '\t'),
  'a byte-order mark': `\ufeff${CLEAN}`,
  'Windows line ends': CLEAN.replaceAll('\n', '\r\n'),
  'mixed line ends': CLEAN.replace('\n', '\r\n'),
  'empty rows': `\n${CLEAN.replace('Lima', '\n,,\nLima')}\n\n`,
  'a title': `Weather in 2016\n\n${CLEAN}`,
  'a padded title': `Weather;;\n2016;;\n${GERMAN}`,
  'a title with commas': `Rain, heat, 2016\n${GERMAN}`,
  'notes with numbers above the header': `Station,12\nYear,2016\n${CLEAN}`,
  'a line that names the separator': `sep=;\n${GERMAN}`,
  'separators at the ends of lines': CLEAN.replaceAll('\n', ',\n'),
  'spaces around cells': CLEAN.replaceAll(',', ' , '),
  'N/A for an empty cell': CLEAN.replace(',,', ',N/A,'),
};

for (const [name, text] of Object.entries(SAME_TABLE)) {
  test(`reads ${name}`, () => {
    expect(read(text)).toEqual({ rain: [12.5, NaN, 1034.25], temp: [-3, 21.75, 18] });
  });
}

const OTHER_TABLES: [string, string, object, CsvOptions?][] = [
  ['one column with decimal commas', 'Title\npm25\n1,5\n2\n3,25', { pm25: [1.5, 2, 3.25] }],
  ['one column with spaces between thousands', 'x\n1 200\n35', { x: [1200, 35] }],
  ['no header', '1,2\n3,4', { 'column 1': [1, 3], 'column 2': [2, 4] }],
  ['a pandas index', ',x\n0,5\n1,6', { 'column 1': [0, 1], x: [5, 6] }],
  ['a repeated name', 'x,x\n1,2', { x: [1], 'x (column 2)': [2] }],
  ['an empty column', 'x,y\n1,\n2,', { x: [1, 2] }],
  ['a first row with no numbers', 'id,x\na,NA\nb,1', { x: [NaN, 1] }],
  ['a year among the names', 'x,2019\n1,2', { x: [1], 2019: [2] }],
  ['years for names, when told', 'land,2019\nPeru,2', { 2019: [2] }, { firstRowIsHeader: true }],
  ['exponents and infinities', 'x\n1e3\n−2.5E-1\n-inf', { x: [1000, -0.25, -Infinity] }],
  ['a doubtful mark that another column settles', 'x;y\n1.234;0,5', { x: [1234], y: [0.5] }],
  ['a doubtful mark, when told', 'x;y\n1,234;5', { x: [1.234], y: [5] }, { decimalMark: ',' }],
];

for (const [name, text, expected, options] of OTHER_TABLES) {
  test(`reads ${name}`, () => expect(read(text, options)).toEqual(expected));
}

const REFUSED: [string, string | Buffer, string][] = [
  ['a word among numbers', 'x,y\n1,2\n\n3,many', 'Row 4, column “y”: “many” is not a number'],
  ['a damaged first value', 'x\n#DIV/0!\n2', 'Row 2, column “x”: “#DIV/0!”'],
  ['a doubtful mark', 'x;y\n1,234;5', '“1,234” may be a decimal or thousands'],
  ['both marks in a column', 'x;y\n1,5;1\n2.5;1', '“2.5” is not written with a decimal comma'],
  ['an integer that would be rounded', 'id\n9007199254740993', 'does not fit a 64-bit float'],
  ['a long row', 'x,y\n1,2\n3,4,5\n6,7', 'Row 3 has 3 cells, but row 1 has 2'],
  ['a short row', 'x,y\n1,2\n3\n6,7', 'Row 3 has 1 cell, but row 1 has 2'],
  ['spaces between columns', '1.0e+00 2.0e+00\n3.0e+00 4.0e+00', 'Spaces seem to separate'],
  ['spaces between columns or thousands', 'x y\n1 200\n3 400', 'Spaces seem to separate'],
  ['an open quote', 'x,y\n1,2\n"3,4\n5,6', 'Row 3: quoted field unterminated'],
  ['a total', 'city,x\nOslo,1\nTotal,1', 'Row 3 is a total'],
  ['too many rows', '1\n'.repeat(2 ** 20 + 1), 'the limit is 1,048,576'],
  ['too many columns', '1,'.repeat(1001), 'the limit is 1,000'],
  ['only a header', 'x,y\n', 'no row with numbers'],
  ['UTF-16', Buffer.from('\ufeffx\n1', 'utf16le'), 'not UTF-8'],
];

for (const [name, text, message] of REFUSED) {
  test(`refuses ${name}, and says why`, () => expect(() => read(text)).toThrow(message));
}

test('says what it left out', () => {
  const { notes } = readCsv(new TextEncoder().encode(`Weather\n\n${CLEAN}`).buffer);
  expect(notes).toEqual([
    'Skipped 1 row above the table, from “Weather”.',
    'Skipped 1 empty row.',
    'No plain numbers in “city”.',
  ]);
});
