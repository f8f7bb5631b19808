// Counting sorts of float32 rows. They check no id and put all parts in one buffer, where
// dynamicPartition checks every id and gives each part a buffer of its own.

/** Where each part starts, in rows, followed by the total. */
function findStarts(ids, parts) {
  const starts = new Int32Array(parts + 1);
  for (let i = 0; i < ids.length; i++) starts[ids[i] + 1]++;
  for (let part = 0; part < parts; part++) starts[part + 1] += starts[part];
  return starts;
}

function viewsOf(sorted, starts, width) {
  const views = [];
  for (let part = 1; part < starts.length; part++) {
    views.push(sorted.subarray(starts[part - 1] * width, starts[part] * width));
  }
  return views;
}

export function pack(data, ids, parts, { out } = {}) {
  const rowSplits = findStarts(ids, parts);
  const cursors = rowSplits.slice();
  const values = out ?? new Float32Array(data.length);
  for (let i = 0; i < ids.length; i++) values[cursors[ids[i]]++] = data[i];
  return { values, rowSplits };
}

export function partition(data, ids, parts, { out } = {}) {
  const { values, rowSplits } = pack(data, ids, parts, { out });
  return viewsOf(values, rowSplits, 1);
}

/** With very many parts, their buffers are most of the cost, so this loop makes them too. */
export function partitionToOwnBuffers(data, ids, parts) {
  return partition(data, ids, parts).map((view) => view.slice());
}

export function partitionRowsOf3({ data }, ids, parts, { out } = {}) {
  const starts = findStarts(ids, parts);
  const cursors = starts.slice();
  const sorted = out ?? new Float32Array(data.length);
  for (let i = 0, from = 0; i < ids.length; i++, from += 3) {
    const to = 3 * cursors[ids[i]]++;
    sorted[to] = data[from];
    sorted[to + 1] = data[from + 1];
    sorted[to + 2] = data[from + 2];
  }
  return viewsOf(sorted, starts, 3);
}

export function partitionWideRows({ data, shape: [, width] }, ids, parts, { out } = {}) {
  const starts = findStarts(ids, parts);
  const cursors = starts.slice();
  const sorted = out ?? new Float32Array(data.length);
  for (let i = 0; i < ids.length; i++) {
    sorted.set(data.subarray(i * width, (i + 1) * width), width * cursors[ids[i]]++);
  }
  return viewsOf(sorted, starts, width);
}

/** Puts parts back in their first order, given the ids that cut them. */
export function unpartition(parts, ids, { out } = {}) {
  const cursors = new Int32Array(parts.length);
  const result = out ?? new Float32Array(ids.length);
  for (let i = 0; i < ids.length; i++) result[i] = parts[ids[i]][cursors[ids[i]]++];
  return result;
}

function largest(indices) {
  let max = -1;
  for (let i = 0; i < indices.length; i++) if (indices[i] > max) max = indices[i];
  return max;
}

function scatter(result, indices, values) {
  for (let i = 0; i < indices.length; i++) result[indices[i]] = values[i];
}

export function stitch(indices, data, { out } = {}) {
  // No loop knows ahead that the indices leave no gap.
  const result = out?.fill(0) ?? new Float32Array(Math.max(...indices.map(largest)) + 1);
  indices.forEach((piece, i) => scatter(result, piece, data[i]));
  return result;
}
