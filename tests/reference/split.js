import { MAX_PARTS, listOf, need, oneOf, withDefaults } from './checks.js';
import { block, deliver, gather, paste, zeros } from './elements.js';
import { deliverParts, readAlike } from './parts.js';
import { axisOf, read, readList, readScalar } from './inputs.js';
import { checkShape, range, sameShape, sum, toCoordinates, toIndex } from './shapes.js';

const originAt = (shape, axis, start) => shape.map((_, d) => (d === axis ? start : 0));

export function splitV(value, sizeSplits, axis = 0, options) {
  const source = read(value);
  const along = axisOf(axis, source.shape.length);
  const { view, out } = withDefaults(options, { view: false, out: undefined });
  if (oneOf(view, true, false)) {
    need(out === undefined, 'a view or an out');
    const leading = source.shape.slice(0, along);
    need(ArrayBuffer.isView(value.data ?? value), 'a typed array to view');
    leading.forEach((dim) => need(dim === 1, 'contiguous parts'));
  }
  const sizes = listOf(readList(sizeSplits, -1, Infinity));
  const free = sizes.indexOf(-1);
  if (free >= 0) sizes[free] = source.shape[along] - (sum(sizes) + 1);
  need(sum(sizes) === source.shape[along] && sizes.every((size) => size >= 0), 'sizes that add up');
  let start = 0;
  const parts = sizes.map((size) => {
    const origin = originAt(source.shape, along, start);
    start += size;
    return block(source, origin, source.shape.with(along, size));
  });
  return deliverParts(source.dtype, parts, out);
}

export function split(value, numSplit, axis = 0, options) {
  const { shape } = read(value);
  const count = readScalar(numSplit, 1, MAX_PARTS);
  const { uneven, ...rest } = withDefaults(options, { uneven: false, view: false, out: undefined });
  const length = shape[axisOf(axis, shape.length)];
  const sizes = oneOf(uneven, true, false)
    ? range(count).map((part) => Math.ceil((length - part) / count))
    : range(count).fill(length / count);
  return splitV(value, Float64Array.from(sizes), axis, rest);
}

export function concat(values, axis = 0, options) {
  const { out } = withDefaults(options, { out: undefined });
  const given = readAlike(values);
  const isEmptyList = (part) => part.untyped && part.shape.length === 1;
  const { dtype, shape } = given.find((part) => !isEmptyList(part)) ?? given[0];
  const along = axisOf(axis, shape.length);
  const parts = given.filter((part) => along > 0 || !isEmptyList(part));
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

export function stack(values, axis = 0, options) {
  const parts = readAlike(values);
  const along = axisOf(axis, parts[0].shape.length + 1);
  parts.forEach(({ shape }) => need(sameShape(shape, parts[0].shape), 'equal shapes'));
  const slices = parts.map((part) => ({
    dtype: part.dtype,
    data: part.data,
    shape: checkShape(part.shape.toSpliced(along, 0, 1)),
  }));
  return concat(slices, along, options);
}

export function unstack(x, axis = 0, options) {
  const { out } = withDefaults(options, { out: undefined });
  const source = read(x);
  const along = axisOf(axis, source.shape.length);
  need(source.shape[along] <= MAX_PARTS, 'parts within the limit');
  const shape = source.shape.toSpliced(along, 1);
  const parts = range(source.shape[along]).map((index) =>
    gather(source, shape, (i) =>
      toIndex(toCoordinates(i, shape).toSpliced(along, 0, index), source.shape),
    ),
  );
  return deliverParts(source.dtype, parts, out);
}

export function transpose(x, perm, options) {
  const { out } = withDefaults(options, { out: undefined });
  const source = read(x);
  const rank = source.shape.length;
  const axes =
    perm === undefined
      ? range(rank).reverse()
      : readList(perm, -rank, rank - 1).map((axis) => axisOf(axis, rank));
  need(axes.length === rank && new Set(axes).size === rank, 'each axis once');
  const shape = axes.map((axis) => source.shape[axis]);
  const result = gather(source, shape, (i) => {
    const coordinates = toCoordinates(i, shape);
    return toIndex(
      range(rank).map((axis) => coordinates[axes.indexOf(axis)]),
      source.shape,
    );
  });
  return deliver(result, out);
}
