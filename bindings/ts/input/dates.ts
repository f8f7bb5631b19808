import type { DType } from '../core/dtypes.js';
import { refuse } from '../core/refusal.js';

/** The milliseconds since 1970 of a Date of any realm, and `undefined` for any other value. */
export function timeOf(value: unknown): number | undefined {
  if (typeof value !== 'object' || value === null || !('getTime' in value)) return undefined;
  try {
    return Date.prototype.getTime.call(value);
  } catch {
    return undefined;
  }
}

/** `name` holds Dates, which are about to be compared with data of `dtype`. */
export function checkDatesFit(name: string, dtype: DType): void {
  if (dtype === 'float64') return;
  refuse(
    `${name} holds a Date, but the data is ${dtype}, whose unit is unknown: expected float64 ` +
      "milliseconds, as fromArrow gives with timeUnit: 'ms'",
  );
}
