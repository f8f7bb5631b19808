import { bucketize } from 'tensorcut';

export function prepare(length: number, parts: number) {
  const values = new Float32Array(length).map(Math.random);
  const boundaries = Float32Array.from({ length: parts - 1 }, Math.random).sort();
  return { values, boundaries };
}

type Input = ReturnType<typeof prepare>;

export const allocate = ({ values }: Input) => new Int32Array(values.length);

export function library({ values, boundaries }: Input, out?: Int32Array<ArrayBuffer>) {
  return [bucketize(values, boundaries, { out }).data];
}

export function loop(input: Input, out = allocate(input)) {
  const { values, boundaries } = input;
  for (let i = 0; i < values.length; i++) {
    let low = 0;
    let high = boundaries.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (values[i] < boundaries[middle]) high = middle;
      else low = middle + 1;
    }
    out[i] = low;
  }
  return [out];
}
