import { dynamicPartition } from 'tensorcut';

export function prepare(length: number, parts: number) {
  const values = new Float32Array(length).map(Math.random);
  const ids = new Int32Array(length).map(() => Math.random() * parts);
  return { values, ids, parts };
}

type Input = ReturnType<typeof prepare>;

export function library({ values, ids, parts }: Input) {
  return dynamicPartition(values, ids, parts).map((part) => part.data);
}

export function loop({ values, ids, parts }: Input) {
  const counts = new Int32Array(parts);
  for (let i = 0; i < ids.length; i++) counts[ids[i]]++;
  const results = Array.from(counts, (count) => new Float32Array(count));
  const cursors = new Int32Array(parts);
  for (let i = 0; i < ids.length; i++) {
    results[ids[i]][cursors[ids[i]]++] = values[i];
  }
  return results;
}
