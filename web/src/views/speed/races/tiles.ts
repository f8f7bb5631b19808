import { splitND } from 'tensorcut';

export function prepare(length: number) {
  const side = Math.sqrt(length);
  return { data: new Float32Array(length).map(Math.random), shape: [side, side] };
}

type Input = ReturnType<typeof prepare>;

export function library(matrix: Input) {
  const across = matrix.shape[0] / 32;
  return splitND(matrix, [across, across]).map((tile) => tile.data);
}

export function loop({ data, shape: [side] }: Input) {
  const tiles = [];
  for (let top = 0; top < side; top += 32) {
    for (let left = 0; left < side; left += 32) {
      const tile = new Float32Array(32 * 32);
      for (let row = 0; row < 32; row++) {
        const start = (top + row) * side + left;
        tile.set(data.subarray(start, start + 32), 32 * row);
      }
      tiles.push(tile);
    }
  }
  return tiles;
}
