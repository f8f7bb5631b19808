// Pixels move as whole words where they can, and rows with `TypedArray.set`.

const bytePlanes = (count, length) => Array.from({ length: count }, () => new Uint8Array(length));

export function splitRgba({ data }) {
  const pixels = new Int32Array(data.buffer);
  const [r, g, b, a] = bytePlanes(4, pixels.length);
  for (let i = 0; i < pixels.length; i++) {
    const pixel = pixels[i];
    r[i] = pixel;
    g[i] = pixel >> 8;
    b[i] = pixel >> 16;
    a[i] = pixel >> 24;
  }
  return [r, g, b, a];
}

export function concatRgba(planes) {
  const [r, g, b, a] = planes.map(({ data }) => data);
  const pixels = new Int32Array(r.length);
  for (let i = 0; i < pixels.length; i++) {
    pixels[i] = r[i] | (g[i] << 8) | (b[i] << 16) | (a[i] << 24);
  }
  return new Uint8Array(pixels.buffer);
}

export function splitRgb({ data, shape: [count] }) {
  const [r, g, b] = bytePlanes(3, count);
  for (let i = 0, from = 0; i < count; i++, from += 3) {
    r[i] = data[from];
    g[i] = data[from + 1];
    b[i] = data[from + 2];
  }
  return [r, g, b];
}

export function concatRgb(planes) {
  const [r, g, b] = planes.map(({ data }) => data);
  const result = new Uint8Array(3 * r.length);
  for (let i = 0, to = 0; i < r.length; i++, to += 3) {
    result[to] = r[i];
    result[to + 1] = g[i];
    result[to + 2] = b[i];
  }
  return result;
}

function copyRows(target, to, targetStride, source, from, sourceStride, rows, length) {
  for (let row = 0; row < rows; row++, to += targetStride, from += sourceStride) {
    target.set(source.subarray(from, from + length), to);
  }
}

export function splitColumns({ data, shape: [rows, columns] }, sizes) {
  let left = 0;
  return sizes.map((width) => {
    const part = new Float32Array(rows * width);
    copyRows(part, 0, width, data, left, columns, rows, width);
    left += width;
    return part;
  });
}

export function concatColumns(parts) {
  const [rows] = parts[0].shape;
  const columns = parts.reduce((sum, { shape }) => sum + shape[1], 0);
  const result = new Float32Array(rows * columns);
  let left = 0;
  for (const {
    data,
    shape: [, width],
  } of parts) {
    copyRows(result, left, columns, data, 0, width, rows, width);
    left += width;
  }
  return result;
}

/** Calls `visit(index, offset, rows, columns)` with the part of each tile inside a square. */
function forEachTile(side, count, tile, visit) {
  for (let index = 0; index < count * count; index++) {
    const [top, left] = [Math.floor(index / count) * tile, (index % count) * tile];
    visit(index, top * side + left, Math.min(tile, side - top), Math.min(tile, side - left));
  }
}

export function splitGrid({ data, shape: [side] }, [count]) {
  const tile = Math.ceil(side / count);
  const tiles = [];
  forEachTile(side, count, tile, (index, offset, rows, columns) => {
    tiles[index] = new Float32Array(tile * tile);
    copyRows(tiles[index], 0, tile, data, offset, side, rows, columns);
  });
  return tiles;
}

export function concatGrid(tiles, [count], { paddings: [padding] }, result) {
  const [tile] = tiles[0].shape;
  const side = count * tile - padding;
  result ??= new Float32Array(side * side);
  forEachTile(side, count, tile, (index, offset, rows, columns) => {
    copyRows(result, offset, side, tiles[index].data, 0, tile, rows, columns);
  });
  return result;
}
