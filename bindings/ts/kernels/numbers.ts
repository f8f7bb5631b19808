// src/convert.h
import type { RealDType, TypedData } from '../core/dtypes.js';
import { codeOf, core } from './runtime.js';

/** Returns the place of the first value that an integer `target` cannot hold, or `count`. */
export function convertValues(
  from: RealDType,
  source: TypedData,
  to: RealDType,
  target: TypedData,
  count: number,
): number {
  return core().convert(codeOf(from), source.byteOffset, count, codeOf(to), target.byteOffset);
}

/** Rounds to nearest, ties to even. Integers saturate, and take NaN as 0. */
export function roundValues(
  from: RealDType,
  source: TypedData,
  to: RealDType,
  target: TypedData,
  count: number,
): void {
  core().roundTo(codeOf(from), source.byteOffset, count, codeOf(to), target.byteOffset);
}
