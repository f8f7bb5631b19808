import { spawnSync } from 'node:child_process';
import { deserialize } from 'node:v8';
import { tensor, toArray } from 'tensorcut';
import { expectSame } from '../support/assertions.js';

// zarrita is only an ES module, so it runs in a process of its own, and its chunks are cloned.
const PROGRAM = `
  import { serialize } from 'node:v8';
  import * as zarr from 'zarrita';

  const chunks = [];
  for (const codecs of [[], [{ name: 'transpose', configuration: { order: [1, 0] } }]]) {
    const layout = { shape: [2, 3], chunkShape: [2, 2], dtype: 'int16', codecs };
    const array = await zarr.create(new Map(), layout);
    await zarr.set(array, null, { data: Int16Array.of(1, 2, 3, 4, 5, -6), shape: [2, 3], stride: [3, 1] });
    chunks.push(await zarr.get(array), await zarr.get(array, [null, zarr.slice(1, 3)]));
  }
  process.stdout.write(serialize(chunks));`;

test('a chunk of zarrita is read in its logical order, however it is stored', () => {
  const run = spawnSync(process.execPath, ['--input-type=module', '-e', PROGRAM], {
    cwd: __dirname,
  });
  expect(String(run.stderr)).toBe('');
  const chunks = deserialize(run.stdout);
  expectSame(
    chunks.map(({ stride }) => [...stride]),
    [
      [3, 1],
      [2, 1],
      [1, 2],
      [1, 2],
    ],
  );
  const expected = [
    [
      [1, 2, 3],
      [4, 5, -6],
    ],
    [
      [2, 3],
      [5, -6],
    ],
  ];
  expectSame(chunks.map(toArray), [...expected, ...expected]);
  expect(tensor(chunks[0]).dtype).toBe('int16');
});
