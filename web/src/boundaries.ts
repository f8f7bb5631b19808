// Boundaries as the visitor types and reads them.
import { quantiles } from 'tensorcut';
import type { Series } from './columns';
import { formatValue, shortestFloat32 } from './format';
import { quote } from './refusal';
import { toNumber, type Entry } from './state/parse';
import { numbersOf } from './tensors';

export type Side = 'left' | 'right';

export interface Boundaries {
  list: number[];
  /** What the visitor should know about them. */
  note?: string;
}

const WITH_THOUSANDS = /^[+\-−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

/** The library compares float32 values with float32 boundaries, so more digits would mislead. */
export function inPrecisionOf({ values }: Series, boundary: number): number {
  return values.dtype === 'float32' ? shortestFloat32(boundary) : boundary;
}

export const writeBoundaries = (list: number[]) => list.join(', ');

/** Alone, "100,900" is two numbers when both lie on the axis and 100900 does not. */
function isTwoNumbers(word: string, { range: [low, high] }: Series): boolean {
  const isOnAxis = (text: string) => toNumber(text) >= low && toNumber(text) <= high;
  const pieces = word.split(',');
  return !isOnAxis(word.replaceAll(',', '')) && pieces.every(isOnAxis) && !word.includes(',0');
}

/** Commas, semicolons and spaces separate numbers, but "1,400" is one, as the legend writes it. */
export function typedBoundaries(entry: Entry, series: Series, most: number): Boundaries {
  const words = entry.text.split(/,?[\s;[\]]+|,$/).filter(Boolean);
  const isGrouped = (word: string) =>
    WITH_THOUSANDS.test(word) && !(words.length === 1 && isTwoNumbers(word, series));
  const list = words
    .flatMap((word) => (isGrouped(word) ? word.replaceAll(',', '') : word.split(',')))
    .filter(Boolean)
    .map((text) => inPrecisionOf(series, entry.number(text)));

  const fall = list.findIndex((value, index) => value < list[index - 1]);
  if (fall >= 0) {
    const [before, after] = [list[fall - 1], list[fall]].map(formatValue);
    const hint = /\d,\d{3}/.test(entry.text) ? ' Put a space between one number and the next.' : '';
    throw entry.refusal(`${after} comes after ${before}, and they must not fall.${hint}`);
  }
  if (list.length > most) throw entry.refusal(`this page has colours for up to ${most}.`);
  const isDoubtful = words.length === 1 && isGrouped(words[0]);
  const note = `${quote(words[0] ?? '')} is read as one number. For two, put a space after the comma.`;
  return { list, note: isDoubtful ? note : undefined };
}

export function quantileBoundaries(series: Series, count: number): Boundaries {
  const found = count > 1 ? numbersOf(quantiles(series.values, count)) : [];
  const list = found.map((value) => inPrecisionOf(series, value));
  const tie = list.find((value, index) => value === list[index - 1]);
  if (tie === undefined) return { list };
  const note = `So many values are ${formatValue(tie)} that quantiles tie there, and nothing lies between them.`;
  return { list, note };
}

/** The values that a bucket takes, such as "250 ≤ x < 750". */
export function describeBucket(
  boundaries: number[],
  bucket: number,
  closed: Side,
  name = 'x',
): string {
  const [low, high] = [boundaries[bucket - 1], boundaries[bucket]];
  const [afterLow, beforeHigh] = closed === 'left' ? ['≤', '<'] : ['<', '≤'];
  if (boundaries.length === 0) return `every ${name}`;
  if (low === high) return `empty: a tie at ${formatValue(low)}`;
  if (high === undefined) return `${name} ${closed === 'left' ? '≥' : '>'} ${formatValue(low)}`;
  const upper = `${name} ${beforeHigh} ${formatValue(high)}`;
  return low === undefined ? upper : `${formatValue(low)} ${afterLow} ${upper}`;
}
