// src/block_copy.h
import type { TypedData } from '../core/dtypes.js';
import { core } from './runtime.js';
import { withWindow } from './window.js';

/** `target` and `source` are strides, in array slots. */
export interface Axis {
  extent: number;
  target: number;
  source: number;
}

/** Copies a run of `length` slots for each index of `axes`, which are innermost first. */
export function copyStrided(
  target: TypedData,
  targetStart: number,
  source: TypedData,
  sourceStart: number,
  axes: readonly Axis[],
  length: number,
): void {
  const kernels = core();
  const bytes = source.BYTES_PER_ELEMENT;
  withWindow((window) => {
    const table = window.reserve('int32', kernels.Axis_SLOTS * axes.length);
    let at = table.length;
    for (const axis of axes) {
      at -= kernels.Axis_SLOTS;
      table[at + kernels.Axis_extent] = axis.extent;
      table[at + kernels.Axis_target_stride] = axis.target * bytes;
      table[at + kernels.Axis_source_stride] = axis.source * bytes;
    }
    const to = target.byteOffset + targetStart * bytes;
    const from = source.byteOffset + sourceStart * bytes;
    kernels.copyBlock(to, from, table.byteOffset, axes.length, length * bytes);
  });
}
