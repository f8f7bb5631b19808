import { MAX_ELEMENTS, MAX_PARTS, need, oneOf, whole, withDefaults } from './checks.js';
import { INTEGERS, NUMERIC, integerRange } from './dtypes.js';
import { copier, copyOf, deliver, fromValues, valuesOf, zeros } from './elements.js';
import { axisOf, read, readList, readScalar, readWhole } from './inputs.js';
import { checkShape, product, range, sameShape, toCoordinates, toIndex } from './shapes.js';
import { tensor } from './tensors.js';

const { PI, ceil, floor, max, min, round, sin } = Math;

/** The cell that stands in for `cell`, which may lie past the end; -1 for the constant. */
const PADS = {
  constant: (cell, dim) => (cell < dim ? cell : -1),
  edge: (cell, dim) => min(cell, dim - 1),
  reflect(cell, dim) {
    const period = max(1, 2 * dim - 2);
    return min(cell % period, period - (cell % period));
  },
  symmetric: (cell, dim) => min(cell % (2 * dim), 2 * dim - 1 - (cell % (2 * dim))),
};

/** The weight of the later tile at shared cell `j`. */
const RAMPS = {
  linear: (j, shared) => (j + 0.5) / shared,
  cosine: (j, shared) => sin((PI * (j + 0.5)) / shared / 2) ** 2,
};

function weightOf(blend, cell, place, { size, step, count }) {
  const shared = size - step;
  const [hasEarlier, hasLater] = [place > 0, place < count - 1];
  if (blend === 'crop') {
    const half = floor(shared / 2);
    return (hasEarlier && cell < half) || (hasLater && cell >= step + half) ? 0 : 1;
  }
  const fadeIn = hasEarlier && cell < shared ? RAMPS[blend](cell, shared) : 1;
  const fadeOut = hasLater && cell >= step ? 1 - RAMPS[blend](cell - step, shared) : 1;
  return fadeIn * fadeOut;
}

function resolve(axes, rank) {
  const resolved = axes.map((axis) => axisOf(axis, rank));
  need(new Set(resolved).size === axes.length, 'distinct axes');
  return resolved;
}

/** The spans of the result, given the shape of the tiles that come back. */
function rescale(spans, axes, shape) {
  return resolve(axes, shape.length).map((axis, k) => {
    const [span, size] = [spans[k], shape[axis]];
    need(size > 0 && (size % span.size === 0 || span.size % size === 0), 'a whole factor');
    const step = whole((span.step * size) / span.size, 1, Infinity);
    return { axis, size, step, count: span.count, dim: ceil((span.dim * size) / span.size) };
  });
}

function withSpans(shape, spans, key) {
  return checkShape(shape.map((dim, d) => spans.find(({ axis }) => axis === d)?.[key] ?? dim));
}

function assemble(tiles, spans, blend) {
  const [{ dtype, shape: tileShape }] = tiles;
  const shape = withSpans(tileShape, spans, 'dim');
  const grid = spans.map(({ count }) => count);
  const cropped = zeros(dtype, shape);
  const [sums, weights] = [range(product(shape)).fill(0), range(product(shape)).fill(0)];
  tiles.forEach((tile, index) => {
    const places = toCoordinates(index, grid);
    const copy = copier(cropped, tile);
    const values = blend === 'crop' ? [] : valuesOf(tile).map(Number);
    for (const from of range(product(tileShape))) {
      const coordinates = toCoordinates(from, tileShape);
      let weight = 1;
      spans.forEach((span, k) => {
        weight *= weightOf(blend, coordinates[span.axis], places[k], span);
        coordinates[span.axis] += places[k] * span.step;
      });
      const to = toIndex(coordinates, shape);
      if (to < 0 || weight === 0) continue;
      copy(to, from);
      sums[to] += weight * values[from];
      weights[to] += weight;
    }
  });
  if (blend === 'crop') return cropped;
  const means = sums.map((sum, i) => sum / weights[i]);
  if (!INTEGERS.includes(dtype)) return fromValues(dtype, shape, means);
  // As a float, the largest 64-bit integer rounds up and out of its range.
  const [, highest] = integerRange(dtype);
  const integers = means.map((mean) => (mean > highest ? highest : round(mean)));
  return fromValues(dtype, shape, integers);
}

