// Rounds bigints to floats in a chosen direction, which `Number` cannot.

const DOUBLE_DIGITS = 53;

/** The leading digits that a double holds, rounded down, and whether any were lost. */
function truncate(value: bigint): { kept: bigint; shift: bigint; lost: bigint } {
  const digits = (value < 0n ? -value : value).toString(2).length;
  const shift = BigInt(Math.max(0, digits - DOUBLE_DIGITS));
  const kept = value >> shift;
  return { kept, shift, lost: kept << shift === value ? 0n : 1n };
}

export function doubleAtOrBelow(value: number | bigint): number {
  if (typeof value === 'number') return value;
  const { kept, shift } = truncate(value);
  return Math.min(Number(kept << shift), Number.MAX_VALUE);
}

export function doubleAtOrAbove(value: number | bigint): number {
  return typeof value === 'number' ? value : -doubleAtOrBelow(-value);
}

/** Marking lost digits in the last kept one breaks the false ties of a second rounding. */
export function doubleToRoundAgain(value: number | bigint): number {
  if (typeof value === 'number') return value;
  const { kept, shift, lost } = truncate(value);
  return Number((kept | lost) << shift);
}

/** To nearest, as if in one step. */
export function toFloat32(value: number | bigint): number {
  return Math.fround(doubleToRoundAgain(value));
}
