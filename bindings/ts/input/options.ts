import { isDType } from '../core/dtypes.js';
import type { DType } from '../core/dtypes.js';
import { checkLimit, MAX_PARTS } from '../core/limits.js';
import { describe, refuse, reject } from '../core/refusal.js';

export type Fields = Record<string, unknown>;

export function isRecord(value: unknown): value is Fields {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    !ArrayBuffer.isView(value)
  );
}

/** A snapshot of the options, each read once. */
export function readOptions<Key extends string>(
  options: unknown,
  known: readonly Key[],
): Partial<Record<Key, unknown>> {
  const snapshot: Partial<Record<Key, unknown>> = {};
  if (options === undefined) return snapshot;
  if (!isRecord(options)) reject('options', options, 'an object');
  for (const key of Object.keys(options)) {
    if (!known.includes(key as Key)) {
      refuse(`option ${describe(key)} is unknown, expected one of ${known.join(', ')}`);
    }
  }
  for (const key of known) snapshot[key] = options[key];
  return snapshot;
}

export function readChoice<const Choice>(
  value: unknown,
  name: string,
  choices: readonly Choice[],
): Choice {
  if (!choices.includes(value as Choice)) reject(name, value, choices.map(describe).join(' or '));
  return value as Choice;
}

/** The first choice is the default. */
export function readOptionalChoice<const Choice>(
  value: unknown,
  name: string,
  choices: readonly Choice[],
): Choice {
  return value === undefined ? choices[0] : readChoice(value, name, choices);
}

export function readDType(value: unknown, name: string): DType {
  if (!isDType(value)) reject(name, value, "a dtype, such as 'float32'");
  return value;
}

/** Reads a list of parts, pieces or tiles, of which there is at least one. */
export function readList<Item>(
  value: unknown,
  name: string,
  readItem: (item: unknown, name: string) => Item,
): Item[] {
  if (!Array.isArray(value)) reject(name, value, 'an array');
  const { length } = value;
  if (length === 0) refuse(`${name} is empty, expected at least one item`);
  checkLimit(`the length of ${name}`, length, MAX_PARTS);
  const items: Item[] = [];
  for (let i = 0; i < length; i++) items.push(readItem(value[i], `${name}[${i}]`));
  return items;
}
