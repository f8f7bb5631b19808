// Doubles the size of a PNG with a trained model, tile by tile, so that memory stays small.
import { readFile, writeFile } from 'node:fs/promises';
import { PNG } from 'pngjs';
import { mapTiles, toImage } from 'tensorcut';
import { runCommand, tileProgress } from '../command.js';
import { REACH, SCALE, loadModel } from './model.js';

const USAGE = 'node upscale/upscale.js INPUT.png OUTPUT.png [--tile PIXELS] [--margin PIXELS]';

async function readPng(path) {
  const bytes = await readFile(path);
  try {
    return PNG.sync.read(bytes);
  } catch (cause) {
    throw new Error(`${path} is not a complete PNG file, or has other data after it`, { cause });
  }
}

async function upscale([inputPath, outputPath], { tile = 128, margin = REACH }) {
  const { data, width, height } = await readPng(inputPath);
  const model = await loadModel();

  const upscaled = await mapTiles(
    { data, width, height },
    {
      tileShape: [Number(tile), Number(tile)],
      axes: [-3, -2],
      // With as much context as the model looks at, no seam is left to blend.
      margin: Number(margin),
      outputScale: SCALE,
      lastTile: 'shift',
      onProgress: tileProgress(),
    },
    (pixels) => toImage(model(pixels), { layout: 'hwc', scale: 1 }),
  );

  const image = { width: SCALE * width, height: SCALE * height };
  await writeFile(
    outputPath,
    PNG.sync.write({ ...image, data: Buffer.from(upscaled.data.buffer) }),
  );
  console.log(`${width} x ${height} became ${image.width} x ${image.height} in ${outputPath}`);
}

await runCommand({ usage: USAGE, paths: 2, options: ['tile', 'margin'] }, upscale);
