import { splitND } from 'tensorcut';

export function prepare(length: number) {
  const side = Math.sqrt(length);
  return { data: new Float32Array(length).map(Math.random), shape: [side, side] };
}

type Input = ReturnType<typeof prepare>;

export const allocate = ({ data }: Input) => new Float32Array(data.length);

export function library(matrix: Input, out?: Float32Array<ArrayBuffer>) {
  const across = matrix.shape[0] / 32;
  return splitND(matrix, [across, across], { out }).map((tile) => tile.data);
}

export function loop(matrix: Input, out = allocate(matrix)) {
  const { data } = matrix;
  const [side] = matrix.shape;
  const tiles = [];
  let at = 0;
  for (let top = 0; top < side; top += 32) {
    for (let left = 0; left < side; left += 32) {
      for (let row = top; row < top + 32; row++) {
        const start = row * side + left;
        for (let i = start; i < start + 32; i++) out[at++] = data[i];
      }
      tiles.push(out.subarray(at - 32 * 32, at));
    }
  }
  return tiles;
}
