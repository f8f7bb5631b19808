// src/moments.h and src/statistics.h
import type { RealDType, TypedData } from '../core/dtypes.js';
import { analysis } from './modules.js';
import { codeOf } from './runtime.js';

function readLayout() {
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
  return { width: kernels.Moments_SLOTS, slots, runWidth: kernels.OpenRun_SLOTS };
}

let layout: ReturnType<typeof readLayout> | undefined;

/** In a Float64Array: the `width` and `slots` of a `Moments` record, and the width of an `OpenRun`. */
export function momentsLayout() {
  return (layout ??= readLayout());
}

const countOf = (records: Float64Array) => records.length / momentsLayout().width;

/** The records of consecutive cells from `first` on. `runs` has one more, and starts as zeros. */
export interface CellRange {
  records: Float64Array;
  runs: Float64Array;
  first: number;
}

export function addAll(record: Float64Array, dtype: RealDType, values: TypedData): void {
  analysis().addAll(record.byteOffset, codeOf(dtype), values.byteOffset, values.length);
}

/** `values` is a matrix with a column for each record. */
export function addColumns(records: Float64Array, values: Float64Array): void {
  analysis().addColumns(records.byteOffset, countOf(records), values.byteOffset, values.length);
}

/** Adds each value to its cell, if that is in the range. `closeRuns` completes the records. */
export function addByCell(
  { records, runs, first }: CellRange,
  dtype: RealDType,
  values: TypedData,
  cells: Int32Array,
  weights?: Float64Array,
): void {
  analysis().addByCell(
    records.byteOffset,
    countOf(records),
    runs.byteOffset,
    first,
    codeOf(dtype),
    values.byteOffset,
    values.length,
    cells.byteOffset,
    weights?.byteOffset ?? 0,
  );
}

export function closeRuns({ records, runs }: CellRange): void {
  analysis().closeRuns(records.byteOffset, countOf(records), runs.byteOffset);
}

export function mergeMoments(into: Float64Array, other: Float64Array): void {
  analysis().mergeMoments(into.byteOffset, other.byteOffset, countOf(other));
}

/** Writes the figures to report, as one column for each slot of a record. */
export function reportMoments(records: Float64Array, columns: Float64Array): void {
  analysis().reportMoments(records.byteOffset, countOf(records), columns.byteOffset);
}
