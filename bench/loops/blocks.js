// Pixels move as whole words where they can, and rows with `TypedArray.set`.

/** Gives `next(length)`, which makes each part of a result: a new array, or the next of `out`. */
function partsOf(Type, out) {
  let end = 0;
  return (length) => (out ? out.subarray(end, (end += length)) : new Type(length));
}

function bytePlanes(count, length, out) {
  const next = partsOf(Uint8Array, out);
  return Array.from({ length: count }, () => next(length));
}

export function splitRgba({ data }, _sizes, _axis, { out } = {}) {
  const pixels = new Int32Array(data.buffer);
  const [r, g, b, a] = bytePlanes(4, pixels.length, out);
  for (let i = 0; i < pixels.length; i++) {
    const pixel = pixels[i];
    r[i] = pixel;
    g[i] = pixel >> 8;
    b[i] = pixel >> 16;
    a[i] = pixel >> 24;
  }
  return [r, g, b, a];
}

export function concatRgba(planes, _axis, { out } = {}) {
  const [r, g, b, a] = planes.map(({ data }) => data);
  const result = out ?? new Uint8Array(4 * r.length);
  const pixels = new Int32Array(result.buffer);
  for (let i = 0; i < pixels.length; i++) {
    pixels[i] = r[i] | (g[i] << 8) | (b[i] << 16) | (a[i] << 24);
  }
  return result;
}

export function splitRgb({ data, shape: [count] }, _sizes, _axis, { out } = {}) {
  const [r, g, b] = bytePlanes(3, count, out);
  for (let i = 0, from = 0; i < count; i++, from += 3) {
    r[i] = data[from];
    g[i] = data[from + 1];
    b[i] = data[from + 2];
  }
  return [r, g, b];
}

export function concatRgb(planes, _axis, { out } = {}) {
  const [r, g, b] = planes.map(({ data }) => data);
  const result = out ?? new Uint8Array(3 * r.length);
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

export function splitColumns({ data, shape: [rows, columns] }, sizes, _axis, { out } = {}) {
  const next = partsOf(Float32Array, out);
  let left = 0;
  return sizes.map((width) => {
    const part = next(rows * width);
    copyRows(part, 0, width, data, left, columns, rows, width);
    left += width;
    return part;
  });
}

export function concatColumns(parts, _axis, { out } = {}) {
  const [rows] = parts[0].shape;
  const columns = parts.reduce((sum, { shape }) => sum + shape[1], 0);
  const result = out ?? new Float32Array(rows * columns);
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

export function splitGrid({ data, shape: [side] }, [count], _options, { out } = {}) {
  const next = partsOf(Float32Array, out);
  const tile = Math.ceil(side / count);
  const tiles = [];
  forEachTile(side, count, tile, (index, offset, rows, columns) => {
    tiles[index] = next(tile * tile);
    if (out && rows * columns < tile * tile) tiles[index].fill(0);
    copyRows(tiles[index], 0, tile, data, offset, side, rows, columns);
  });
  return tiles;
}

export function concatGrid(tiles, [count], { paddings: [padding] }, { out } = {}) {
  const [tile] = tiles[0].shape;
  const side = count * tile - padding;
  const result = out ?? new Float32Array(side * side);
  forEachTile(side, count, tile, (index, offset, rows, columns) => {
    copyRows(result, offset, side, tiles[index].data, 0, tile, rows, columns);
  });
  return result;
}

/** Columns that are one cell wide. */
export function splitCells({ data, shape: [rows, columns] }, _count, _axis, { out } = {}) {
  const next = partsOf(Float32Array, out);
  const parts = [];
  for (let column = 0; column < columns; column++) {
    const part = next(rows);
    for (let row = 0; row < rows; row++) part[row] = data[row * columns + column];
    parts.push(part);
  }
  return parts;
}

export function concatCells(parts, _axis, { out } = {}) {
  const [rows, columns] = [parts[0].data.length, parts.length];
  const result = out ?? new Float32Array(rows * columns);
  for (let column = 0; column < columns; column++) {
    const { data } = parts[column];
    for (let row = 0; row < rows; row++) result[row * columns + column] = data[row];
  }
  return result;
}

const TILE = 32;

/** In tiles that stay in cache. */
export function transposeMatrix({ data, shape: [rows, columns] }, _perm, { out } = {}) {
  const result = out ?? new Float32Array(data.length);
  for (let left = 0; left < columns; left += TILE) {
    const right = Math.min(left + TILE, columns);
    for (let top = 0; top < rows; top += TILE) {
      const bottom = Math.min(top + TILE, rows);
      for (let column = left; column < right; column++) {
        let from = top * columns + column;
        const end = column * rows + bottom;
        for (let to = column * rows + top; to < end; to++, from += columns) result[to] = data[from];
      }
    }
  }
  return result;
}

export function channelsFirst({ data }, _perm, { out } = {}) {
  const result = out ?? new Float32Array(data.length);
  const count = data.length / 3;
  for (let i = 0, from = 0; i < count; i++, from += 3) {
    result[i] = data[from];
    result[count + i] = data[from + 1];
    result[2 * count + i] = data[from + 2];
  }
  return result;
}
