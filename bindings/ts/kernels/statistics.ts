// src/statistics.h
import type { RealDType, TypedData } from '../core/dtypes.js';
import { analysis } from './modules.js';
import { codeOf } from './runtime.js';

/** How a `Moments` record lies in a Float64Array: its width, and the slot of each field. */
export function momentsLayout() {
  const kernels = analysis();
  const slots = {
    count: kernels.Moments_count,
    missing: kernels.Moments_missing,
    min: kernels.Moments_min,
    max: kernels.Moments_max,
    sum: kernels.Moments_sum,
    sumLow: kernels.Moments_sum_low,
    mean: kernels.Moments_mean,
    meanLow: kernels.Moments_mean_low,
    variance: kernels.Moments_variance,
  };
  return { width: kernels.Moments_SLOTS, slots };
}

/** `values` holds one run for each record of `moments`, of the matching length. */
export function addRunsToMoments(
  moments: Float64Array,
  dtype: RealDType,
  values: TypedData,
  lengths: Int32Array,
): void {
  const runs = [values.byteOffset, values.length, lengths.byteOffset] as const;
  analysis().addRuns(moments.byteOffset, lengths.length, codeOf(dtype), ...runs);
}

export function mergeMoments(into: Float64Array, other: Float64Array, records: number): void {
  analysis().mergeMoments(into.byteOffset, other.byteOffset, records);
}

/** Turns each record into the figures to report. */
export function finishMoments(moments: Float64Array, records: number): void {
  analysis().finishMoments(moments.byteOffset, records);
}
