// Doubles the size of a PNG of any size with a model that takes only 128 x 128 pixels.
import { readFile, writeFile } from 'node:fs/promises';
import { Presets, SingleBar } from 'cli-progress';
import { InferenceSession, Tensor } from 'onnxruntime-web';
import { PNG } from 'pngjs';
import { fromImage, mapTiles, toImage } from 'tensorcut';
import { TILE, buildModel } from './model.js';

const [inputPath, outputPath] = process.argv.slice(2);
if (!outputPath) throw new Error('Usage: node upscale/upscale.js INPUT.png OUTPUT.png');

async function readPng(path) {
  const bytes = await readFile(path);
  try {
    return PNG.sync.read(bytes);
  } catch (cause) {
    throw new Error(`${path} is not a complete PNG file`, { cause });
  }
}

const { data, width, height } = await readPng(inputPath);
const session = await InferenceSession.create(buildModel());
const format = '{bar} {value}/{total} tiles';
const bar = new SingleBar({ format, noTTYOutput: true, linewrap: true }, Presets.shades_classic);

const upscaled = await mapTiles(
  fromImage({ data, width, height }, { layout: 'nchw' }),
  {
    tileShape: [TILE, TILE],
    axes: [2, 3],
    // Half of the overlap is cropped from each side, so give twice what the model looks around.
    overlap: 16,
    blend: 'crop',
    onProgress: ({ done, total }) => (bar.isActive ? bar.update(done) : bar.start(total, done)),
  },
  async (tile) => {
    const { output } = await session.run({ input: new Tensor(tile.dtype, tile.data, tile.shape) });
    return output;
  },
);
bar.stop();

const image = toImage(upscaled, { layout: 'nchw' });
await writeFile(outputPath, PNG.sync.write({ ...image, data: Buffer.from(image.data.buffer) }));
console.log(`${width} x ${height} became ${image.width} x ${image.height} in ${outputPath}`);
