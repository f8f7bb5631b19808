export function fromImage({ data, width, height }, { out } = {}) {
  const pixels = new Int32Array(data.buffer);
  const count = width * height;
  const result = out ?? new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    const pixel = pixels[i];
    result[i] = (pixel & 255) * (1 / 255);
    result[count + i] = ((pixel >> 8) & 255) * (1 / 255);
    result[2 * count + i] = ((pixel >> 16) & 255) * (1 / 255);
  }
  return result;
}

export function toImage({ data }, { out } = {}) {
  const count = data.length / 3;
  const result = out ?? new Uint8ClampedArray(4 * count);
  for (let i = 0, to = 0; i < count; i++, to += 4) {
    result[to] = data[i] * 255;
    result[to + 1] = data[count + i] * 255;
    result[to + 2] = data[2 * count + i] * 255;
    result[to + 3] = 255;
  }
  return result;
}
