import { formatCount, listOf } from '../format';
import { quote, Refusal } from '../refusal';

export interface Limits {
  min: number;
  max: number;
}

/** NaN for anything that is not a number. */
export function toNumber(text: string): number {
  const plain = text.trim().replace('−', '-').replace('∞', 'Infinity');
  return /^[+-]?([\d.]|Infinity$)/.test(plain) && !/^0[xob]/i.test(plain) ? Number(plain) : NaN;
}

export function isWithin(value: number, { min, max }: Limits): boolean {
  return Number.isInteger(value) && value >= min && value <= max;
}

/** One setting, as typed. It is read or refused under the name that it has on screen. */
export class Entry {
  constructor(
    readonly key: string,
    readonly label: string,
    readonly text: string,
  ) {}

  refusal(reason: string): Refusal {
    return new Refusal(`${this.label}: ${reason}`, this.key);
  }

  number(text = this.text): number {
    const value = toNumber(text);
    if (Number.isNaN(value)) throw this.refusal(`${quote(text)} is not a number.`);
    return value;
  }

  whole(limits: Limits, text = this.text): number {
    if (isWithin(toNumber(text), limits)) return toNumber(text);
    const [min, max] = [limits.min, limits.max].map(formatCount);
    throw this.refusal(`choose a whole number from ${min} to ${max}.`);
  }

  /** A setting of the form `rows,columns`. */
  pair(limits: Limits): number[] {
    const sides = this.text.split(',');
    if (sides.length !== 2) throw this.refusal('give one number for rows and one for columns.');
    return sides.map((side) => this.whole(limits, side));
  }

  /** `choices` holds the label of each value. */
  choice<T extends string | number>(choices: Record<T, string>): `${T}` {
    if (Object.hasOwn(choices, this.text)) return this.text as `${T}`;
    const labels = Object.values<string>(choices).map(quote);
    throw this.refusal(`choose ${listOf(labels, 'disjunction')}.`);
  }

  isOn(): boolean {
    return this.choice({ on: 'on', off: 'off' }) === 'on';
  }
}

export function entriesOf<K extends string>(
  settings: Record<K, string>,
  { labels }: { labels: Record<K, string> },
): Record<K, Entry> {
  const keys = Object.keys(labels) as K[];
  const entries = keys.map((key) => [key, new Entry(key, labels[key], settings[key])]);
  return Object.fromEntries(entries) as Record<K, Entry>;
}
