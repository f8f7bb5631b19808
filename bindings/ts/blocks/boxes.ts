// Boxes for copies between two layouts, which no slab of either one would serve.
import { product } from '../core/shape.js';
import type { Shape } from '../core/shape.js';

/**
 * A box of at most `most` elements whose runs are about as long in one layout as in the other. A
 * layout lists axes, innermost first, and the first layout has them all.
 */
export function balancedBox(shape: Shape, most: number, first: Shape, second: Shape): Shape {
  if (product(shape) <= most) return shape;
  const box = shape.map(() => 1);
  const runIn = (layout: Shape) => {
    let length = 1;
    for (const axis of layout) {
      length *= box[axis];
      if (box[axis] < shape[axis]) return { length, axis };
    }
    return { length: Infinity, axis: -1 };
  };
  for (;;) {
    const [a, b] = [runIn(first), runIn(second)];
    const { axis } = a.length <= b.length ? a : b;
    const fitting = Math.floor((most * box[axis]) / product(box));
    const grown = Math.min(shape[axis], 2 * box[axis], fitting);
    if (grown <= box[axis]) return box;
    box[axis] = grown;
  }
}

/** Covers `shape` with boxes, cut short at its ends. The arrays that it passes are reused. */
export function forEachBox(
  shape: Shape,
  box: Shape,
  visit: (origin: Shape, extents: Shape) => void,
): void {
  const origin = shape.map(() => 0);
  const extents = box.slice();
  for (let axis = 0; axis >= 0;) {
    visit(origin, extents);
    for (axis = shape.length - 1; axis >= 0; axis--) {
      const next = origin[axis] + box[axis];
      origin[axis] = next < shape[axis] ? next : 0;
      extents[axis] = Math.min(box[axis], shape[axis] - origin[axis]);
      if (origin[axis] > 0) break;
    }
  }
}
