import { dynamicPartition } from 'tensorcut';

export function prepare(length: number, parts: number) {
  const values = new Float32Array(length).map(Math.random);
  const ids = new Int32Array(length).map(() => Math.random() * parts);
  return { values, ids, parts };
}

type Input = ReturnType<typeof prepare>;

export const allocate = ({ values }: Input) => new Float32Array(values.length);

export function library({ values, ids, parts }: Input, out?: Float32Array<ArrayBuffer>) {
  return dynamicPartition(values, ids, parts, { out }).map((part) => part.data);
}

export function loop(input: Input, out = allocate(input)) {
  const { values, ids, parts } = input;
  const starts = new Int32Array(parts + 1);
  for (let i = 0; i < ids.length; i++) starts[ids[i] + 1]++;
  for (let part = 0; part < parts; part++) starts[part + 1] += starts[part];
  const cursors = starts.slice(0, parts);
  for (let i = 0; i < ids.length; i++) out[cursors[ids[i]]++] = values[i];
  return Array.from(cursors, (end, part) => out.subarray(starts[part], end));
}
