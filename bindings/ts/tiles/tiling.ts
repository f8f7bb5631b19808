import type { DType } from '../core/dtypes.js';
import { operation } from '../input/operation.js';
import { product } from '../core/shape.js';
import type { DTypeOf, Tensor, TensorLike } from '../core/types.js';
import type { OutOptions } from '../output/destination.js';
import { readTensor } from '../input/dense.js';
import { readOptions } from '../input/options.js';
import { readWholeNumbers } from '../input/sizes.js';
import { Assembly, readBlend } from './assembler.js';
import type { Blend } from './assembler.js';
import { Cutter, readTilingOptions, TILING_OPTIONS } from './cutter.js';
import type { TilingOptions } from './cutter.js';
import { gridOf, planTiles, readTileIndex } from './geometry.js';
import type { Geometry } from './geometry.js';

export interface TilePlace {
  /** In row-major order of the grid. */
  index: number;
  /** Where the tile starts along each tiled axis. */
  origin: number[];
}

export interface Tile<D extends DType = DType> extends TilePlace {
  tensor: Tensor<D>;
}

export interface AssemblerOptions {
  /** Shared cells come from the nearer tile with `'crop'`, the default, or else fade across. */
  blend?: Blend;
}

/** Puts tiles back together, in any order, without keeping them. */
export interface Assembler<D extends DType = DType> {
  /** The first tile sets the dtype, the carried axes and the scale of all the others. */
  add(index: TensorLike, tensor: TensorLike): this;
  /** Hands over the result, with the padding cut off, once every tile has been added. */
  finish(): Tensor<D>;
}

/** A plan of equal, possibly overlapping tiles for any tensor of one shape. */
export interface Tiling {
  readonly count: number;
  /** The number of tiles along each tiled axis. */
  readonly grid: number[];
  tile<Input extends TensorLike>(
    input: Input,
    index: TensorLike,
    options?: OutOptions<DTypeOf<Input>>,
  ): Tensor<DTypeOf<Input>>;
  /** Cuts each tile only when it is asked for, from the input as it is then. */
  tiles<Input extends TensorLike>(input: Input): IterableIterator<Tile<DTypeOf<Input>>>;
  /** In TypeScript, name the dtype of the tiles to come: `assembler<'float32'>()`. */
  assembler<D extends DType = DType>(options?: AssemblerOptions): Assembler<D>;
}

/**
 * Plans equal, overlapping tiles, to run a model of a fixed size over a tensor of any size.
 *
 * @example
 * ```js
 * const signal = [1, 2, 3, 4, 5];
 * const plan = tiling([5], { tileShape: [4], overlap: 2 });
 * toArray(plan.tile(signal, 1)); // => [3, 4, 5, 5]
 *
 * const assembler = plan.assembler();
 * for (const { index, tensor } of plan.tiles(signal)) assembler.add(index, tensor);
 * toArray(assembler.finish()); // => [1, 2, 3, 4, 5]
 * ```
 */
export function tiling(shape: TensorLike, options: TilingOptions): Tiling {
  const { geometry, padding } = operation('tiling', () => {
    const { sizes, padding } = readTilingOptions(readOptions(options, TILING_OPTIONS));
    return { geometry: planTiles(readWholeNumbers(shape, 'shape', 0), sizes), padding };
  });
  const cutterFor = (input: unknown) => new Cutter(geometry, padding, readTensor(input, 'input'));
  return {
    count: product(gridOf(geometry)),
    grid: gridOf(geometry),
    tile: (input: unknown, index: unknown, options: unknown) =>
      operation('tiling.tile', () => {
        const { out } = readOptions(options, ['out']);
        const place = readTileIndex(index, geometry);
        return cutterFor(input).cut(place, out);
      }),
    tiles: (input: unknown) => eachTile(operation('tiling.tiles', () => cutterFor(input))),
    assembler: (options: unknown) =>
      operation('tiling.assembler', () =>
        assemblerOf(geometry, readBlend(readOptions(options, ['blend']).blend)),
      ),
  } as Tiling;
}

function* eachTile(cutter: Cutter): IterableIterator<Tile> {
  for (let index = 0; index < cutter.count; index++) {
    const tensor = operation('tiling.tiles', () => cutter.cut(index));
    yield { index, origin: cutter.originOf(index), tensor };
  }
}

function assemblerOf(geometry: Geometry, blend: Blend): Assembler {
  const assembly = new Assembly(geometry, blend);
  const assembler: Assembler = {
    add(index, tensor) {
      operation('assembler.add', () => {
        assembly.add(readTileIndex(index, geometry), tensor);
      });
      return assembler;
    },
    finish: () => operation('assembler.finish', () => assembly.finish()),
  };
  return assembler;
}