function constantOf(dtype, padValue) {
  if (padValue === 0) return zeros(dtype, []);
  const constant = tensor(padValue, { dtype });
  need(constant.shape.length === 0, 'one pad value');
  return constant;
}

const PLAN_OPTIONS = {
  tileShape: undefined,
  axes: undefined,
  overlap: 0,
  pad: 'edge',
  padValue: 0,
};

export function tiling(inputShape, options) {
  const { pad, padValue, ...given } = withDefaults(options, PLAN_OPTIONS);
  oneOf(pad, ...Object.keys(PADS));
  const shape = checkShape(readList(inputShape, 0, MAX_ELEMENTS));
  const sizes = readList(given.tileShape, 1, MAX_ELEMENTS);
  const axes = given.axes === undefined ? range(shape.length) : readList(given.axes, -32, 31);
  const overlap = readWhole(given.overlap, 0, MAX_ELEMENTS);
  need(sizes.length === axes.length, 'a size for each axis');
  need(overlap.shape.length === 0 || sameShape(overlap.shape, [axes.length]), 'an overlap each');
  const spans = resolve(axes, shape.length).map((axis, k) => {
    const [dim, size] = [whole(shape[axis], 1, Infinity), sizes[k]];
    const shared = whole(overlap.values[k] ?? overlap.values[0], 0, size - 1);
    const step = size - shared;
    return { axis, dim, size, step, count: max(1, ceil((dim - shared) / step)) };
  });
  const tileShape = withSpans(shape, spans, 'size');
  const grid = spans.map(({ count }) => count);
  const count = whole(product(grid), 1, MAX_PARTS);
  const originOf = (index) => toCoordinates(index, grid).map((place, k) => place * spans[k].step);

  function tile(input, index, tileOptions) {
    const source = read(input);
    need(sameShape(source.shape, shape), 'the planned shape');
    const origin = originOf(readScalar(index, 0, count - 1));
    const result = zeros(source.dtype, tileShape);
    const copy = copier(result, source);
    const fill = pad === 'constant' && copier(result, constantOf(source.dtype, padValue));
    for (const to of range(product(tileShape))) {
      const coordinates = toCoordinates(to, tileShape);
      spans.forEach(({ axis, dim }, k) => {
        coordinates[axis] = PADS[pad](origin[k] + coordinates[axis], dim);
      });
      const from = toIndex(coordinates, shape);
      if (from < 0) fill(to, 0);
      else copy(to, from);
    }
    return deliver(result, withDefaults(tileOptions, { out: undefined }).out);
  }

  function assembler(assemblerOptions) {
    const { blend } = withDefaults(assemblerOptions, { blend: 'crop' });
    oneOf(blend, 'crop', 'linear', 'cosine');
    const added = new Map();
    return {
      add(index, input) {
        const next = copyOf(read(input));
        const [first = next] = added.values();
        const place = readScalar(index, 0, count - 1);
        need(!added.has(place), 'a new tile');
        need(next.dtype === first.dtype && sameShape(next.shape, first.shape), 'equal tiles');
        need(blend === 'crop' || NUMERIC.includes(next.dtype), 'numbers to blend');
        rescale(spans, axes, next.shape);
        added.set(place, next);
      },
      finish() {
        need(added.size === count, 'every tile');
        const all = range(count).map((index) => added.get(index));
        return assemble(all, rescale(spans, axes, all[0].shape), blend);
      },
    };
  }

  const tiles = (input) =>
    range(count).map((index) => ({ index, origin: originOf(index), tensor: tile(input, index) }));
  return { count, grid, tile, tiles, assembler };
}

export async function mapTiles(input, options, callback) {
  const { blend, ...planOptions } = withDefaults(options, { ...PLAN_OPTIONS, blend: 'crop' });
  const plan = tiling(read(input).shape, planOptions);
  const assembler = plan.assembler({ blend });
  need(typeof callback === 'function', 'a callback');
  for (const { tensor, ...place } of plan.tiles(input)) {
    assembler.add(place.index, await callback(tensor, place));
  }
  return assembler.finish();
}
