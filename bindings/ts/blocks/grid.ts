// Moves a tensor to and from the cells of a grid, which is all that split and concat do.
import { elementBytes, slotsOf } from '../core/dtypes.js';
import type { TypedData, TypedDType } from '../core/dtypes.js';
import { firstAtOrAbove } from '../core/search.js';
import { product, unravel } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { copyRange, wordsOf } from '../core/storage.js';
import {
  BLOCK_BYTES,
  BYTES_PER_PART,
  DIRECT_RUN_BYTES,
  FEWEST_KERNEL_RUNS,
  MOST_GATHERED_BYTES,
} from '../core/tuning.js';
import type { Tensor } from '../core/types.js';
import { withWindow } from '../kernels/window.js';
import { blockOf, copyInWindow, copyRuns, shifted } from './block.js';
import type { Block } from './block.js';
import { forEachSlab } from './slabs.js';

/**
 * `edges` lists, for each axis, where cells start, and where the last ends: at or past the end of
 * `whole`. `parts` has a tensor for each cell, in row-major order. What lies past the end of
 * `whole` is padding: zeros when cutting, and ignored when joining.
 */
export interface Grid {
  whole: Tensor;
  edges: readonly Shape[];
  parts: readonly Tensor[];
}

type Direction = 'cut' | 'join';

export function moveGrid(grid: Grid, direction: Direction): void {
  const { whole, edges, parts } = grid;
  if (direction === 'cut') clearPadding(grid);
  if (whole.data.length === 0) return;

  let lastCut = edges.length - 1;
  while (lastCut > 0 && edges[lastCut].length === 2 && edges[lastCut][1] === whole.shape[lastCut]) {
    lastCut--;
  }
  const runs =
    lastCut <= 0 ? 0 : product(whole.shape.slice(0, lastCut)) * (edges[lastCut].length - 1);
  if (
    whole.dtype !== 'string' &&
    runs >= FEWEST_KERNEL_RUNS * parts.length &&
    product(whole.shape) * elementBytes(whole.dtype) < runs * DIRECT_RUN_BYTES
  ) {
    moveThroughWindow(grid, direction, whole.dtype);
    return;
  }

  const origin = whole.shape.map(() => 0);
  forEachPiece(grid, blockOf(whole), origin, whole.shape, (inWhole, inPart, shape) => {
    if (direction === 'cut') copyRuns(inPart, inWhole, shape);
    else copyRuns(inWhole, inPart, shape);
  });
}

function clearPadding({ whole, edges, parts }: Grid): void {
  const isPadded = edges.some((cuts, axis) => cuts[cuts.length - 1] > whole.shape[axis]);
  if (!isPadded || whole.dtype === 'string') return;
  const cells = edges.map((cuts) => cuts.length - 1);
  parts.forEach((part, index) => {
    const passesEnd = (cell: number, axis: number) => edges[axis][cell + 1] > whole.shape[axis];
    if (unravel(index, cells).some(passesEnd)) wordsOf(part.data as TypedData).fill(0);
  });
}

/** For short runs: the whole passes the window once, and each part's share of a slab is one run. */
function moveThroughWindow(grid: Grid, direction: Direction, dtype: TypedDType): void {
  const { whole, parts } = grid;
  const slots = slotsOf(dtype);
  const bytes = Math.min(Math.max(BLOCK_BYTES, parts.length * BYTES_PER_PART), MOST_GATHERED_BYTES);
  const most = Math.min(product(whole.shape), bytes / elementBytes(dtype));

  withWindow((window) => {
    const mixed = window.reserve(dtype, most * slots);
    const packed = window.reserve(dtype, most * slots);
    forEachSlab(whole.shape, most, (slab) => {
      const [start, length] = [slab.start * slots, slab.size * slots];
      if (direction === 'cut') copyRange(mixed, 0, whole.data, start, length);
      const slabBlock = blockOf({ dtype, shape: slab.shape, data: mixed });
      forEachPiece(grid, slabBlock, slab.origin, slab.shape, (inSlab, inPart, shape) => {
        const piece = blockOf({ dtype, shape, data: packed });
        if (direction === 'cut') {
          copyInWindow(piece, inSlab, shape);
          copyRuns(inPart, piece, shape);
        } else {
          copyRuns(piece, inPart, shape);
          copyInWindow(inSlab, piece, shape);
        }
      });
      if (direction === 'join') copyRange(whole.data, start, mixed, 0, length);
    });
  });
}

/** Visits what each part shares with a box of the whole. The arrays it passes are reused. */
function forEachPiece(
  { edges, parts }: Grid,
  box: Block,
  origin: Shape,
  extent: Shape,
  visit: (inBox: Block, inPart: Block, shape: Shape) => void,
): void {
  const [inBox, inPart, shape] = [origin.slice(), origin.slice(), origin.slice()];
  const walk = (axis: number, index: number): void => {
    if (axis === edges.length) {
      visit(shifted(box, inBox), shifted(blockOf(parts[index]), inPart), shape);
      return;
    }
    const cuts = edges[axis];
    const [start, end] = [origin[axis], origin[axis] + extent[axis]];
    for (let cell = firstAtOrAbove(cuts, start + 1) - 1; cuts[cell] < end; cell++) {
      const from = Math.max(start, cuts[cell]);
      inBox[axis] = from - start;
      inPart[axis] = from - cuts[cell];
      shape[axis] = Math.min(end, cuts[cell + 1]) - from;
      if (shape[axis] > 0) walk(axis + 1, index * (cuts.length - 1) + cell);
    }
  };
  walk(0, 0);
}
