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

export function crop(tiles, [side], { out } = {}) {
  const result = out ?? new Uint8Array(side * side * 3);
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
export function cosineBlend(tiles, shape, { out } = {}) {
  const side = shape[1];
  const [planes, channels] = shape[0] === 3 ? [3, 1] : [1, 3];
  const result = out?.fill(0) ?? new Float32Array(side * side * 3);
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

/** The weights of a tile, each repeated `channels` times. */
function gaussianWeights(channels) {
  const bell = Float32Array.from({ length: TILE }, (_, cell) =>
    Math.exp(-((cell - (TILE - 1) / 2) ** 2) / (2 * (TILE / 8) ** 2)),
  );
  const weights = new Float32Array(TILE * TILE * channels);
  for (let y = 0, at = 0; y < TILE; y++) {
    for (let x = 0; x < TILE; x++) {
      const weight = Math.max(bell[y] * bell[x], 0.001);
      for (let channel = 0; channel < channels; channel++) weights[at++] = weight;
    }
  }
  return weights;
}

function addProducts(sums, to, values, from, weights, start, length) {
  for (let i = 0; i < length; i++) sums[to + i] += values[from + i] * weights[start + i];
}

function addWeights(totals, to, weights, start) {
  for (let i = 0; i < TILE; i++) totals[to + i] += weights[start + i];
}

function divideByTotals(sums, totals, planes, channels) {
  for (let plane = 0, at = 0; plane < planes; plane++) {
    for (let pixel = 0; pixel < totals.length; pixel++) {
      for (let channel = 0; channel < channels; channel++) sums[at++] /= totals[pixel];
    }
  }
}

/** Sliding windows as MONAI runs them: the last shifted back, and one array of total weights. */
export async function gaussianWindows({ data, shape }, model, { out } = {}) {
  const side = shape[1];
  const [planes, channels] = shape[0] === 3 ? [3, 1] : [1, 3];
  const length = TILE * channels;
  const [weights, pixelWeights] = [gaussianWeights(channels), gaussianWeights(1)];
  const sums = out?.fill(0) ?? new Float32Array(data.length);
  const totals = new Float32Array(side * side);
  for (const corner of origins(side)) {
    const [top, left] = corner.map((at) => Math.min(at, side - TILE));
    const startOf = (row) =>
      ((Math.floor(row / TILE) * side + top + (row % TILE)) * side + left) * channels;
    const tile = new Float32Array(planes * TILE * length);
    for (let row = 0; row < planes * TILE; row++) {
      tile.set(data.subarray(startOf(row), startOf(row) + length), row * length);
    }
    const result = await model(tile);
    for (let row = 0; row < planes * TILE; row++) {
      addProducts(sums, startOf(row), result, row * length, weights, (row % TILE) * length, length);
    }
    for (let y = 0; y < TILE; y++)
      addWeights(totals, (top + y) * side + left, pixelWeights, y * TILE);
  }
  divideByTotals(sums, totals, planes, channels);
  return sums;
}

/** One tile of an image that is stored with its rows and columns swapped. */
export function cutTransposed({ data, shape: [side] }, [top, left]) {
  const tile = new Float32Array(TILE * TILE);
  for (let x = 0; x < TILE; x++) {
    const from = Math.min(left + x, side - 1) * side;
    for (let y = 0; y < TILE; y++) tile[y * TILE + x] = data[from + Math.min(top + y, side - 1)];
  }
  return tile;
}
