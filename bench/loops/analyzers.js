import { binarySearch, branchFreeSearch } from './bucketize.js';

export function sparseSize({ indices, denseShape }) {
  // Reading the low words of 64-bit indices avoids a BigInt for each.
  const words = new Int32Array(indices.data.buffer);
  const step = indices.data.BYTES_PER_ELEMENT / 2;
  const counts = new Int32Array(denseShape[1]);
  for (let i = step / 2; i < words.length; i += step) counts[words[i]]++;
  return BigInt64Array.from(counts, BigInt);
}

/** The textbook way to a variance that stays accurate far from zero. It divides at each step. */
export function welfordSummary(values) {
  let count = 0;
  let min = Infinity;
  let max = -Infinity;
  let mean = 0;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Number.isNaN(value)) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    const delta = value - mean;
    mean += delta / ++count;
    squares += delta * (value - mean);
  }
  const missing = values.length - count;
  return { count, missing, min, max, sum: mean * count, mean, variance: squares / count };
}

/** Quicker, and accurate as long as the first value is typical of the rest. */
export function shiftedSummary(values) {
  const shift = values.find(Number.isFinite) ?? 0;
  let missing = 0;
  let min = Infinity;
  let max = -Infinity;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Number.isNaN(value)) {
      missing++;
      continue;
    }
    if (value < min) min = value;
    if (value > max) max = value;
    const delta = value - shift;
    sum += delta;
    squares += delta * delta;
  }
  const count = values.length - missing;
  const mean = shift + sum / count;
  const variance = squares / count - (sum / count) ** 2;
  return { count, missing, min, max, sum: mean * count, mean, variance };
}

// Two loops, so that each inlines its search.

export function binarySearchHistogram(values, boundaries) {
  const counts = new Int32Array(boundaries.length + 1);
  let missing = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) missing++;
    else counts[binarySearch(boundaries, values[i])]++;
  }
  return { counts, missing };
}

export function branchFreeHistogram(values, boundaries) {
  const counts = new Int32Array(boundaries.length + 1);
  let missing = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) missing++;
    else counts[branchFreeSearch(boundaries, values[i])]++;
  }
  return { counts, missing };
}

/** Runs `analyze` on each column of a matrix, and lays the results out as ours are. */
export const byColumn =
  (analyze) =>
  ({ data, shape: [rows, columns] }, ...rest) => {
    const results = [];
    const values = new Float32Array(rows);
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < rows; row++) values[row] = data[row * columns + column];
      results.push(analyze(values, ...rest));
    }
    const join = (items) =>
      Float64Array.from(items.flatMap((item) => (item.length ? [...item] : item)));
    if (ArrayBuffer.isView(results[0])) return join(results);
    const keys = Object.keys(results[0]);
    return Object.fromEntries(keys.map((key) => [key, join(results.map((result) => result[key]))]));
  };
