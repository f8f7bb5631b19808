import { blockOf, copyRuns, shifted } from '../blocks/block.js';
import { forEachSlab } from '../blocks/slabs.js';
import { isFloat, slotBytes } from '../core/dtypes.js';
import type { RealDType } from '../core/dtypes.js';
import { product } from '../core/shape.js';
import { allocate, copyRange, zeros } from '../core/storage.js';
import { stream } from '../kernels/stream.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { Tensor } from '../core/types.js';
import { withWindow } from '../kernels/window.js';
import { addWeighted } from '../kernels/blend.js';
import { convertValues, roundValues } from '../kernels/numbers.js';
import type { Canvas } from './canvas.js';
import { boxOf, cellOf } from './geometry.js';
import type { Geometry } from './geometry.js';
import { AxisWeights } from './weights.js';
import type { Fade } from './weights.js';

type SumType = 'float32' | 'float64';
type Sums = Float32Array | Float64Array;

/** The float32 sum of this many 16-bit integers' shares is still within a half of the true one. */
const MOST_FLOAT32_LAYERS = 32;

/** Adds each tile, weighted, to one float accumulator, and rounds that once at the end. */
export class BlendingCanvas implements Canvas {
  readonly #geometry: Geometry;
  readonly #dtype: RealDType;
  readonly #weights: AxisWeights[];
  readonly #sums: Tensor<SumType>;
  /** The weights of a tile as a matrix, whose columns start at the last tiled axis. */
  readonly #firstColumnAxis: number;
  /** Consecutive tiles mostly weigh alike along their columns, so the last weights are kept. */
  #columns?: { key: string; weights: Sums };

  constructor(geometry: Geometry, dtype: RealDType, fade: Fade) {
    this.#geometry = geometry;
    this.#dtype = dtype;
    this.#weights = geometry.tiled.map((axis) => new AxisWeights(axis, fade));
    this.#firstColumnAxis = Math.max(0, ...geometry.tiled.map(({ axis }) => axis));
    const layers = product(this.#weights.map(({ reach }) => reach + 1));
    const fitsFloat32 = isFloat(dtype)
      ? dtype !== 'float64'
      : slotBytes(dtype) <= 2 && layers <= MOST_FLOAT32_LAYERS;
    this.#sums = zeros(fitsFloat32 ? 'float32' : 'float64', geometry.shape.slice());
    // Reading untouched memory before writing it would take two page faults for each page.
    this.#sums.data.fill(0);
  }

  paint(index: number, tile: Tensor): void {
    if (tile.data.length === 0) return;
    const { origin, shape } = boxOf(this.#geometry, index);
    const cell = cellOf(this.#geometry, index);
    const rowWeights = this.#outerProduct(cell, shape, 0, this.#firstColumnAxis);
    const columnWeights = this.#columnWeights(cell, shape);
    const [dtype, sumType] = [this.#dtype, this.#sums.dtype];
    const [inTile, inSums] = [blockOf(tile), shifted(blockOf(this.#sums), origin)];

    withWindow((window) => {
      const most = Math.min(product(shape), BLOCK_ELEMENTS);
      const loaded = window.reserve(dtype, most);
      const values = dtype === sumType ? loaded : window.reserve(sumType, most);
      const [sums, rows, columns] = [0, 1, 2].map(() => window.reserve(sumType, most));

      forEachSlab(shape, most, (slab) => {
        // A slab is whole rows, or a part of one.
        const width = Math.min(slab.size, columnWeights.length);
        const height = slab.size / width;
        copyRange(rows, 0, rowWeights, Math.floor(slab.start / columnWeights.length), height);
        copyRange(columns, 0, columnWeights, slab.start % columnWeights.length, width);

        const valueBlock = blockOf({ dtype, shape: slab.shape, data: loaded });
        const sumBlock = blockOf({ dtype: sumType, shape: slab.shape, data: sums });
        copyRuns(valueBlock, shifted(inTile, slab.origin), slab.shape);
        copyRuns(sumBlock, shifted(inSums, slab.origin), slab.shape);
        if (values !== loaded) convertValues(dtype, loaded, sumType, values, slab.size);
        addWeighted(sumType, sums, values as Sums, rows, height, columns, width);
        copyRuns(shifted(inSums, slab.origin), sumBlock, slab.shape);
      });
    });
  }

  finish(): Tensor {
    const sums = this.#sums;
    if (sums.dtype === this.#dtype) return sums;
    const result = zeros(this.#dtype, sums.shape.slice());
    withWindow((window) => {
      const block = window.reserve(sums.dtype, Math.min(sums.data.length, BLOCK_ELEMENTS));
      const rounded = window.reserve(result.dtype, block.length);
      stream(sums.data, block, (count, start) => {
        roundValues(sums.dtype, block, result.dtype, rounded, count);
        copyRange(result.data, start, rounded, 0, count);
      });
    });
    return result;
  }

  #columnWeights(cell: number[], shape: number[]): Sums {
    const first = this.#firstColumnAxis;
    const tiled = this.#geometry.tiled.findIndex(({ axis }) => axis === first);
    const key = tiled < 0 ? '' : `${this.#weights[tiled].standIn(cell[tiled])} ${shape[first]}`;
    if (this.#columns?.key !== key) {
      this.#columns = { key, weights: this.#outerProduct(cell, shape, first, shape.length) };
    }
    return this.#columns.weights;
  }

  /** The weights, row-major, over the axes from `start` up to `end`. Carried axes weigh 1. */
  #outerProduct(cell: number[], shape: number[], start: number, end: number): Sums {
    const weights = allocate(this.#sums.dtype, product(shape.slice(start, end))).fill(1);
    this.#geometry.tiled.forEach(({ axis }, i) => {
      if (axis < start || axis >= end) return;
      const along = this.#weights[i].of(cell[i], shape[axis]);
      const inner = product(shape.slice(axis + 1, end));
      for (let at = 0; at < weights.length;) {
        for (const weight of along) {
          for (let repeat = 0; repeat < inner; repeat++) weights[at++] *= weight;
        }
      }
    });
    return weights;
  }
}
