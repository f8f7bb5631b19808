// Writes a tiled GeoTIFF of a made-up landscape. The landscape repeats, and each distinct tile is
// stored once, so the file is small at any size while a reader still decodes every tile.
import { runCommand } from '../command.js';
import { CLASSES } from './model.js';
import { TiffWriter } from './tiff-writer.js';

const USAGE = 'node segment/make-sample.js OUTPUT.tif [--width PIXELS] [--height PIXELS]';
const SIDE = 256;
const TILES_PER_PERIOD = 4;
const NOISE = 24;
/** The elevation at which each class after the first begins. */
const CONTOURS = [-0.5, -0.35, 0.15, 0.7, 1.15];

function elevation(x, y) {
  const [u, v] = [x, y].map((at) => (2 * Math.PI * at) / (SIDE * TILES_PER_PERIOD));
  const { sin, cos } = Math;
  return sin(u + sin(2 * v)) * cos(v) + sin(3 * u - 2 * v) / 2 + sin(7 * v + 2 * cos(5 * u)) / 6;
}

function paintTile(row, column) {
  const samples = new Uint8ClampedArray(SIDE * SIDE * 3);
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const [x, y] = [column * SIDE + (pixel % SIDE), row * SIDE + Math.floor(pixel / SIDE)];
    const height = elevation(x, y);
    const { colour } = CLASSES[CONTOURS.filter((contour) => contour <= height).length];
    const grain = NOISE * ((Math.sin(x * y + x) * 1e4) % 1);
    for (let band = 0; band < 3; band++) samples[3 * pixel + band] = colour[band] + grain;
  }
  return samples;
}

function makeSample([path], options) {
  const [width, height] = [options.width ?? 2000, options.height ?? 1500].map(Number);
  if (![width, height].every((length) => Number.isInteger(length) && length > 0)) {
    throw new Error('--width and --height are whole numbers of pixels');
  }
  const writer = new TiffWriter(path);
  const stored = [];
  const blocks = [];
  for (let top = 0; top < height; top += SIDE) {
    for (let left = 0; left < width; left += SIDE) {
      const [row, column] = [top, left].map((at) => (at / SIDE) % TILES_PER_PERIOD);
      blocks.push(
        (stored[row * TILES_PER_PERIOD + column] ??= writer.writeBlock(paintTile(row, column))),
      );
    }
  }
  writer.finish(blocks, {
    ImageWidth: Uint32Array.of(width),
    ImageLength: Uint32Array.of(height),
    TileWidth: Uint16Array.of(SIDE),
    TileLength: Uint16Array.of(SIDE),
    SamplesPerPixel: Uint16Array.of(3),
    BitsPerSample: Uint16Array.of(8, 8, 8),
    PhotometricInterpretation: Uint16Array.of(2), // RGB
    // Pixels of one metre in UTM zone 32 north, which is EPSG 32632.
    ModelPixelScale: Float64Array.of(1, 1, 0),
    ModelTiepoint: Float64Array.of(0, 0, 0, 500_000, 5_200_000, 0),
    GeoKeyDirectory: Uint16Array.of(1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, 32632),
  });
  console.log(`${width} x ${height} pixels in ${path}`);
}

await runCommand({ usage: USAGE, paths: 1, options: ['width', 'height'] }, makeSample);
