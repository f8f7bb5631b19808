import { blockOf, shifted } from '../blocks/block.js';
import { copyBlock } from '../blocks/copy.js';
import type { DType } from '../core/dtypes.js';
import { zeros } from '../core/storage.js';
import type { Tensor } from '../core/types.js';
import { boxOf, cellOf } from './geometry.js';
import type { Geometry } from './geometry.js';

/** The result of an assembler while it is being put together. Tiles have been checked. */
export interface Canvas {
  paint(index: number, tile: Tensor): void;
  finish(): Tensor;
}

/** Each cell comes from one tile: shared cells are parted in the middle. */
export function croppingCanvas(geometry: Geometry, dtype: DType): Canvas {
  const result = zeros(dtype, geometry.shape.slice());
  return {
    paint(index, tile) {
      const { origin, shape } = boxOf(geometry, index);
      const cell = cellOf(geometry, index);
      const skipped = origin.map(() => 0);
      geometry.tiled.forEach(({ axis, tile, step, count }, i) => {
        const fromEarlier = Math.floor((tile - step) / 2);
        if (cell[i] > 0) skipped[axis] = fromEarlier;
        shape[axis] = (cell[i] < count - 1 ? step + fromEarlier : shape[axis]) - skipped[axis];
      });
      const target = shifted(shifted(blockOf(result), origin), skipped);
      copyBlock(target, shifted(blockOf(tile), skipped), shape);
    },
    finish: () => result,
  };
}
