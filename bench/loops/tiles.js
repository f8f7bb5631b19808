// Square RGB images and square tiles, padded with the edge pixels.

export const TILE = 256;
export const OVERLAP = 32;
const STEP = TILE - OVERLAP;

const tilesAlong = (side) => Math.ceil((side - OVERLAP) / STEP);

/** The top left corner of each tile. */
export function origins(side) {
  const count = tilesAlong(side);
  return Array.from({ length: count * count }, (_, index) => [
    Math.floor(index / count) * STEP,
    (index % count) * STEP,
  ]);
}

export function cut({ data, shape: [side] }) {
  return origins(side).map(([top, left]) => {
    const tile = new Uint8Array(TILE * TILE * 3);
    const length = 3 * Math.min(TILE, side - left);
    for (let y = 0; y < TILE; y++) {
      const from = 3 * (Math.min(top + y, side - 1) * side + left);
      const to = 3 * y * TILE;
      tile.set(data.subarray(from, from + length), to);
      for (let i = to + length; i < to + 3 * TILE; i++) tile[i] = tile[i - 3];
    }
    return tile;
  });
}

/** The cells, counted within the tile, that a tile starting at `origin` contributes. */
function keptRange(origin, side) {
  const isLast = origin + TILE >= side;
  return [origin === 0 ? 0 : OVERLAP / 2, isLast ? side - origin : TILE - OVERLAP / 2];
}

export function crop(tiles, [side]) {
  const result = new Uint8Array(side * side * 3);
  origins(side).forEach(([top, left], index) => {
    const [firstY, endY] = keptRange(top, side);
    const [firstX, endX] = keptRange(left, side);
    const { data } = tiles[index];
    for (let y = firstY; y < endY; y++) {
      const row = data.subarray(3 * (y * TILE + firstX), 3 * (y * TILE + endX));
      result.set(row, 3 * ((top + y) * side + left + firstX));
    }
  });
  return result;
}

/** Weights along one axis, each repeated `channels` times. Neighbours' weights add up to 1. */
function cosineWeights(origin, side, channels) {
  const rise = (cell) => Math.sin((Math.PI / 2) * ((cell + 0.5) / OVERLAP)) ** 2;
  const weights = new Float32Array(Math.min(TILE, side - origin) * channels).fill(1);
  for (let cell = 0; cell < OVERLAP; cell++) {
    const fill = (at, weight) => weights.fill(weight, at * channels, (at + 1) * channels);
    if (origin > 0) fill(cell, rise(cell));
    if (origin + TILE < side) fill(STEP + cell, 1 - rise(cell));
  }
  return weights;
}

function addRow(result, to, tile, from, rowWeight, weights) {
  for (let i = 0; i < weights.length; i++) {
    result[to + i] += tile[from + i] * rowWeight * weights[i];
  }
}

/** Blends [3, side, side] or [side, side, 3], in one pass with no array of summed weights. */
export function cosineBlend(tiles, shape) {
  const side = shape[1];
  const [planes, channels] = shape[0] === 3 ? [3, 1] : [1, 3];
  const result = new Float32Array(side * side * 3);
  origins(side).forEach(([top, left], index) => {
    const down = cosineWeights(top, side, 1);
    const across = cosineWeights(left, side, channels);
    for (let plane = 0; plane < planes; plane++) {
      for (let y = 0; y < down.length; y++) {
        const to = ((plane * side + top + y) * side + left) * channels;
        const from = (plane * TILE + y) * TILE * channels;
        addRow(result, to, tiles[index].data, from, down[y], across);
      }
    }
  });
  return result;
}
