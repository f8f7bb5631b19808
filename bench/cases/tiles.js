import * as tc from 'tensorcut';
import { bytesIn, randomBytes, randomFloats, randomTensor } from '../data.js';
import * as loops from '../loops/tiles.js';

const { TILE, OVERLAP } = loops;
const FLOAT32_TOLERANCE = 1e-6;

/** 4096 at the main size. */
const sideOf = (size) => 2 * Math.sqrt(size);

const hwc = (side) => [side, side, 3];
const chw = (side) => [3, side, side];

function planOf(shape) {
  const axes = shape[0] === 3 ? [1, 2] : [0, 1];
  return tc.tiling(shape, { tileShape: [TILE, TILE], axes, overlap: OVERLAP });
}

/** Tiles that disagree where they overlap, so that a wrong weight shows. */
const tilesInput = (layout, values) => (size) => {
  const side = sideOf(size);
  const length = TILE * TILE * 3;
  const origins = loops.origins(side);
  const pool = values(length + origins.length);
  const tileAt = (_, index) => ({ data: pool.slice(index, index + length), shape: layout(TILE) });
  return [origins.map(tileAt), layout(side)];
};

const assemble = (blend) => (tiles, shape) => {
  const assembler = planOf(shape).assembler({ blend });
  tiles.forEach((tile, index) => assembler.add(index, tile));
  return assembler.finish();
};

const asManyBytesAs = (tiles) => new Uint8Array(bytesIn(tiles)).fill(1);

const blendCase = (name, layout) => ({
  name: `tiles, cosine blend of float32 ${name}`,
  input: tilesInput(layout, randomFloats),
  ours: assemble('cosine'),
  rivals: { loop: loops.cosineBlend },
  tolerance: FLOAT32_TOLERANCE,
  copyOf: ([tiles]) => asManyBytesAs(tiles),
});

export const cases = [
  {
    name: 'tiles, cut RGB bytes',
    input: (size) => [randomTensor(hwc(sideOf(size)), randomBytes)],
    ours: (image) => Array.from(planOf(image.shape).tiles(image), ({ tensor }) => tensor),
    rivals: { loop: loops.cut },
    copyOf: (_, tiles) => asManyBytesAs(tiles),
  },
  {
    name: 'tiles, crop and assemble RGB bytes',
    input: tilesInput(hwc, randomBytes),
    ours: assemble('crop'),
    rivals: { loop: loops.crop },
    copyOf: ([tiles]) => asManyBytesAs(tiles),
  },
  blendCase('chw', chw),
  blendCase('hwc', hwc),
];
