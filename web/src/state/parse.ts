import { Refusal } from '../refusal';

/** Anything that is not a number becomes NaN, for the library to refuse in its own words. */
export function toNumber(text: string): number {
  return text.trim() === '' ? NaN : Number(text.replace('−', '-'));
}

/** Numbers separated by commas or spaces, with or without brackets. */
export function toNumbers(text: string): number[] {
  return text
    .split(/[\s,[\]]+/)
    .filter(Boolean)
    .map(toNumber);
}

export function toChoice<T extends string>(text: string, choices: Record<T, unknown>): T {
  if (Object.hasOwn(choices, text)) return text as T;
  throw new Refusal(`“${text}” is not one of ${Object.keys(choices).join(', ')}.`);
}

/** For settings that belong to the page and never reach the library. */
export function toWhole(text: string, min: number, max: number): number {
  const value = toNumber(text);
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new Refusal(`Choose a whole number from ${min} to ${max}.`);
}

/** The library goes much further than a picture can. */
export function checkDrawable(count: number, limit: number, things: string): void {
  if (count > limit) {
    throw new Refusal(`This page draws up to ${limit.toLocaleString('en-US')} ${things}.`);
  }
}
