/** A counting sort by group, then a sort of each group. */
export function byGroup(values, ids, count, buckets) {
  const starts = new Int32Array(count + 1);
  for (let i = 0; i < ids.length; i++) starts[ids[i] + 1]++;
  for (let group = 0; group < count; group++) starts[group + 1] += starts[group];
  const cursors = starts.slice();
  const grouped = new Float32Array(values.length);
  for (let i = 0; i < ids.length; i++) grouped[cursors[ids[i]]++] = values[i];

  const result = new Float64Array(count * (buckets - 1));
  for (let group = 0, at = 0; group < count; group++) {
    const sorted = grouped.subarray(starts[group], starts[group + 1]).sort();
    for (let k = 1; k < buckets; k++)
      result[at++] = sorted[Math.floor((k * sorted.length) / buckets)];
  }
  return result;
}

export function weighted(values, buckets, { weights }) {
  const order = new Uint32Array(values.length)
    .map((_, i) => i)
    .sort((a, b) => values[a] - values[b]);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const result = new Float64Array(buckets - 1);
  for (let i = 0, k = 1, running = 0; k < buckets; i++) {
    running += weights[order[i]];
    for (; k < buckets && running * buckets > k * total; k++) result[k - 1] = values[order[i]];
  }
  return result;
}

// These keep every value until the end, which a sketch may not.

export function sparseByPosition([{ indices, values, denseShape }], buckets) {
  const positions = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) positions[i] = indices.data[2 * i + 1];
  return byGroup(values, positions, denseShape[1], buckets);
}

export function raggedByPosition([{ values, rowSplits }], buckets) {
  const positions = new Int32Array(values.length);
  let width = 0;
  for (let row = 1; row < rowSplits.length; row++) {
    const start = rowSplits[row - 1];
    width = Math.max(width, rowSplits[row] - start);
    for (let i = start; i < rowSplits[row]; i++) positions[i] = i - start;
  }
  return byGroup(values, positions, width, buckets);
}

export function rowsByPosition(rows, buckets) {
  const [, width] = rows[0].shape;
  const values = new Float32Array(rows.length * width);
  const positions = new Int32Array(values.length);
  rows.forEach(({ data }, row) => {
    values.set(data, row * width);
    for (let i = 0; i < width; i++) positions[row * width + i] = i;
  });
  return byGroup(values, positions, width, buckets);
}
