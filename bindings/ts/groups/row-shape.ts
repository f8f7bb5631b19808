import { formatShape, rejectShape, sameShape } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import type { Tensor } from '../core/types.js';

/** The shape of `data` after the dimensions that its ids stand for. */
export function rowShapeOf(
  data: Tensor,
  idShape: Shape,
  name = 'data',
  idName = 'partitions',
): number[] {
  if (!sameShape(data.shape.slice(0, idShape.length), idShape)) {
    const start = `${formatShape(idShape)}, the shape of ${idName}`;
    rejectShape(name, data.shape, `one that starts with ${start}`);
  }
  return data.shape.slice(idShape.length);
}
