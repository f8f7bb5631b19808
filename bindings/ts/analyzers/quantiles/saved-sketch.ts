// A sketch as JSON. Values are base64 of little-endian float64, which is half the size of digits.
import { refuse, reject } from '../../core/refusal.js';
import { isRecord, readChoice } from '../../input/options.js';
import type { Fields } from '../../input/options.js';
import { capacityOf } from './sketch.js';
import type { Level, Sketch } from './sketch.js';
import { checkStateSize, loadList } from '../state.js';

declare function btoa(bytes: string): string;
declare function atob(base64: string): string;

const MOST_LEVELS = 53;
/** Few enough to pass as arguments. */
const BYTES_PER_CALL = 8192;

/** What saving takes besides the values, in bytes of heap and in characters. */
const SKETCH_COST = { heap: 160, text: 40 };
const LEVEL_COST = { heap: 40, text: 8 };
const CHARACTERS_PER_VALUE = (8 * 4) / 3;

export function checkSavedSize(sketches: readonly Sketch[]): void {
  let levels = 0;
  let values = 0;
  for (const { length, upper } of sketches) {
    levels += 1 + upper.length;
    values += upper.reduce((sum, level) => sum + level.values.length, length);
  }
  const base64 = Math.ceil(values * CHARACTERS_PER_VALUE);
  const cost = (of: 'heap' | 'text') =>
    base64 + sketches.length * SKETCH_COST[of] + levels * LEVEL_COST[of];
  checkStateSize(cost('heap'), cost('text'));
}

function encode({ buffer, byteOffset, byteLength }: Float64Array): string {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let text = '';
  for (let start = 0; start < byteLength; start += BYTES_PER_CALL) {
    const chunk = bytes.subarray(start, start + BYTES_PER_CALL);
    text += String.fromCharCode.apply(null, chunk as unknown as number[]);
  }
  return btoa(text);
}

function decode(value: unknown, name: string): Float64Array {
  try {
    if (typeof value !== 'string') throw new TypeError();
    const text = atob(value);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new Float64Array(bytes.buffer);
  } catch {
    reject(name, value, 'base64 of float64 values');
  }
}

export function saveSketch({ levels }: Sketch): Fields {
  return {
    levels: levels.map(({ values }) => encode(values)),
    parities: levels.map(({ parity }) => parity),
  };
}

export function loadLevels(saved: unknown, name: string, epsilon: number): Level[] {
  if (!isRecord(saved)) reject(name, saved, 'an object');
  const encoded = loadList(saved.levels, `${name}.levels`);
  const parities = loadList(saved.parities, `${name}.parities`);
  if (encoded.length === 0 || encoded.length > MOST_LEVELS) {
    refuse(`${name}.levels has length ${encoded.length}, expected 1 to ${MOST_LEVELS}`);
  }
  return encoded.map((text, height): Level => {
    const levelName = `${name}.levels[${height}]`;
    const values = decode(text, levelName);
    const isValid = (value: number, i: number) =>
      value >= (height && i ? values[i - 1] : -Infinity);
    if (values.length >= capacityOf(height, epsilon) || !values.every(isValid)) {
      refuse(`${levelName} is too long, out of order or holds NaN`);
    }
    return { values, parity: readChoice(parities[height], `${name}.parities[${height}]`, [0, 1]) };
  });
}
