// Other ways to find the boundaries of equal-sized buckets.
import { quickselect } from 'd3-array';

const boundariesBy = (buckets, boundary) =>
  Float64Array.from({ length: buckets - 1 }, (_, k) => boundary(k + 1));

const ranksOf = (length, buckets) =>
  boundariesBy(buckets, (k) => Math.floor((k * length) / buckets));

export function bySorting(values, buckets) {
  const sorted = values.slice().sort();
  return ranksOf(values.length, buckets).map((rank) => sorted[rank]);
}

/** Selects the middle rank, then each side: far quicker than one `d3.quantile` a boundary. */
export function byD3(values, buckets) {
  const copy = values.slice();
  const ranks = ranksOf(values.length, buckets);
  const select = (first, last, left, right) => {
    if (first > last) return;
    const middle = (first + last) >> 1;
    quickselect(copy, ranks[middle], left, right);
    select(first, middle - 1, left, ranks[middle] - 1);
    select(middle + 1, last, ranks[middle] + 1, right);
  };
  select(0, ranks.length - 1, 0, copy.length - 1);
  return ranks.map((rank) => copy[rank]);
}

export const byDDSketch = {
  async prepare(batches, buckets) {
    const { DDSketch } = (await import('@datadog/sketches-js')).default;
    return () => {
      const sketch = new DDSketch({ relativeAccuracy: 0.01 });
      for (const batch of batches) {
        for (let i = 0; i < batch.length; i++) sketch.accept(batch[i]);
      }
      return boundariesBy(buckets, (k) => sketch.getValueAtQuantile(k / buckets));
    };
  },
};

export const byTDigest = {
  async prepare(batches, buckets) {
    const { TDigest } = (await import('tdigest')).default;
    return () => {
      const digest = new TDigest(0.01);
      for (const batch of batches) {
        for (let i = 0; i < batch.length; i++) digest.push(batch[i]);
      }
      return boundariesBy(buckets, (k) => digest.percentile(k / buckets));
    };
  },
};
