// Named series of numbers, from a sample or a file, for the views that draw histograms.
import { split, summary, tensor } from 'tensorcut';
import { axisRange, type Interval } from './bins';
import { blaming, Refusal } from './refusal';
import type { NumericTensor, Picture } from './tensors';

export interface Column {
  name: string;
  credit?: string;
  /** May throw a `Refusal`, such as one that names a cell that is not a number. */
  read(): NumericTensor;
}

export interface Series extends Column {
  values: NumericTensor;
  range: Interval;
  /** Some values lie outside `range`. */
  hasTail: boolean;
  hasMissing: boolean;
}

export const CHANNEL_NAMES = ['red', 'green', 'blue', 'alpha'];

/** One column for each index of the last axis. */
export function unstack(array: NumericTensor, name: (index: number) => string): Column[] {
  const shape = array.shape.slice(0, -1);
  return split(array, array.shape[shape.length], -1).map((part, index) => ({
    name: name(index),
    read: () => tensor(part, { shape }) as NumericTensor,
  }));
}

export function channelsOf(picture: Picture): Column[] {
  return unstack(picture, (channel) => CHANNEL_NAMES[channel]);
}

/** What to say beneath a histogram of the series. */
export function footnote({ credit, hasTail }: Series): string {
  const tail = hasTail && 'Values past the axis are in the end bars.';
  return [tail, credit].filter(Boolean).join(' ');
}

const seriesCache = new WeakMap<Column, Series>();

/** Reads the column that `settings[key]` numbers, once. */
export function chosenSeries<K extends string>(
  columns: Column[],
  settings: Record<K, string>,
  key: K,
): Series {
  return blaming(key, () => {
    const column = columns.find((_, index) => String(index) === settings[key]);
    if (!column) throw new Refusal('The address names a column that is not here. Choose another.');
    if (!seriesCache.has(column)) {
      const values = column.read();
      const extremes = summary(values);
      const range = axisRange(values, extremes);
      const hasTail = extremes.min < range[0] || extremes.max > range[1];
      const hasMissing = extremes.missing > 0;
      seriesCache.set(column, { ...column, values, range, hasTail, hasMissing });
    }
    return seriesCache.get(column)!;
  });
}
