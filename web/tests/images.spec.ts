import type { Locator } from '@playwright/test';
import { decode, encode } from 'fast-png';
import { unzipSync } from 'fflate';
import { dump } from 'npyjs';
import { COFFEE, download, expect, expectRefusal, open, parseNpy, pick, test } from './harness';

const RGBA = encode({
  width: 2,
  height: 1,
  channels: 4,
  data: Uint8Array.of(170, 44, 18, 0, 201, 99, 7, 3),
});

/** The values of each part, which the PNG files and the arrays must agree on. */
async function savedParts(panel: Locator): Promise<number[][]> {
  const arrays = Object.values(unzipSync(await download(panel, 'pictures.npz')));
  const pictures = Object.values(unzipSync(await download(panel, 'pictures.zip')));
  const parts = arrays.map((array) => parseNpy(array).values);
  expect(pictures.map((png) => [...decode(png).data])).toEqual(parts);
  return parts;
}

test('colours under transparency are the file’s, in four parts and in two', async ({ page }) => {
  const panel = await open(page, 'split', 'split');
  await expect(panel.locator('pre')).not.toContainText('ImageData');
  await pick(panel, 'ghost.png', RGBA);
  expect(await savedParts(panel)).toEqual([
    [170, 201],
    [44, 99],
    [18, 7],
    [0, 3],
  ]);
  await expect(panel.locator('pre')).toContainText('An ImageData can stand');

  await panel.getByRole('spinbutton', { name: 'Equal parts' }).fill('2');
  await expect(panel.locator('.photo-parts figcaption')).toHaveText([
    '0red, green',
    '1blue, alpha',
  ]);
  expect(await savedParts(panel)).toEqual([
    [170, 44, 201, 99],
    [18, 0, 7, 3],
  ]);
});

test('grey, 16-bit and palette PNG files keep their values', async ({ page }) => {
  const panel = await open(page, 'split', 'split');
  const size = { width: 2, height: 1 };
  await pick(
    panel,
    'depth.png',
    encode({ ...size, channels: 1, depth: 16, data: Uint16Array.of(258, 65000) }),
  );
  expect(await savedParts(panel)).toEqual([[258, 65000]]);
  await pick(
    panel,
    'shade.png',
    encode({ ...size, channels: 2, data: Uint8Array.of(9, 0, 200, 128) }),
  );
  expect(await savedParts(panel)).toEqual([
    [9, 200],
    [0, 128],
  ]);
  const palette = [
    [170, 44, 18, 0],
    [1, 2, 3, 255],
  ];
  await pick(
    panel,
    'palette.png',
    encode({ ...size, channels: 1, palette, data: Uint8Array.of(1, 0) }),
  );
  expect(await savedParts(panel)).toEqual([
    [1, 170],
    [2, 44],
    [3, 18],
    [255, 0],
  ]);
});

test('an array with its channels first is the same picture', async ({ page }) => {
  const panel = await open(page, 'split', 'split');
  const data = Uint8Array.from({ length: 12 }, (_, index) => index);
  await pick(panel, 'chw.npy', dump(data, [1, 3, 2, 2]));
  expect(await savedParts(panel)).toEqual([
    [0, 1, 2, 3],
    [4, 5, 6, 7],
    [8, 9, 10, 11],
  ]);
});

test('a drawing is read at its own size', async ({ page }) => {
  const panel = await open(page, 'split', 'split');
  const box = '<rect width="1" height="1" fill="#123456"/>';
  await pick(
    panel,
    'dot.svg',
    `<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">${box}</svg>`,
  );
  expect(await savedParts(panel)).toEqual([[0x12], [0x34], [0x56]]);
});

test('an image opens whole, and its first half is refused', async ({ page }) => {
  const panel = await open(page, 'split', 'split');
  const files: Record<string, Buffer> = { png: COFFEE };
  for (const type of ['jpeg', 'webp']) {
    const url = await panel
      .getByRole('img', { name: 'The whole picture' })
      .evaluate((canvas: HTMLCanvasElement, format) => canvas.toDataURL(`image/${format}`), type);
    files[type] = Buffer.from(url.split(',')[1], 'base64');
  }
  // A camera's thumbnail puts an end marker near the start of the file.
  const thumbnail = Buffer.from('ffe10006ffd8ffd9', 'hex');
  files.jpeg = Buffer.concat([files.jpeg.subarray(0, 2), thumbnail, files.jpeg.subarray(2)]);

  for (const [type, bytes] of Object.entries(files)) {
    await pick(panel, `half.${type}`, bytes.subarray(0, bytes.length / 2));
    await expectRefusal(panel, 'cut short or damaged');
    await pick(panel, `whole.${type}`, bytes);
    await expect(panel.getByText('photo [400, 600, 3]')).toBeVisible();
  }
});
