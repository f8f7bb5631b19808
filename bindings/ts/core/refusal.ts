import type { ErrorCode } from './errors.js';

/** A `TensorcutError` on its way up to `operation`, which knows the function's name. */
export class Refusal extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export function refuse(message: string, code: ErrorCode = 'INVALID_ARGUMENT'): never {
  throw new Refusal(code, message);
}

/** Refuses in the usual form: `axis is 3, expected -2 to 1`. */
export function reject(name: string, value: unknown, expected: string, code?: ErrorCode): never {
  refuse(`${name} is ${describe(value)}, expected ${expected}`, code);
}

const LONGEST_QUOTE = 40;

/** Shows any value without running its code. */
export function describe(value: unknown): string {
  if (typeof value === 'string') {
    return `'${value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}...` : value}'`;
  }
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return 'an array';
  if ('rowSplits' in value) return 'a ragged tensor';
  if ('denseShape' in value) return 'a sparse tensor';
  return ArrayBuffer.isView(value) ? 'a buffer view' : 'an object';
}
