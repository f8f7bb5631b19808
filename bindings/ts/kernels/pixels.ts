// src/pixels.h
import type { RealDType, TypedData } from '../core/dtypes.js';
import { pixels } from './modules.js';
import { codeOf } from './runtime.js';
import type { Window } from './window.js';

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

/** A channel's values become `value * gain + bias`. */
export interface Line {
  gain: number;
  bias: number;
}

/** The lines as the two kernels below take them. */
export function loadLines(window: Window, lines: readonly Line[]): Float64Array {
  const { Line_SLOTS, Line_gain, Line_bias } = pixels();
  const table = window.reserve('float64', Line_SLOTS * lines.length);
  for (let channel = 0; channel < lines.length; channel++) {
    table[channel * Line_SLOTS + Line_gain] = lines[channel].gain;
    table[channel * Line_SLOTS + Line_bias] = lines[channel].bias;
  }
  return table;
}

/** `count` is a multiple of 4, and `bytes` has four to spare. */
export function pixelsToPlanes(
  bytes: Uint8Array,
  depth: number,
  count: number,
  lines: Float64Array,
  planes: Float32Array,
): void {
  const kernels = pixels();
  const channels = lines.length / kernels.Line_SLOTS;
  kernels.pixelsToPlanes(
    bytes.byteOffset,
    depth,
    count,
    lines.byteOffset,
    channels,
    planes.byteOffset,
  );
}

/** `count` is a multiple of 4. */
export function planesToRgba(
  planes: Float32Array,
  count: number,
  lines: Float64Array,
  rgba: Uint8Array,
): void {
  const kernels = pixels();
  const channels = lines.length / kernels.Line_SLOTS;
  kernels.planesToRgba(planes.byteOffset, count, lines.byteOffset, channels, rgba.byteOffset);
}
