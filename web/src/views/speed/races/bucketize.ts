import { bucketize } from 'tensorcut';

export function prepare(length: number, parts: number) {
  const values = new Float32Array(length).map(Math.random);
  const boundaries = Float32Array.from({ length: parts - 1 }, Math.random).sort();
  return { values, boundaries };
}

type Input = ReturnType<typeof prepare>;

export function library({ values, boundaries }: Input) {
  return [bucketize(values, boundaries).data];
}

export function loop({ values, boundaries }: Input) {
  const buckets = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    let low = 0;
    let high = boundaries.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (values[i] < boundaries[middle]) high = middle;
      else low = middle + 1;
    }
    buckets[i] = low;
  }
  return [buckets];
}
