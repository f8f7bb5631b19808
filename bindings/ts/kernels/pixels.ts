// src/pixels.h
import type { RealDType, TypedData } from '../core/dtypes.js';
import { pixels } from './modules.js';
import { codeOf } from './runtime.js';

/** Equally long. They repeat along the values. */
export interface Pattern {
  gains: Float64Array;
  biases: Float64Array;
}

/** Writes `value * gain + bias`, computed in float64 and rounded once. */
export function rescale(
  from: RealDType,
  source: TypedData,
  to: RealDType,
  target: TypedData,
  count: number,
  { gains, biases }: Pattern,
): void {
  const pattern = [gains.byteOffset, biases.byteOffset, gains.length] as const;
  pixels().rescale(
    codeOf(from),
    source.byteOffset,
    count,
    ...pattern,
    codeOf(to),
    target.byteOffset,
  );
}
