import { binarySearch, branchFreeSearch } from './bucketize.js';

/** Checks both indices of each entry, as we do. */
export function sparseSize({ indices, denseShape: [rows, columns] }) {
  // Reading 64-bit indices as two words avoids a BigInt for each.
  const words = new Uint32Array(indices.data.buffer);
  const counts = new Int32Array(columns);
  if (indices.data.BYTES_PER_ELEMENT === 4) {
    for (let i = 0; i < words.length; i += 2) {
      if (words[i] >= rows || words[i + 1] >= columns) throw new RangeError(`entry ${i / 2}`);
      counts[words[i + 1]]++;
    }
  } else {
    for (let i = 0; i < words.length; i += 4) {
      const isWide = (words[i + 1] | words[i + 3]) !== 0;
      if (isWide || words[i] >= rows || words[i + 2] >= columns)
        throw new RangeError(`entry ${i / 4}`);
      counts[words[i + 2]]++;
    }
  }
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

/** Welford's method for many cells, each with a record: count, missing, min, max, mean, squares. */
class WelfordTable {
  constructor(cells) {
    this.records = new Float64Array(6 * cells);
    for (let at = 0; at < this.records.length; at += 6) {
      this.records[at + 2] = Infinity;
      this.records[at + 3] = -Infinity;
    }
  }

  /** Value i goes to the cell `ids[offset + i * step]`. */
  add(values, ids, offset = 0, step = 1) {
    const { records } = this;
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      const at = 6 * ids[offset + i * step];
      if (Number.isNaN(value)) {
        records[at + 1]++;
        continue;
      }
      if (value < records[at + 2]) records[at + 2] = value;
      if (value > records[at + 3]) records[at + 3] = value;
      const delta = value - records[at + 4];
      const mean = (records[at + 4] += delta / ++records[at]);
      records[at + 5] += delta * (value - mean);
    }
    return this;
  }

  result() {
    const { records } = this;
    const column = () => new Float64Array(records.length / 6);
    const [count, missing, min, max, sum, mean, variance] = Array.from({ length: 7 }, column);
    for (let cell = 0, at = 0; at < records.length; cell++, at += 6) {
      const isEmpty = (count[cell] = records[at]) === 0;
      missing[cell] = records[at + 1];
      min[cell] = isEmpty ? NaN : records[at + 2];
      max[cell] = isEmpty ? NaN : records[at + 3];
      sum[cell] = records[at + 4] * records[at];
      mean[cell] = isEmpty ? NaN : records[at + 4];
      variance[cell] = records[at + 5] / records[at];
    }
    return { count, missing, min, max, sum, mean, variance };
  }
}

export const groupSummary = (values, ids, count) =>
  new WelfordTable(count).add(values, ids).result();

export const sparseSummary = ({ indices, values, denseShape }) =>
  new WelfordTable(denseShape[1]).add(values, indices.data, 1, 2).result();

export function rowByRowSummary(rows) {
  const positions = rows[0].data.map((_, i) => i);
  const [table, ids] = [new WelfordTable(positions.length), Int32Array.from(positions)];
  for (const row of rows) table.add(row.data, ids);
  return table.result();
}

export function raggedSummary({ values, rowSplits }) {
  const positions = Int32Array.from({ length: rowSplits[1] }, (_, i) => i);
  const table = new WelfordTable(positions.length);
  for (let row = 1; row < rowSplits.length; row++) {
    table.add(values.subarray(rowSplits[row - 1], rowSplits[row]), positions);
  }
  return table.result();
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

/** Filters and counts in one pass, with no mask. */
export function brush([first, second, third], [low, high], boundaries) {
  const counts = [0, 1, 2].map(() => new Int32Array(boundaries.length + 1));
  const [firstCounts, secondCounts, thirdCounts] = counts;
  for (let i = 0; i < first.length; i++) {
    if (first[i] >= low && first[i] < high && second[i] >= low && second[i] < high) {
      firstCounts[branchFreeSearch(boundaries, first[i])]++;
      secondCounts[branchFreeSearch(boundaries, second[i])]++;
      thirdCounts[branchFreeSearch(boundaries, third[i])]++;
    }
  }
  return counts;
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
