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

export type Given<Key extends string> = Partial<Record<Key, unknown>>;

const NO_OPTIONS = {};

/** The caller's own object. Destructure it at once, so that each getter runs once. */
export function checkOptions<Key extends string>(options: unknown, known: readonly Key[]) {
  if (options === undefined) return NO_OPTIONS as Given<Key>;
  if (!isRecord(options)) reject('options', options, 'an object');
  for (const key in options) {
    if (!known.includes(key as Key) && Object.hasOwn(options, key)) {
      refuse(`option ${describe(key)} is unknown, expected one of ${known.join(', ')}`);
    }
  }
  return options as Given<Key>;
}

/**
 * For a function that was released without options, and so is passed to `map`, `forEach`, streams
 * and `mapTiles`. Gives `undefined` for what those put in that place. `first` is its first argument.
 */
export function unlessFromCallback(options: unknown, first: unknown): unknown {
  if (!isRecord(options) || options === first) return undefined;
  const prototype: unknown = Object.getPrototypeOf(options);
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return undefined;
  const keys = Object.keys(options);
  const isFromStream = keys.length === 1 && keys[0] === 'signal';
  const isFromTiles = keys.length === 2 && keys.includes('index') && keys.includes('origin');
  return isFromStream || isFromTiles ? undefined : options;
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

/** The names of the first items of each list, which take longer to spell than the items to read. */
const itemNames: Partial<Record<string, string[]>> = {};
const KEPT_NAMES = 64;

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
  const names = (itemNames[name] ??= Array.from({ length: KEPT_NAMES }, (_, i) => `${name}[${i}]`));
  const items: Item[] = [];
  for (let i = 0; i < length; i++) {
    items.push(readItem(value[i], i < KEPT_NAMES ? names[i] : `${name}[${i}]`));
  }
  return items;
}
