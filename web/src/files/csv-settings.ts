import { entriesOf } from '../state/parse';
import type { CsvOptions } from './csv';
import { MAX_CSV_ROWS } from './limits';

/** An empty setting leaves the choice to the file. */
export const CSV_FORM = {
  defaults: { header: '', decimal: '', dates: '' },
  labels: { header: 'Header row', decimal: 'Decimal mark', dates: 'Date order' },
};

/** 0 stands for no header. */
export const HEADER_ROWS = { min: 0, max: MAX_CSV_ROWS };
export const DECIMAL_MARKS = { '': 'From the file', '.': 'Point: 1.5', ',': 'Comma: 1,5' };
export const DATE_ORDERS = { '': 'From the file', day: 'Day first', month: 'Month first' };

export function csvOptions(settings: typeof CSV_FORM.defaults): CsvOptions {
  const { header, decimal, dates } = entriesOf(settings, CSV_FORM);
  return {
    header: header.text === '' ? undefined : header.whole(HEADER_ROWS) || 'none',
    decimalMark: decimal.choice(DECIMAL_MARKS) || undefined,
    dateOrder: dates.choice(DATE_ORDERS) || undefined,
  };
}
