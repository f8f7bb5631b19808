// fixtures/numpy-reading.py has opened these very downloads with NumPy, and recorded what it found.
import type { Locator } from '@playwright/test';
import { dump } from 'npyjs';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { download, expect, fixture, open, pick, test } from './harness';

const { files } = JSON.parse(fixture('numpy-reading.json').toString());

async function expectInNumpy(panel: Locator, name: string, dtype: string, arrays: object) {
  const bytes = await download(panel, name);
  writeFileSync(test.info().outputPath(name), bytes);
  expect.soft(files[name]).toEqual({
    sha256: createHash('sha256').update(bytes).digest('hex'),
    arrays: Object.fromEntries(
      Object.entries(arrays).map(([key, values]) => [key, { dtype, values }]),
    ),
  });
}

test('NumPy reads each kind of download', async ({ page }) => {
  const buckets = await open(page, 'buckets', 'bucketize');
  await pick(buckets, 'a.npy', dump(Float32Array.of(0.5, 4, -2, 9), [2, 2]));
  await buckets.getByLabel('Boundaries', { exact: true }).fill('0, 5');
  await expectInNumpy(buckets, 'buckets.npy', 'uint8', {
    buckets: [
      [1, 1],
      [0, 2],
    ],
  });
  await expectInNumpy(buckets, 'values.npy', 'float32', {
    values: [
      [0.5, 4],
      [-2, 9],
    ],
  });

  const parts = await open(page, 'partition', 'bucketize + dynamicPartition');
  await pick(parts, 'a.csv', 'age,pay\n50,1.5\n20,2\n60,3');
  await parts.getByLabel('Cuts').fill('30, 40');
  await expectInNumpy(parts, 'parts.npz', 'float64', { part0: [2], part1: [], part2: [1.5, 3] });

  const channels = await open(page, 'split', 'split');
  await pick(channels, 'a.npy', dump(Uint8Array.of(1, 2, 3), [1, 1, 3]));
  await expectInNumpy(channels, 'pictures.npz', 'uint8', {
    part0: [[[1]]],
    part1: [[[2]]],
    part2: [[[3]]],
  });

  const tiles = await open(page, 'grid?shape=1,3&splits=1,2&paddings=0,1', 'readVariableSplitND');
  await expectInNumpy(tiles, 'tiles.npz', 'int32', { tile0: [[0, 1]], tile1: [[2, 0]] });
});
