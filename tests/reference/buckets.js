import { MAX_PARTS, need, oneOf, withDefaults } from './checks.js';
import { ARRAYS, FLOATS, INTEGERS, NUMERIC, integerRange, toFloat32 } from './dtypes.js';
import { copyOf, deliver, fromValues, valuesOf } from './elements.js';
import { read, readBatch } from './inputs.js';
import { product, range, sameShape } from './shapes.js';

/** Unlike any other argument, nested boundaries may mix numbers and bigints. */
function readMixed(input, depth = 0) {
  if (typeof input === 'bigint') return { shape: [], values: [input] };
  if (!Array.isArray(input) || input.length === 0) {
    const source = read(input);
    oneOf(source.dtype, ...NUMERIC);
    return { shape: source.shape, values: valuesOf(source) };
  }
  need(depth < 32, 'rank within the limit');
  const rows = [];
  for (const row of input) rows.push(readMixed(row, depth + 1));
  rows.forEach((row) => need(sameShape(row.shape, rows[0].shape), 'even rows'));
  return { shape: [rows.length, ...rows[0].shape], values: rows.flatMap((row) => row.values) };
}

/** How many entries of a sorted list pass a test that, once failed, keeps failing. */
function countWhile(list, passes) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** JavaScript compares a number with a bigint exactly, so only the roundings need care. */
export function bucketRule(boundaries, closed, compat) {
  oneOf(closed, 'left', 'right');
  oneOf(compat, undefined, 'tensorflow');
  const { shape, values } = readMixed(boundaries);
  const length = shape.at(-1);
  need(length <= MAX_PARTS, 'a list within the limit');
  const positions = shape.slice(0, -1);
  const lists = range(product(positions)).map((p) => values.slice(p * length, (p + 1) * length));
  const rounded = lists.map((list) => list.map(toFloat32));
  for (const list of compat ? rounded : lists) {
    list.forEach((cut, i) => need(cut >= list[i === 0 ? 0 : i - 1], 'boundaries in order'));
  }
  return {
    length,
    /** The bucket of each stored value, or -1 for NaN. */
    bucketsOf({ kind, leaves }) {
      const { dtype } = leaves;
      oneOf(dtype, ...NUMERIC);
      if (positions.length > 0) {
        need(kind === 'dense' && sameShape(leaves.shape.slice(1), positions), 'a list a position');
      }
      const cuts = compat || (FLOATS.includes(dtype) && dtype !== 'float64') ? rounded : lists;
      const roundsInput = compat && INTEGERS.includes(dtype);
      return valuesOf(leaves).map((stored, i) => {
        const value = roundsInput ? toFloat32(stored) : stored;
        if (value !== value) return -1;
        const isBelow = closed === 'left' ? (cut) => cut <= value : (cut) => cut < value;
        return countWhile(cuts[i % cuts.length], isBelow);
      });
    },
  };
}

function withLeaves(input, leaves) {
  if (input?.rowSplits !== undefined) {
    return { values: withLeaves(input.values, leaves), rowSplits: copyOf(read(input.rowSplits)) };
  }
  if (input?.indices === undefined) return leaves;
  const [indices, denseShape] = [input.indices, input.denseShape].map((part) => copyOf(read(part)));
  return { indices, values: leaves, denseShape };
}

export function bucketize(input, boundaries, options) {
  const known = {
    closed: 'left',
    nan: 'last',
    compat: undefined,
    dtype: undefined,
    out: undefined,
  };
  const { closed, nan, compat, dtype, out } = withDefaults(options, known);
  const rule = bucketRule(boundaries, closed, compat);
  const nanBucket = rule.length + (oneOf(nan, 'last', 'separate') === 'last' ? 0 : 1);
  const outName = out?.[Symbol.toStringTag]?.replace('Clamped', '');
  const outDtype = INTEGERS.find((each) => ARRAYS[each].name === outName);
  const resultDtype = oneOf(dtype ?? outDtype ?? 'int32', 'int32', 'uint16', 'uint8');
  const batch = readBatch(input);
  const highest = FLOATS.includes(batch.leaves.dtype) ? nanBucket : rule.length;
  need(highest <= integerRange(resultDtype)[1], 'a dtype that holds every bucket');
  const buckets = rule.bucketsOf(batch).map((bucket) => (bucket < 0 ? nanBucket : bucket));
  return withLeaves(input, deliver(fromValues(resultDtype, batch.leaves.shape, buckets), out));
}
