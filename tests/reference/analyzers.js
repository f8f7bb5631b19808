import { bucketRule } from './buckets.js';
import { oneOf, withDefaults } from './checks.js';
import { Collector, LAYOUT, once } from './collector.js';
import { NUMERIC } from './dtypes.js';
import { valuesOf } from './elements.js';
import { product, range } from './shapes.js';

const { abs } = Math;
const { isFinite, isNaN } = Number;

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

function summarize(column, allWeights) {
  const present = column.filter((x) => !isNaN(x));
  const weights = allWeights.filter((_, i) => !isNaN(column[i]));
  const missing = accurateSum(allWeights.filter((_, i) => isNaN(column[i])));
  const sorted = Float64Array.from(present).sort();
  const [min, max] = [sorted[0] ?? NaN, sorted.at(-1) ?? NaN];

  // Huge values are scaled by a power of two, so that only a result itself can overflow.
  const scale = min < -1e120 || max > 1e120 ? 2 ** 600 : 1;
  const total = (term) => accurateSum(present.map((x, i) => weights[i] * term(x / scale)));
  const count = total(() => 1);
  const sum = total((x) => x);
  const mean = sum / count;
  const meanError = total((x) => x - mean) / count;
  const variance = (total((x) => (x - mean - meanError) ** 2) / count) * scale * scale;
  return { count, missing, min, max, sum: sum * scale, mean: mean * scale, variance };
}

export function sizeAnalyzer(options) {
  const itemsOf = ({ leaves }) => range(product(leaves.shape));
  function finish(columns, { scalars }) {
    const lengths = columns.map((column) => column.length);
    return scalars(lengths, 'int64');
  }
  return new Collector(withDefaults(options, LAYOUT), itemsOf, finish, []);
}

export function summaryAnalyzer(options) {
  function itemsOf({ leaves }) {
    oneOf(leaves.dtype, ...NUMERIC, 'bool');
    return valuesOf(leaves).map((x) => Number(leaves.dtype === 'bool' ? Boolean(x) : x));
  }
  return new Collector(withDefaults(options, LAYOUT), itemsOf, (columns, { scalars, weights }) => {
    const summaries = columns.map((column, cell) => summarize(column, weights[cell]));
    const entryOf = (key) => [key, scalars(summaries.map((each) => each[key]))];
    return Object.fromEntries(Object.keys(summarize([], [])).map(entryOf));
  });
}

export function histogramAnalyzer(boundaries, options) {
  const known = { ...LAYOUT, closed: 'left', compat: undefined };
  const { closed, compat, ...layout } = withDefaults(options, known);
  const { length, bucketsOf } = bucketRule(boundaries, closed, compat);
  return new Collector(layout, bucketsOf, (columns, { scalars, lists, weights }) => {
    const tallies = columns.map((column, cell) => {
      const tally = { counts: range(length + 1).fill(0), missing: 0 };
      column.forEach((bucket, i) => {
        if (bucket >= 0) tally.counts[bucket] += weights[cell][i];
        else tally.missing += weights[cell][i];
      });
      return tally;
    });
    const [counts, missing] = ['counts', 'missing'].map((key) => tallies.map((each) => each[key]));
    return { counts: lists(counts, length + 1), missing: scalars(missing) };
  });
}

export const size = (x, options) => once(sizeAnalyzer, x, options, []);
export const summary = (x, options) => once(summaryAnalyzer, x, options);
export const histogram = (x, cuts, options) =>
  once((rest) => histogramAnalyzer(cuts, rest), x, options);
