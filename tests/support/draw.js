import { ARRAYS, DTYPES, INTEGERS, integerRange, isBig, lanesOf } from '../reference/dtypes.js';
import { bytesOf, fromValues } from '../reference/elements.js';
import { product, range } from '../reference/shapes.js';

const { floor, imul } = Math;

/** Uniform numbers in [0, 1): a counter sent through an integer hash. */
export function uniform(seed) {
  let counter = imul(seed, 0x2c9277b5);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

const SPECIAL_FLOATS = [NaN, Infinity, -Infinity, 0, -0, 1e-45, -1e-45, 5e-324, 1e-40, 65504];

/** Ways for values to be spread, each a function of a source of uniform numbers. */
export const SPREADS = {
  even: (next) => 200 * next() - 100,
  tied: (next) => floor(7 * next()) - 2,
  tenths: (next) => floor(30 * next()) / 10,
  skewed: (next) => (1 - next()) ** -3 - 1,
  wide: (next) => (next() < 0.5 ? -1 : 1) * 2 ** (160 * next() - 80),
  clustered: (next) => 1000 * floor(3 * next()) + next() / 1000,
  nearFloat32Limit: (next) => 2 ** 24 + floor(16 * next()) - 4,
  timestamps: (next) => 1.7e12 + floor(1000 * next()),
  special: (next) => SPECIAL_FLOATS[floor(20 * next())] ?? 4 * next() - 2,
};

function nearestInteger(dtype) {
  const [min, max] = integerRange(dtype);
  const toBigInt = BigInt;
  return (value, next) => {
    if (!(value > min && value < max)) return value > 0 ? max : min;
    // The nudge gives 64-bit integers that no float64 holds.
    return isBig(dtype) && value > 2 ** 53
      ? toBigInt(value) + toBigInt(floor(3 * next()))
      : floor(value);
  };
}

/** Builds test inputs from `int(min, max)`, which is fast-check or a plain generator. */
export class Draw {
  constructor(int) {
    this.int = int;
  }

  static seeded(seed) {
    const next = uniform(seed);
    return new Draw((min, max) => min + floor(next() * (max - min + 1)));
  }

  /** Bulk data comes from one drawn seed, which keeps shrinking quick. */
  stream() {
    return uniform(this.int(0, 2 ** 30));
  }

  pick(choices) {
    return choices[this.int(0, choices.length - 1)];
  }

  oneIn(odds) {
    return this.int(1, odds) === odds;
  }

  /** Some of the entries of `options`. */
  some(options) {
    return Object.fromEntries(Object.entries(options).filter(() => this.oneIn(2)));
  }

  list(min, max, item) {
    return range(this.int(min, max)).map(item);
  }

  shuffle(items) {
    const next = this.stream();
    const keys = items.map(() => next());
    return range(items.length)
      .sort((a, b) => keys[a] - keys[b])
      .map((i) => items[i]);
  }

  /** Small, sometimes empty, and sometimes with one dimension that spans a few vectors. */
  shape(minRank = 0, maxRank = 3) {
    const shape = this.list(minRank, maxRank, () => (this.oneIn(12) ? 0 : this.int(1, 4)));
    if (shape.length > 0 && this.oneIn(3)) shape[this.int(0, shape.length - 1)] = this.int(5, 40);
    return shape;
  }

  /** Either name of an axis. */
  axisName(axis, rank) {
    return this.oneIn(2) ? axis - rank : axis;
  }

  /** The same values in the middle of a larger buffer, off any vector boundary. */
  unaligned(tensor) {
    if (tensor.dtype === 'string') return tensor;
    const { length } = tensor.data;
    const offset = this.int(0, 3);
    const padded = new ARRAYS[tensor.dtype](length + 4);
    bytesOf(padded).fill(0xa5);
    const data = padded.subarray(offset, offset + length);
    bytesOf(data).set(bytesOf(tensor.data));
    return { ...tensor, data };
  }

  /** Random bits, NaN payloads among them. */
  noise(shape, dtype = this.pick(DTYPES)) {
    const next = this.stream();
    const data = new ARRAYS[dtype](product(shape) * lanesOf(dtype));
    if (dtype === 'string') return { dtype, shape, data: Array.from(data, () => `${next()}é`) };
    const bytes = bytesOf(data);
    const span = dtype === 'bool' ? 2 : 256;
    for (let i = 0; i < bytes.length; i++) bytes[i] = span * next();
    return this.unaligned({ dtype, shape, data });
  }

  spread() {
    return this.pick(Object.values(SPREADS));
  }

  numbers(shape, dtype, spread = this.spread()) {
    const next = this.stream();
    const fit = INTEGERS.includes(dtype) ? nearestInteger(dtype) : (value) => value;
    const values = range(product(shape)).map(() => fit(spread(next), next));
    return this.unaligned(fromValues(dtype, shape, values));
  }

  /** Whole numbers in any dtype that holds them. */
  wholeNumbers(shape, values) {
    const top = values.reduce((a, b) => (a > b ? a : b), 0);
    const fitting = INTEGERS.filter((dtype) => top <= integerRange(dtype)[1]);
    const dtype = this.pick(['int32', 'float64', 'float32', ...fitting]);
    return this.unaligned(fromValues(dtype, shape, values));
  }

  /** Numbers below `count`: random, sorted, in runs, or nearly all the same. */
  idValues(length, count, pattern = this.pick(['random', 'sorted', 'runs', 'dominant'])) {
    const next = this.stream();
    const idAt = {
      random: () => floor(next() * count),
      sorted: (i) => floor((i * count) / length),
      runs: (i) => floor(i / 19) % count,
      dominant: () => (next() < 0.95 ? count - 1 : floor(next() * count)),
    };
    return range(length).map(idAt[pattern]);
  }

  ids(shape, count, pattern) {
    const values = this.idValues(product(shape), count, pattern);
    if (count <= 2 && this.oneIn(4)) return fromValues('bool', shape, values);
    return this.wholeNumbers(shape, values);
  }

  /** `count` sizes, zeros among them, that add up to `total`. */
  sizes(total, count) {
    const cuts = range(count - 1).map(() => this.int(0, total));
    const ends = [...cuts.sort((a, b) => a - b), total];
    return ends.map((end, i) => end - (ends[i - 1] ?? 0));
  }

  /** A list that never falls, from the same spread as the values, so that some are hit. */
  boundaries(count, spread) {
    const next = this.stream();
    const cuts = range(count).map(() => spread(next));
    return new Float64Array(cuts.map((cut) => (cut === cut ? cut : 0))).sort();
  }

  /** `leaves(shape)` makes the stored values. */
  sparse(denseShape, leaves, entries = this.int(0, 40)) {
    const next = this.stream();
    const [count, rank] = [product(denseShape) === 0 ? 0 : entries, denseShape.length];
    const indices = range(count * rank).map((i) => floor(next() * denseShape[i % rank]));
    return {
      indices: this.wholeNumbers([count, rank], indices),
      values: leaves([count]),
      denseShape,
    };
  }

  ragged(values, rows = this.int(1, 6)) {
    const length = values.rowSplits ? values.rowSplits.shape[0] - 1 : values.shape[0];
    const splits = [0];
    for (const size of this.sizes(length, rows)) splits.push(splits.at(-1) + size);
    return { values, rowSplits: this.wholeNumbers([rows + 1], splits) };
  }

  /** Dense, sparse or ragged, with any number of levels. */
  batch(leaves) {
    return this.pick([
      () => leaves(this.shape()),
      () => this.sparse(this.shape(1), leaves),
      () => this.ragged(leaves(this.shape(1, 2))),
      () => this.ragged(this.ragged(leaves(this.shape(1, 2)))),
    ])();
  }
}
