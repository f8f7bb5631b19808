import { split } from 'tensorcut';

export function prepare(length: number) {
  const data = new Uint8Array(4 * length).map(() => Math.random() * 256);
  return { data, shape: [length, 4] };
}

type Input = ReturnType<typeof prepare>;

export const allocate = ({ data }: Input) => new Uint8Array(data.length);

export function library(pixels: Input, out?: Uint8Array<ArrayBuffer>) {
  return split(pixels, 4, 1, { out }).map((plane) => plane.data);
}

export function loop(pixels: Input, out = allocate(pixels)) {
  const { data } = pixels;
  const length = data.length / 4;
  const planes = [0, 1, 2, 3].map((at) => out.subarray(at * length, (at + 1) * length));
  const [red, green, blue, alpha] = planes;
  for (let i = 0; i < length; i++) {
    red[i] = data[4 * i];
    green[i] = data[4 * i + 1];
    blue[i] = data[4 * i + 2];
    alpha[i] = data[4 * i + 3];
  }
  return planes;
}
