const { isArray } = Array;

export class Refusal extends Error {}

export function need(condition, reason) {
  if (!condition) throw new Refusal(reason);
}

/** A call that may be valid, but is more work than the fuzzer should wait for. */
export class TooLarge extends Error {}

export const budget = { items: Infinity };

export function afford(items) {
  if (items > budget.items) throw new TooLarge();
  return items;
}

export const MAX_ELEMENTS = 2 ** 31 - 1;
export const MAX_PARTS = 2 ** 20;
export const MAX_ITEMS = 2 ** 24;

export function whole(value, min, max) {
  const number = typeof value === 'bigint' ? Number(value) : value;
  need(Number.isInteger(number) && number >= min && number <= max, 'a whole number in range');
  return number + 0;
}

export function oneOf(value, ...choices) {
  need(choices.includes(value), 'one of the choices');
  return value;
}

export function listOf(value) {
  need(isArray(value) && value.length > 0 && value.length <= MAX_PARTS, 'a list');
  return [...value];
}

/** `options` with `defaults` filled in. The keys of `defaults` are the known names. */
export function withDefaults(options = {}, defaults) {
  need(typeof options === 'object' && options !== null, 'an options object');
  const result = { ...defaults };
  for (const [name, value] of Object.entries(options)) {
    need(Object.hasOwn(defaults, name), 'a known option');
    if (value !== undefined) result[name] = value;
  }
  return result;
}
