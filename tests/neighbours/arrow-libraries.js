// The same columns from both Arrow libraries, for suites that expect one answer from each.
import * as flechette from '@uwdata/flechette';
import * as arrow from 'apache-arrow';

const toBytes = (column) =>
  flechette.tableToIPC(flechette.tableFromColumns({ column }), { format: 'stream' });

/** Each makes a column of a flechette type, in chunks of at most `rows`. */
export const LIBRARIES = Object.entries({
  'flechette, built': (column) => column,
  'flechette, loaded': (column) => flechette.tableFromIPC(toBytes(column)).getChild('column'),
  'flechette, loaded with Dates and bigints': (column) =>
    flechette.tableFromIPC(toBytes(column), { useDate: true, useBigInt: true }).getChild('column'),
  'apache-arrow': (column) => arrow.tableFromIPC(toBytes(column)).getChild('column'),
}).map(([name, convert]) => [
  name,
  (values, type, rows = 3) =>
    convert(flechette.columnFromArray(values, type, { maxBatchRows: rows })),
]);
