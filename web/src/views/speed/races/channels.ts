import { split } from 'tensorcut';

export function prepare(length: number) {
  const data = new Uint8Array(4 * length).map(() => Math.random() * 256);
  return { data, shape: [length, 4] };
}

type Input = ReturnType<typeof prepare>;

export function library(pixels: Input) {
  return split(pixels, 4, 1).map((plane) => plane.data);
}

export function loop({ data, shape: [length] }: Input) {
  const planes = Array.from({ length: 4 }, () => new Uint8Array(length));
  const [red, green, blue, alpha] = planes;
  for (let i = 0; i < length; i++) {
    red[i] = data[4 * i];
    green[i] = data[4 * i + 1];
    blue[i] = data[4 * i + 2];
    alpha[i] = data[4 * i + 3];
  }
  return planes;
}
