import { formatShape, rejectShape } from '../core/shape.js';
import type { Shape } from '../core/shape.js';

/** What is left of `shape` after the dimensions that its ids stand for. */
export function rowShapeOf(
  shape: Shape,
  idShape: Shape,
  name = 'data',
  idName = 'partitions',
): number[] {
  for (let axis = 0; axis < idShape.length; axis++) {
    if (shape[axis] === idShape[axis]) continue;
    rejectShape(
      name,
      shape,
      `one that starts with ${formatShape(idShape)}, the shape of ${idName}`,
    );
  }
  return shape.slice(idShape.length);
}
