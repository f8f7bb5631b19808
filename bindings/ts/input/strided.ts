import { blockOf } from '../blocks/block.js';
import { copyBlock } from '../blocks/copy.js';
import { slotsOf } from '../core/dtypes.js';
import type { TypedData } from '../core/dtypes.js';
import { refuse } from '../core/refusal.js';
import { checkShapeLimits, product, stridesOf } from '../core/shape.js';
import { zeros } from '../core/storage.js';
import type { Argument } from './typed-array.js';

/** Where a view's elements lie in flat data. `strides` and `offset` count elements. */
export interface Layout {
  shape: number[];
  strides: number[];
  offset: number;
}

/** The view in row-major order. It shares the memory of `flat` if it is in that order already. */
export function readStrided(flat: Argument, layout: Layout, name: string): Argument {
  const { dtype, data } = flat;
  const { shape, strides, offset } = layout;
  checkShapeLimits(name, shape);
  const slots = slotsOf(dtype);
  const count = product(shape);
  if (count > 0) checkWithin(layout, Math.floor(data.length / slots), name);

  const rowMajor = stridesOf(shape);
  const isRowMajor = shape.every((size, axis) => size === 1 || strides[axis] === rowMajor[axis]);
  if (dtype !== 'string' && (isRowMajor || count === 0)) {
    const run = (data as TypedData).subarray(offset * slots, (offset + count) * slots);
    return { ...flat, shape, data: run };
  }
  const result = zeros(dtype, shape);
  if (count > 0) copyBlock(blockOf(result), { dtype, data, offset, strides }, shape);
  return result;
}

function checkWithin({ shape, strides, offset }: Layout, length: number, name: string): void {
  let [lowest, highest] = [offset, offset];
  shape.forEach((size, axis) => {
    lowest += (size - 1) * Math.min(strides[axis], 0);
    highest += (size - 1) * Math.max(strides[axis], 0);
  });
  if (lowest < 0 || highest >= length) {
    refuse(`${name} reaches data[${lowest < 0 ? lowest : highest}], but its length is ${length}`);
  }
}
