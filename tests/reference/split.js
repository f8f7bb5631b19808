import { MAX_PARTS, listOf, need, oneOf, withDefaults } from './checks.js';
import { block, deliver, paste, zeros } from './elements.js';
import { axisOf, read, readList, readScalar } from './inputs.js';
import { range, sameShape, sum } from './shapes.js';

const originAt = (shape, axis, start) => shape.map((_, d) => (d === axis ? start : 0));

export function splitV(value, sizeSplits, axis = 0, options) {
  const source = read(value);
  const along = axisOf(axis, source.shape.length);
  const { view } = withDefaults(options, { view: false });
  if (oneOf(view, true, false)) {
    const leading = source.shape.slice(0, along);
    need(ArrayBuffer.isView(value.data ?? value), 'a typed array to view');
    leading.forEach((dim) => need(dim === 1, 'contiguous parts'));
  }
  const sizes = listOf(readList(sizeSplits, -1, Infinity));
  const free = sizes.indexOf(-1);
  if (free >= 0) sizes[free] = source.shape[along] - (sum(sizes) + 1);
  need(sum(sizes) === source.shape[along] && sizes.every((size) => size >= 0), 'sizes that add up');
  let start = 0;
  return sizes.map((size) => {
    const origin = originAt(source.shape, along, start);
    start += size;
    return block(source, origin, source.shape.with(along, size));
  });
}

export function split(value, numSplit, axis = 0, options) {
  const { shape } = read(value);
  const count = readScalar(numSplit, 1, MAX_PARTS);
  const sizes = range(count).fill(shape[axisOf(axis, shape.length)] / count);
  return splitV(value, Float64Array.from(sizes), axis, options);
}

export function concat(values, axis = 0, options) {
  const { out } = withDefaults(options, { out: undefined });
  const parts = listOf(values).map(read);
  const [{ dtype, shape }] = parts;
  const along = axisOf(axis, shape.length);
  for (const part of parts) {
    need(part.dtype === dtype, 'one dtype');
    need(sameShape(part.shape, shape.with(along, part.shape[along])), 'matching shapes');
  }
  const result = zeros(dtype, shape.with(along, sum(parts.map((part) => part.shape[along]))));
  let start = 0;
  for (const part of parts) {
    paste(result, originAt(shape, along, start), part);
    start += part.shape[along];
  }
  return deliver(result, out);
}
