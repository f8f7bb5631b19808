// The envelope of saved analyzers. docs/formats.md describes the format, which is released.
import { describe, refuse, reject } from '../core/refusal.js';
import { allocate, allocateList } from '../core/storage.js';
import { isRecord } from '../input/options.js';
import type { Fields } from '../input/options.js';
import { decodeNumber, encodeNumber } from '../core/json-values.js';

const VERSION = 1;
/** Saved state is shallow, so anything deeper is foreign, or a cycle. */
const DEEPEST = 4;

export type AnalyzerKind = 'size' | 'summary' | 'quantiles' | 'histogram';

/** An analyzer as plain JSON data, for `analyzerFromJSON`. A checksum guards it against edits. */
export interface AnalyzerState<Kind extends AnalyzerKind = AnalyzerKind> {
  version: typeof VERSION;
  kind: Kind;
  [field: string]: unknown;
}

export function seal(kind: AnalyzerKind, fields: Fields): AnalyzerState {
  const state = { version: VERSION, kind, ...fields } as const;
  return { ...state, checksum: checksumOf(state) };
}

/** A private copy of the state, of a known version and as it was saved. */
export function unseal(state: unknown): Fields {
  if (!isRecord(state)) reject('state', state, "an object from an analyzer's toJSON()");
  // The version comes first, since a later one may be of any structure.
  const { checksum, ...given } = state;
  const { version } = given;
  if (version !== VERSION) {
    const isLater = Number.isInteger(version) && (version as number) > VERSION;
    if (isLater) reject('state.version', version, `${VERSION}: upgrade tensorcut`, 'UNSUPPORTED');
    reject('state.version', version, `${VERSION}`);
  }
  const fields = snapshot(given, 0) as Fields;
  if (checksum !== checksumOf(fields)) {
    refuse(`state.checksum is ${describe(checksum)}, which does not fit: state was cut or edited`);
  }
  return fields;
}

function snapshot(value: unknown, depth: number): unknown {
  if (value === null || ['number', 'string', 'boolean'].includes(typeof value)) return value;
  if (depth < DEEPEST && Array.isArray(value)) {
    const items: unknown[] = [];
    for (const item of value)
      items.push(typeof item === 'number' ? item : snapshot(item, depth + 1));
    return items;
  }
  if (depth >= DEEPEST || !isRecord(value)) reject('a part of state', value, 'saved JSON data');
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, snapshot(item, depth + 1)]),
  );
}

/** Hashes the data and not its text, since other languages reorder keys and respell numbers. */
function checksumOf(fields: Fields): number {
  const bits = new DataView(new ArrayBuffer(8));
  let hash = 0;
  const mix = (word: number) => {
    hash = Math.imul(hash ^ word, 0x9e3779b1);
    hash ^= hash >>> 15;
  };
  const add = (value: unknown): void => {
    if (typeof value === 'number') {
      bits.setFloat64(0, value);
      mix(1);
      mix(bits.getInt32(0));
      mix(bits.getInt32(4));
    } else if (typeof value === 'string') {
      mix(2);
      mix(value.length);
      for (let i = 0; i < value.length; i++) mix(value.charCodeAt(i));
    } else if (Array.isArray(value)) {
      mix(3);
      mix(value.length);
      value.forEach(add);
    } else if (isRecord(value)) {
      mix(4);
      add(
        Object.keys(value)
          .sort()
          .flatMap((key) => [key, value[key]]),
      );
    } else {
      mix(value === null ? 5 : 6 + Number(value));
    }
  };
  add(fields);
  return hash >>> 0;
}

export function saveNumbers(numbers: Float64Array, length: number): (number | string)[] {
  const saved = allocateList<number | string>(length, 0);
  for (let i = 0; i < length; i++) saved[i] = encodeNumber(numbers[i]);
  return saved;
}

export function loadList(value: unknown, name: string): unknown[] {
  return Array.isArray(value) ? value : reject(name, value, 'a list');
}

export function loadNumbers(value: unknown, name: string, length: number): Float64Array {
  const list = loadList(value, name);
  if (list.length !== length) refuse(`${name} has length ${list.length}, expected ${length}`);
  const numbers = allocate('float64', length);
  for (let i = 0; i < length; i++) numbers[i] = decodeNumber(list[i], () => `${name}[${i}]`);
  return numbers;
}

export function loadCount(value: unknown, name: string): number {
  const isCount = Number.isSafeInteger(value) && (value as number) >= 0;
  return isCount ? (value as number) : reject(name, value, 'a count');
}

export function sumOfCounts(counts: Iterable<number>, name: string): number {
  let sum = 0;
  for (const count of counts) sum += loadCount(count, `an entry of ${name}`);
  return sum;
}
