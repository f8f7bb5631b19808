// The weights of tiles, divided beforehand by their total at each cell, so that a blend needs one
// accumulator and no second pass.
import { product } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { allocate } from '../core/storage.js';
import { endOf, sharedBefore, startOf } from './geometry.js';
import type { Geometry, TiledAxis } from './geometry.js';

export type SumType = 'float32' | 'float64';
export type Sums = Float32Array | Float64Array;

/** A core as a matrix, in which an element weighs its row's weight times its column's. */
export interface Weights {
  rows: Sums;
  columns: Sums;
}

/** The weights of the core at `places`, which has `shape` without its padding. */
export type Weigh = (places: Shape, shape: Shape) => Weights;

/** How many cores on either side one core overlaps, unless one of them is shifted. */
function reachOf({ core, step, count }: TiledAxis): number {
  return count === 1 ? 0 : Math.ceil((core - step) / step);
}

/** The most cores that cover one cell of the axis. */
export function layersOf(along: TiledAxis): number {
  const isShifted = along.lastStart < (along.count - 1) * along.step;
  return reachOf(along) + (isShifted ? 2 : 1);
}

/** Cores that are out of reach of both ends all weigh alike, so this axis keeps one of them. */
export function shortened(along: TiledAxis): TiledAxis {
  const count = Math.min(along.count, reachOf(along) + layersOf(along) + 2);
  const removed = (along.count - count) * along.step;
  return { ...along, count, size: along.size - removed, lastStart: along.lastStart - removed };
}

/** The place on the `short` axis that weighs as `place` does on the whole one. */
export function standIn(along: TiledAxis, short: TiledAxis, place: number): number {
  return Math.max(Math.min(place, reachOf(along) + 1), short.count - (along.count - place));
}

/** Row-major over the axes from `start` up to `end`. Carried axes weigh 1. */
export function outerProduct(
  dtype: SumType,
  tiled: readonly TiledAxis[],
  factors: readonly Float64Array[],
  shape: Shape,
  [start, end]: [number, number],
): Sums {
  const weights = allocate(dtype, product(shape.slice(start, end))).fill(1);
  tiled.forEach(({ axis }, i) => {
    if (axis < start || axis >= end) return;
    const factor = factors[i];
    const inner = product(shape.slice(axis + 1, end));
    for (let at = 0; at < weights.length;) {
      for (let cell = 0; cell < shape[axis]; cell++) {
        for (let repeat = 0; repeat < inner; repeat++) weights[at++] *= factor[cell];
      }
    }
  });
  return weights;
}

export type Fade = 'linear' | 'cosine' | 'mean';

/** The later core's weight at each of the cells that two share. Backwards, it is the earlier's. */
function rampOf(fade: Fade, shared: number): Float64Array {
  const ramp = allocate('float64', fade === 'mean' ? 0 : shared);
  for (let cell = 0; cell < ramp.length; cell++) {
    const t = (cell + 0.5) / shared;
    ramp[cell] = fade === 'linear' ? t : Math.sin((Math.PI * t) / 2) ** 2;
  }
  return ramp;
}

/** Gives the weights of the core at a place, as shares of the total. Outer edges do not fade. */
function sharesAlong(along: TiledAxis, fade: Fade): (place: number) => Float64Array {
  const { core, count } = along;
  // Only a last core that is shifted shares more cells than the others.
  const usual = rampOf(fade, sharedBefore(along, 1));
  const lastShared = sharedBefore(along, count - 1);
  const last = lastShared === usual.length ? usual : rampOf(fade, lastShared);
  const weightOf = (place: number, cell: number) => {
    const rising = place === count - 1 ? last : usual;
    const falling = place === count - 2 ? last : usual;
    const fromEnd = core - 1 - cell;
    return (
      (place > 0 && cell < rising.length ? rising[cell] : 1) *
      (place < count - 1 && fromEnd < falling.length ? falling[fromEnd] : 1)
    );
  };

  const totals = allocate('float64', along.size);
  for (let place = 0; place < count; place++) {
    const [start, end] = [startOf(along, place), endOf(along, place)];
    for (let at = start; at < end; at++) totals[at] += weightOf(place, at - start);
  }
  return (place) => {
    const start = startOf(along, place);
    const shares = allocate('float64', endOf(along, place) - start);
    for (let cell = 0; cell < shares.length; cell++) {
      shares[cell] = weightOf(place, cell) / totals[start + cell];
    }
    return shares;
  };
}

/** A cell's weight is the product of its axes', and so is its total: each axis stands alone. */
export function fadingWeights({ tiled }: Geometry, dtype: SumType, fade: Fade): Weigh {
  const shares = tiled.map((along) => sharesAlong(along, fade));
  const lastTiled = Math.max(0, ...tiled.map(({ axis }) => axis));
  return (places, shape) => {
    const factors = shares.map((sharesAt, i) => sharesAt(places[i]));
    const rows = outerProduct(dtype, tiled, factors, shape, [0, lastTiled]);
    const columns = outerProduct(dtype, tiled, factors, shape, [lastTiled, shape.length]);
    return { rows, columns };
  };
}
