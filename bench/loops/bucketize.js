import { bisectRight } from 'd3-array';

export function binarySearch(boundaries, value) {
  let low = 0;
  let high = boundaries.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (value < boundaries[middle]) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Turns each comparison into a mask, so that random values cause no mispredicted branches. */
export function branchFreeSearch(boundaries, value) {
  let low = 0;
  for (let length = boundaries.length; length > 1;) {
    const half = length >>> 1;
    low += half & (+(value < boundaries[low + half - 1]) - 1);
    length -= half;
  }
  return low + 1 - +(value < boundaries[low]);
}

// The three loops are written out: a shared one would call three searches from one place, which
// the compiler would then no longer inline.

export function withBinarySearch(values, boundaries, { out } = {}) {
  const ids = out ?? new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) ids[i] = binarySearch(boundaries, values[i]);
  return ids;
}

export function withBranchFreeSearch(values, boundaries, { out } = {}) {
  const ids = out ?? new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) ids[i] = branchFreeSearch(boundaries, values[i]);
  return ids;
}

export function withD3(values, boundaries, { out } = {}) {
  const ids = out ?? new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) ids[i] = bisectRight(boundaries, values[i]);
  return ids;
}

/** For 8- and 16-bit integers: looks up each value in a table of all the answers. */
export function withTable(values, boundaries, { out } = {}) {
  const table = new Int32Array(2 ** (8 * values.BYTES_PER_ELEMENT));
  const lowest = values instanceof Int16Array ? -32768 : 0;
  for (let i = 0, id = 0; i < table.length; i++) {
    while (id < boundaries.length && boundaries[id] <= lowest + i) id++;
    table[i] = id;
  }
  const ids = out ?? new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) ids[i] = table[values[i] - lowest];
  return ids;
}

export function withBucketOf({ bucketOf }, values, { out } = {}) {
  const ids = out ?? new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) ids[i] = bucketOf(values[i]);
  return ids;
}

export function byGroup(values, { data, shape: [, count] }, groups, { out } = {}) {
  const ids = out ?? new Int32Array(values.length);
  const boundaries = Float32Array.from(data);
  for (let i = 0; i < values.length; i++) {
    const start = groups[i] * count;
    let low = start;
    for (let left = count; left > 0; left >>= 1) {
      const step = (left + 1) >> 1;
      low += step & -+(boundaries[low + step - 1] <= values[i]);
    }
    ids[i] = low - start;
  }
  return ids;
}

export function inRange(values, low, high, { out } = {}) {
  const mask = out ?? new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) mask[i] = (values[i] >= low) & (values[i] < high);
  return mask;
}
