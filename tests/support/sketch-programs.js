// Uses of a sketch that halve its levels in every way that a batch can reach them.
const PER_POSITION = { reduceInstanceDims: false };

/** Scrambled values with ties, both zeros and, if `gap` is given, NaN that often. */
function values(Type, length, gap = Infinity) {
  return new Type(length).map((_, i) => {
    if (i % gap === gap - 1) return NaN;
    return i % 101 === 0 ? -0 : ((Math.imul(i, 0x9e3779b1) >>> 12) - 2 ** 19) / 7;
  });
}

function inBatches(analyzer, data, width, rowCounts) {
  for (let start = 0, i = 0; start < data.length; i++) {
    const batch = data.subarray(start, start + width * rowCounts[i % rowCounts.length]);
    analyzer.update({ data: batch, shape: [batch.length / width, width] });
    start += batch.length;
  }
  return analyzer;
}

function sparse(data, width, positionOf) {
  const indices = new Int32Array(2 * data.length).map((_, i) => (i % 2) * positionOf(i >> 1));
  return {
    indices: { data: indices, shape: [data.length, 2] },
    values: data,
    denseShape: [1, width],
  };
}

export const SKETCH_PROGRAMS = {
  'one long batch': (create) => create(10).update(values(Float32Array, 300_001, 1000)),
  'batches of many sizes': (create) =>
    inBatches(create(10), values(Float64Array, 200_000, 77), 1, [256, 1, 2047, 2050, 17_000, 300]),
  'integers at a large epsilon': (create) =>
    inBatches(create(10, { epsilon: 0.3 }), values(Int16Array, 90_000), 1, [999]),
  'levels longer than a block': (create) =>
    inBatches(create(10, { epsilon: 2e-4 }), values(Float32Array, 400_000), 1, [30_001]),
  'few columns': (create) =>
    inBatches(create(10, PER_POSITION), values(Float32Array, 3 * 70_000, 50), 3, [30_000, 1, 100]),
  'many columns': (create) =>
    inBatches(create(10, PER_POSITION), values(Float32Array, 300 * 2300, 31), 300, [700, 1, 90]),
  'a dominant sparse position': (create) =>
    create(10, PER_POSITION).update(
      sparse(values(Float32Array, 200_000, 13), 100_000, (i) => (i % 4 ? 5 : (i * 31) % 900)),
    ),
  'ragged rows': (create) => {
    const rowSplits = new Int32Array(40_001).map((_, row) => 3 * row - (row % 3));
    const batch = { values: values(Float64Array, rowSplits.at(-1), 19), rowSplits };
    return create(10, PER_POSITION).update(batch).update(batch);
  },
  'merges, with itself too': (create) => {
    const shards = [1500, 70_000, 900, 5000].map((n) => create(10).update(values(Float64Array, n)));
    const merged = shards.reduce((a, b) => a.merge(b));
    return merged.merge(merged);
  },
};
