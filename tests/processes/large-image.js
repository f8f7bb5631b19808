// Passes a 50-megapixel grey image through mapTiles, and prints the most memory held at any tile.
import { mapTiles } from 'tensorcut';

const [height, width, side] = [6124, 8165, 512];
const image = { data: new Uint8Array(height * width).fill(7), height, width };

function heldBytes() {
  // Buffers are released by the collection after the one that finds them.
  globalThis.gc();
  globalThis.gc();
  return process.memoryUsage().arrayBuffers;
}

const before = heldBytes();
let held = 0;
const options = { tileShape: [side, side], axes: [0, 1], overlap: 32, blend: process.argv[2] };
const { data } = await mapTiles(image, options, (tile, { index }) => {
  if (index % 20 === 0) held = Math.max(held, heldBytes() - before);
  return tile;
});
const isUnchanged = Buffer.compare(data, image.data) === 0;
console.log(JSON.stringify({ isUnchanged, held, pixels: data.length, tileBytes: side * side }));
