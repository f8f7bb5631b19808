// Every call passes here, so loops count: in Firefox, `for...of` and callbacks cost far more.
import { checkLimit, MAX_ELEMENTS, MAX_RANK } from './limits.js';
import { refuse } from './refusal.js';

export type Shape = readonly number[];

export function product(shape: Shape): number {
  let count = 1;
  for (let axis = 0; axis < shape.length; axis++) count *= shape[axis];
  return count;
}

export function formatShape(shape: Shape): string {
  return `[${shape.join(', ')}]`;
}

export function sameShape(a: Shape, b: Shape): boolean {
  if (a.length !== b.length) return false;
  for (let axis = 0; axis < a.length; axis++) if (a[axis] !== b[axis]) return false;
  return true;
}

export function rejectShape(name: string, shape: Shape, expected: Shape | string): never {
  const wanted = typeof expected === 'string' ? expected : formatShape(expected);
  refuse(`${name} has shape ${formatShape(shape)}, expected ${wanted}`);
}

export function checkSameShape(name: string, shape: Shape, expected: Shape): void {
  if (!sameShape(shape, expected)) rejectShape(name, shape, expected);
}

/** An empty dimension counts as 1, so that no loop over the others can run away. */
export function checkShapeLimits(name: string, shape: Shape): void {
  if (shape.length > MAX_RANK) checkLimit(`the rank of ${name}`, shape.length, MAX_RANK);
  let count = 1;
  for (let axis = 0; axis < shape.length; axis++) count *= shape[axis] || 1;
  if (count > MAX_ELEMENTS) {
    refuse(
      `${name} has shape ${formatShape(shape)}, expected at most ${MAX_ELEMENTS} elements`,
      'LIMIT_EXCEEDED',
    );
  }
}

/** Row-major strides, in elements. */
export function stridesOf(shape: Shape): number[] {
  const strides = shape.slice();
  let stride = 1;
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    strides[axis] = stride;
    stride *= shape[axis];
  }
  return strides;
}

/** The coordinates of the element at a row-major `index`. */
export function unravel(index: number, shape: Shape): number[] {
  return stridesOf(shape).map((stride, axis) => Math.floor(index / stride) % shape[axis]);
}

/** Names an element as a user would write it: `ids[2][0]`. */
export function elementName(name: string, index: number, shape: Shape): string {
  return unravel(index, shape).reduce<string>((text, place) => `${text}[${place}]`, name);
}

export function withDimension(shape: Shape, axis: number, dimension: number): number[] {
  const changed = shape.slice();
  changed[axis] = dimension;
  return changed;
}
