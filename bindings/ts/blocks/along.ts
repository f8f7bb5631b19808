// The strided copy in JavaScript, for memory that a kernel cannot reach.
import type { Data, TypedData } from '../core/dtypes.js';
import { copyRange, wordsOf, wordsPerSlot } from '../core/storage.js';
import type { Words } from '../core/storage.js';
import { SET_RUN_WORDS } from '../core/tuning.js';
import type { Axis } from '../kernels/blocks.js';

/** Copies a run of `length` slots for each index of `axes`, which are innermost first. */
export function copyAlong(
  target: Data,
  targetStart: number,
  source: Data,
  sourceStart: number,
  axes: readonly Axis[],
  length: number,
): void {
  if (axes.length === 0) {
    copyRange(target, targetStart, source, sourceStart, length);
    return;
  }
  const copyLine = lineCopier(target, source, axes[0], length);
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
  walk(axes.length - 1, targetStart, sourceStart);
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
  const toWords = wordsOf(to as TypedData);
  const fromWords = wordsOf(from);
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
  // A view from the constructor is a little faster in V8, but takes up to twice as long in Firefox.
  for (let run = 0; run < extent; run++, toStart += target, fromStart += source) {
    to.set(from.subarray(fromStart, fromStart + length), toStart);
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
