import { listOf } from './checks.js';
import { deliver, zeros } from './elements.js';
import { read } from './inputs.js';
import { product, sum } from './shapes.js';

/** Puts `parts` end to end into the caller's `out`, when there is one. */
export function deliverParts(dtype, parts, out) {
  if (out === undefined) return parts;
  deliver(zeros(dtype, [sum(parts.map(({ shape }) => product(shape)))]), out);
  let end = 0;
  return parts.map((part) => deliver(part, out.subarray(end, (end += part.data.length))));
}

/** Reads a list, in which plain arrays with no elements are `untyped`, and take the others' dtype. */
export function readAlike(values, wanted) {
  const parts = listOf(values).map((value) => {
    const part = read(value);
    const untyped = Array.isArray(value) && part.dtype === 'float64' && part.data.length === 0;
    return { ...part, untyped };
  });
  const dtype = wanted ?? parts.find((part) => !part.untyped)?.dtype ?? 'float64';
  return parts.map((part) => (part.untyped ? { ...part, ...zeros(dtype, part.shape) } : part));
}
