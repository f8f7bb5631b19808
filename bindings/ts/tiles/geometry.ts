import { checkLimit, MAX_PARTS } from '../core/limits.js';
import { refuse, reject } from '../core/refusal.js';
import { checkShapeLimits, product, rejectShape, unravel } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { checkOnePerAxis, readWholeNumber, readWholeNumbers, resolveAxis } from '../input/sizes.js';
import { readTensor } from '../input/dense.js';
import { wholeNumbersOf } from '../input/whole-numbers.js';

/** One tiled axis. Tile i starts at `i * step`, and shares `tile - step` cells with the next. */
export interface TiledAxis {
  axis: number;
  size: number;
  tile: number;
  step: number;
  count: number;
}

/** Tiles over a tensor of `shape`: the input's, or the result's that an assembler fills. */
export interface Geometry {
  shape: number[];
  tileShape: number[];
  /** In the order of the `axes` option, which is also the order of the grid. */
  tiled: TiledAxis[];
  /** The `axes` option, whose negative entries count from the end of whichever tensor. */
  givenAxes: number[];
}

/** The options that do not depend on the input. */
export interface TileSizes {
  tiles: number[];
  axes: number[] | undefined;
  overlaps: number[];
}

export function readTileSizes(given: Partial<Record<'tileShape' | 'axes' | 'overlap', unknown>>) {
  const tiles = readWholeNumbers(given.tileShape, 'tileShape', 1);
  const axes = given.axes === undefined ? undefined : readWholeNumbers(given.axes, 'axes');
  const overlap = readTensor(given.overlap === undefined ? 0 : given.overlap, 'overlap');
  const isShared = overlap.shape.length === 0;
  const overlaps = isShared
    ? new Array<number>(tiles.length).fill(readWholeNumber(overlap, 'overlap', 0))
    : wholeNumbersOf(overlap, 'overlap', 0);
  checkOnePerAxis(overlaps, 'overlap', tiles.length);
  overlaps.forEach((cells, i) => {
    if (cells >= tiles[i])
      reject(isShared ? 'overlap' : `overlap[${i}]`, cells, `0 to ${tiles[i] - 1}`);
  });
  return { tiles, axes, overlaps } satisfies TileSizes;
}

function resolveAxes(givenAxes: Shape, rank: number): number[] {
  const axes = givenAxes.map((axis, i) => resolveAxis(axis, rank, `axes[${i}]`));
  axes.forEach((axis, i) => {
    if (axes.indexOf(axis) < i)
      reject(`axes[${i}]`, givenAxes[i], 'an axis that is not named twice');
  });
  return axes;
}

function geometryOf(carried: Shape, tiled: TiledAxis[], givenAxes: number[]): Geometry {
  const [shape, tileShape] = [carried.slice(), carried.slice()];
  for (const { axis, size, tile } of tiled) {
    shape[axis] = size;
    tileShape[axis] = tile;
  }
  return { shape, tileShape, tiled, givenAxes };
}

export function planTiles(shape: number[], { tiles, axes, overlaps }: TileSizes): Geometry {
  checkShapeLimits('the input', shape);
  const givenAxes = axes ?? [...shape.keys()];
  checkOnePerAxis(tiles, axes ? 'tileShape' : 'tileShape, with no axes given,', givenAxes.length);
  const tiled = resolveAxes(givenAxes, shape.length).map((axis, i) => {
    const size = shape[axis];
    if (size === 0) reject(`shape[${axis}]`, size, '1 or more along a tiled axis');
    const step = tiles[i] - overlaps[i];
    const count = Math.max(1, Math.ceil((size - overlaps[i]) / step));
    return { axis, size, tile: tiles[i], step, count };
  });
  const geometry = geometryOf(shape, tiled, givenAxes);
  checkShapeLimits('a tile', geometry.tileShape);
  checkLimit('the number of tiles', product(gridOf(geometry)), MAX_PARTS);
  return geometry;
}

/** The same tiles over the result, given the shape of one that a model put out. */
export function scaleTiles(input: Geometry, tileShape: number[], name: string): Geometry {
  const { givenAxes } = input;
  const rank = tileShape.length;
  const axes = givenAxes.map((axis) => (axis < 0 ? axis + rank : axis));
  if (axes.some((axis, i) => axis < 0 || axis >= rank || axes.indexOf(axis) < i)) {
    rejectShape(name, tileShape, `one that has the tiled axes ${givenAxes.join(', ')}`);
  }
  const tiled = input.tiled.map(({ size, tile, step, count }, i) => {
    const axis = axes[i];
    const scaled = tileShape[axis];
    if (scaled === 0 || (scaled % tile !== 0 && tile % scaled !== 0)) {
      rejectShape(name, tileShape, `a multiple or a divisor of ${tile} along axis ${axis}`);
    }
    const scale = (length: number) =>
      scaled >= tile ? length * (scaled / tile) : length / (tile / scaled);
    if (!Number.isInteger(scale(step))) {
      refuse(`${name} scales the step of ${step} to ${scale(step)}, expected a whole number`);
    }
    return { axis, size: Math.ceil(scale(size)), tile: scaled, step: scale(step), count };
  });
  return geometryOf(tileShape, tiled, givenAxes);
}

export function gridOf({ tiled }: Geometry): number[] {
  return tiled.map(({ count }) => count);
}

/** A tile's place along each tiled axis. */
export function cellOf(geometry: Geometry, index: number): number[] {
  return unravel(index, gridOf(geometry));
}

export function readTileIndex(value: unknown, geometry: Geometry): number {
  const index = readWholeNumber(value, 'index');
  const count = product(gridOf(geometry));
  if (index < 0 || index >= count) reject('index', index, `0 to ${count - 1}`);
  return index;
}

/** Where a tile starts in the whole, and the shape of its part that is not padding. */
export function boxOf(geometry: Geometry, index: number): { origin: number[]; shape: number[] } {
  const cell = cellOf(geometry, index);
  const origin = geometry.shape.map(() => 0);
  const shape = geometry.tileShape.slice();
  geometry.tiled.forEach(({ axis, size, tile, step }, i) => {
    origin[axis] = cell[i] * step;
    shape[axis] = Math.min(tile, size - origin[axis]);
  });
  return { origin, shape };
}
