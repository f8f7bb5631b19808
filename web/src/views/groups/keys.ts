// Turns columns of text, numbers and dates into the keys of groups.
import { utcDay, utcFormat, utcMonth, utcYear, type TimeInterval } from 'd3';
import { groupBy, toArray, type Grouping } from 'tensorcut';
import type { Column } from '../../columns';
import { formatValue } from '../../format';
import { attempt } from '../../refusal';

export const PERIODS = { year: 'Year', month: 'Month', day: 'Day', weekday: 'Weekday' };
export type Period = keyof typeof PERIODS;

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

export type KeyValue = string | number;

export interface Key {
  name: string;
  /** `null` or NaN where a row has none. */
  values: (string | null)[] | Float64Array<ArrayBuffer>;
  /** A value as it goes into a CSV. */
  cell(value: KeyValue): KeyValue;
}

const startOf = (interval: TimeInterval, pattern: string) => ({
  of: (date: Date) => interval.floor(date).getTime(),
  cell: (time: KeyValue) => utcFormat(pattern)(new Date(time)),
});

const CALENDAR = {
  year: startOf(utcYear, '%Y'),
  month: startOf(utcMonth, '%Y-%m'),
  day: startOf(utcDay, '%Y-%m-%d'),
  weekday: {
    of: (date: Date) => (date.getUTCDay() + 6) % 7,
    cell: (day: KeyValue) => WEEKDAYS[Number(day)],
  },
};

export function keyOf({ name, kind, read, cells }: Column, period: Period): Key {
  const numbers = () => read().data as Float64Array<ArrayBuffer>;
  if (kind === 'date') {
    const { of, cell } = CALENDAR[period];
    return { name, values: numbers().map((time) => of(new Date(time))), cell };
  }
  // Codes such as 007, and tickets such as "A/5 21171" beside "113803", are text.
  const isText =
    cells && (kind === 'text' || cells.some((cell) => /^0\d/.test(cell)) || attempt(read).fault);
  return {
    name,
    values: isText ? cells.map((cell) => cell || null) : numbers(),
    cell: (value) => value,
  };
}

/** A year or a code reads better without a thousands separator. */
export const keyLabel = (cell: KeyValue) =>
  typeof cell === 'number' ? formatValue(cell).replaceAll(',', '') : cell;

export interface Groups {
  keys: Key[];
  grouping: Grouping;
  /** For each key, its value in each group. */
  keyValues: KeyValue[][];
}

export function findGroups(keys: Key[]): Groups {
  const grouping = groupBy(
    keys.map(({ values }) => values),
    { nulls: 'drop' },
  );
  return { keys, grouping, keyValues: grouping.keys.map((key) => toArray(key) as KeyValue[]) };
}
