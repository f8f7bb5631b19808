import { bucketRule } from './buckets.js';
import { MAX_ITEMS, MAX_PARTS, need, oneOf, withDefaults } from './checks.js';
import { NUMERIC } from './dtypes.js';
import { fromValues, valuesOf } from './elements.js';
import { readBatch, readScalar } from './inputs.js';
import { checkShape, product, range, sameShape, toIndex } from './shapes.js';

const { abs, floor, max } = Math;
const { isFinite, isNaN } = Number;

/** The instance shape of a batch, and the position in it of each stored value. */
function locate(batch) {
  need(batch.shape.length > 0, 'a batch dimension');
  const count = product(batch.leaves.shape);
  const shape = batch.shape.slice(1);
  if (batch.kind === 'dense') {
    const width = product(shape);
    return { shape, positions: range(count).map((i) => i % width) };
  }
  if (batch.kind === 'sparse') {
    const rank = batch.shape.length;
    const indexOf = (i) => batch.indices.slice(i * rank + 1, (i + 1) * rank);
    return { shape, positions: range(count).map((i) => toIndex(indexOf(i), shape)) };
  }
  need(batch.inner.kind === 'dense', 'one level of rows');
  const itemShape = batch.leaves.shape.slice(1);
  const lengths = batch.splits.slice(1).map((end, row) => end - batch.splits[row]);
  return {
    shape: [lengths.reduce((a, b) => max(a, b), 0), ...itemShape],
    positions: lengths.flatMap((length) => range(length * product(itemShape))),
  };
}

/** Keeps every value it is given, and does all the work at the end. */
class Collector {
  batches = [];

  constructor(reduceInstanceDims, itemsOf, finish) {
    this.isWhole = oneOf(reduceInstanceDims, true, false);
    this.itemsOf = itemsOf;
    this.finish = finish;
  }

  update(input) {
    const batch = readBatch(input);
    const items = this.itemsOf(batch);
    const place = this.isWhole ? { shape: [] } : locate(batch);
    need(product(place.shape) <= MAX_ITEMS, 'positions within the limit');
    const isRagged = !this.isWhole && batch.kind === 'ragged';
    return this.merge({ batches: [{ ...place, items, isRagged }] });
  }

  merge(other) {
    const batches = [...this.batches, ...other.batches];
    const fixedPart = ({ shape, isRagged }) => shape.slice(isRagged ? 1 : 0);
    for (const batch of batches) {
      need(batch.isRagged === batches[0].isRagged, 'only ragged batches, or none');
      need(sameShape(fixedPart(batch), fixedPart(batches[0])), 'one instance shape');
    }
    this.batches = batches;
    return this;
  }

  result() {
    const shapes = this.batches.map(({ shape }) => shape);
    const shape = shapes.reduce((a, b) => (a[0] >= b[0] ? a : b), []);
    const columns = range(product(shape)).map(() => []);
    for (const { items, positions } of this.batches) {
      items.forEach((item, i) => columns[positions?.[i] ?? 0].push(item));
    }
    const scalars = (values, dtype = 'float64') =>
      this.isWhole ? values[0] : fromValues(dtype, shape, values);
    const lists = (rows, length) =>
      fromValues('float64', checkShape([...shape, length]), rows.flat());
    return this.finish(columns, { scalars, lists });
  }
}

function numbersOf({ leaves }) {
  oneOf(leaves.dtype, ...NUMERIC);
  return valuesOf(leaves).map(Number);
}

const sortedWithoutNaN = (column) => new Float64Array(column.filter((x) => !isNaN(x))).sort();

/** Adds with the rounding errors carried along, which is as good as twice the precision. */
function accurateSum(values) {
  let [total, lost] = [0, 0];
  for (const value of values) {
    const next = total + value;
    lost += abs(total) >= abs(value) ? total - next + value : value - next + total;
    total = next;
  }
  return isFinite(total) ? total + lost : total;
}

function summarize(column) {
  const values = sortedWithoutNaN(column);
  const count = values.length;
  const sum = accurateSum(values);
  const mean = sum / count;
  const meanError = accurateSum(values.map((x) => x - mean)) / count;
  const variance = accurateSum(values.map((x) => (x - mean - meanError) ** 2)) / count;
  const [min, max] = [values[0] ?? NaN, values.at(-1) ?? NaN];
  return { count, missing: column.length - count, min, max, sum, mean, variance };
}

export function sizeAnalyzer(options) {
  const { reduceInstanceDims } = withDefaults(options, { reduceInstanceDims: true });
  const itemsOf = ({ leaves }) => range(product(leaves.shape));
  return new Collector(reduceInstanceDims, itemsOf, (columns, { scalars }) => {
    const lengths = columns.map((column) => column.length);
    return scalars(lengths, 'int64');
  });
}

export function summaryAnalyzer(options) {
  const { reduceInstanceDims } = withDefaults(options, { reduceInstanceDims: true });
  return new Collector(reduceInstanceDims, numbersOf, (columns, { scalars }) => {
    const summaries = columns.map(summarize);
    const entryOf = (key) => [key, scalars(summaries.map((each) => each[key]))];
    return Object.fromEntries(Object.keys(summarize([])).map(entryOf));
  });
}

/** Exact whatever `epsilon` is. */
export function quantilesAnalyzer(numBuckets, options) {
  const known = { reduceInstanceDims: true, epsilon: 0.01 };
  const { reduceInstanceDims, epsilon } = withDefaults(options, known);
  need(typeof epsilon === 'number' && epsilon >= 1e-5 && epsilon <= 0.5, 'epsilon in range');
  const buckets = readScalar(numBuckets, 2, MAX_PARTS);
  const cutsOf = (sorted) =>
    range(buckets - 1).map((k) => sorted[floor(((k + 1) * sorted.length) / buckets)] ?? NaN);
  return new Collector(reduceInstanceDims, numbersOf, (columns, { lists }) =>
    lists(columns.map(sortedWithoutNaN).map(cutsOf), buckets - 1),
  );
}

export function histogramAnalyzer(boundaries, options) {
  const known = { reduceInstanceDims: true, closed: 'left', compat: undefined };
  const { reduceInstanceDims, closed, compat } = withDefaults(options, known);
  const { length, bucketsOf } = bucketRule(boundaries, closed, compat);
  function countsOf(column) {
    const counts = range(length + 1).fill(0);
    for (const bucket of column) if (bucket >= 0) counts[bucket]++;
    return counts;
  }
  return new Collector(reduceInstanceDims, bucketsOf, (columns, { scalars, lists }) => ({
    counts: lists(columns.map(countsOf), length + 1),
    missing: scalars(columns.map((column) => column.filter((bucket) => bucket < 0).length)),
  }));
}

export const size = (x, options) => sizeAnalyzer(options).update(x).result();
export const summary = (x, options) => summaryAnalyzer(options).update(x).result();
export const histogram = (x, cuts, options) => histogramAnalyzer(cuts, options).update(x).result();

export function quantiles(x, numBuckets, options) {
  const known = withDefaults(options, { reduceInstanceDims: true });
  return quantilesAnalyzer(numBuckets, known).update(x).result();
}
