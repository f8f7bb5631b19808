// How numbers are written in saved tensors and saved analyzers. This is a released format.
import { reject } from './refusal.js';

const NAMED_NUMBERS: readonly unknown[] = ['NaN', 'Infinity', '-Infinity', '-0'];

/** What JSON would lose becomes a string. */
export function encodeNumber(value: number | bigint): number | string {
  if (Object.is(value, -0)) return '-0';
  return Number.isFinite(value) ? (value as number) : String(value);
}

export function decodeNumber(value: unknown, name: () => string): number {
  if (typeof value === 'number') return value;
  if (NAMED_NUMBERS.includes(value)) return Number(value);
  reject(name(), value, "a number, 'NaN', 'Infinity', '-Infinity' or '-0'");
}

/** A JSON number past 2^53 has been rounded by the time it is parsed, so it is refused. */
export function decodeBigInt(value: unknown, name: () => string): bigint {
  const isDigits = typeof value === 'string' && /^-?\d{1,20}$/.test(value);
  if (isDigits || Number.isSafeInteger(value)) return BigInt(value as string | number);
  reject(name(), value, 'a 64-bit integer written as a string');
}
