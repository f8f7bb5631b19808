// A block is a strided view of an array. Copying one comes down to equal runs along a few axes.
import { slotsOf } from '../core/dtypes.js';
import type { Data, DType, TypedData } from '../core/dtypes.js';
import { stridesOf } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { copyRange, wordsOf, wordsPerSlot } from '../core/storage.js';
import type { Words } from '../core/storage.js';
import { SET_RUN_WORDS } from '../core/tuning.js';
import { copyStrided } from '../kernels/blocks.js';
import type { Axis } from '../kernels/blocks.js';

/** `offset` and `strides` count elements. A source's strides may be negative or zero. */
export interface Block {
  dtype: DType;
  data: Data;
  offset: number;
  strides: Shape;
}

export function blockOf({ dtype, shape, data }: { dtype: DType; shape: Shape; data: Data }): Block {
  return { dtype, data, offset: 0, strides: stridesOf(shape) };
}

export function shifted({ dtype, data, offset, strides }: Block, origin: Shape): Block {
  for (let axis = 0; axis < origin.length; axis++) offset += origin[axis] * strides[axis];
  return { dtype, data, offset, strides };
}

/** In array slots. `axes` is innermost first, and as short as the two layouts allow. */
export interface Runs {
  length: number;
  axes: Axis[];
}

export function runsOf(target: Block, source: Block, shape: Shape): Runs {
  const slots = slotsOf(source.dtype);
  const axes: Axis[] = [];
  const run = { extent: slots, target: 1, source: 1 };
  let inner = run;
  for (let index = shape.length - 1; index >= 0; index--) {
    const extent = shape[index];
    if (extent === 1) continue;
    const axis = {
      extent,
      target: target.strides[index] * slots,
      source: source.strides[index] * slots,
    };
    if (
      axis.target === inner.target * inner.extent &&
      axis.source === inner.source * inner.extent
    ) {
      inner.extent *= extent;
    } else {
      axes.push((inner = axis));
    }
  }
  return { length: run.extent, axes };
}

/** Copies between two blocks that are both in the window, with the kernel. */
export function copyInWindow(target: Block, source: Block, shape: Shape): void {
  const { length, axes } = runsOf(target, source, shape);
  const slots = slotsOf(source.dtype);
  const [to, from] = [target.data as TypedData, source.data as TypedData];
  copyStrided(to, target.offset * slots, from, source.offset * slots, axes, length);
}

/** Copies run by run from JavaScript: how blocks enter and leave the window, or pass it by. */
export function copyRuns(target: Block, source: Block, shape: Shape): void {
  if (shape.includes(0)) return;
  const { length, axes } = runsOf(target, source, shape);
  const slots = slotsOf(source.dtype);
  const [to, from] = [target.data, source.data];
  if (axes.length === 0) {
    copyRange(to, target.offset * slots, from, source.offset * slots, length);
    return;
  }

  const copyLine = lineCopier(to, from, axes[0], length);
  const walk = (depth: number, toStart: number, fromStart: number): void => {
    if (depth === 0) {
      copyLine(toStart, fromStart);
      return;
    }
    const axis = axes[depth];
    for (let i = 0; i < axis.extent; i++) {
      walk(depth - 1, toStart + i * axis.target, fromStart + i * axis.source);
    }
  };
  walk(axes.length - 1, target.offset * slots, source.offset * slots);
}

/** Gives a function that copies the runs along the innermost axis, from two starting slots. */
function lineCopier(to: Data, from: Data, line: Axis, length: number) {
  if (Array.isArray(from)) {
    return (toStart: number, fromStart: number) => {
      for (let i = 0; i < line.extent; i++) {
        copyRange(to, toStart + i * line.target, from, fromStart + i * line.source, length);
      }
    };
  }
  const scale = wordsPerSlot(from);
  const [toWords, fromWords] = [wordsOf(to as TypedData), wordsOf(from)];
  const words = { extent: line.extent, target: line.target * scale, source: line.source * scale };
  const copy = length * scale < SET_RUN_WORDS ? copyShortRuns : copyLongRuns;
  return (toStart: number, fromStart: number) => {
    copy(toWords, toStart * scale, fromWords, fromStart * scale, words, length * scale);
  };
}

function copyLongRuns(
  to: Words,
  toStart: number,
  from: Words,
  fromStart: number,
  { extent, target, source }: Axis,
  length: number,
): void {
  // The constructor makes a view in half the time that `subarray` takes.
  const View = from.constructor as new (
    buffer: ArrayBufferLike,
    at: number,
    length: number,
  ) => Words;
  const { buffer, byteOffset, BYTES_PER_ELEMENT } = from;
  for (let run = 0; run < extent; run++, toStart += target, fromStart += source) {
    to.set(new View(buffer, byteOffset + fromStart * BYTES_PER_ELEMENT, length), toStart);
  }
}

function copyShortRuns(
  to: Words,
  toStart: number,
  from: Words,
  fromStart: number,
  { extent, target, source }: Axis,
  length: number,
): void {
  for (let run = 0; run < extent; run++, toStart += target, fromStart += source) {
    for (let i = 0; i < length; i++) to[toStart + i] = from[fromStart + i];
  }
}
