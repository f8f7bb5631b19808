// Padding is the block copy again: a source stride of 0 repeats, and a negative one mirrors.
import { blockOf, shifted } from '../blocks/block.js';
import type { Block } from '../blocks/block.js';
import { copyBlock } from '../blocks/copy.js';
import type { Tensor } from '../core/types.js';

export type Pad = 'edge' | 'reflect' | 'symmetric' | 'constant';

/** `length` cells from `source` on, by `step`, copied to `target` and `repeats` times in all. */
interface Stretch {
  target: number;
  source: number;
  step: -1 | 0 | 1;
  length: number;
  repeats: number;
  /** The distance between repeats. */
  period: number;
}

/** How to fill `tile` cells from `origin` on, along an axis of `size` cells. */
function stretchesOf(origin: number, tile: number, size: number, pad: Pad): Stretch[] {
  const inside = Math.min(tile, size - origin);
  const once = { repeats: 1, period: 0 };
  const stretches: Stretch[] = [{ target: 0, source: origin, step: 1, length: inside, ...once }];
  if (inside === tile || pad === 'constant') return stretches;
  if (pad === 'edge' || size === 1) {
    return [
      ...stretches,
      { target: inside, source: size - 1, step: 0, length: tile - inside, ...once },
    ];
  }

  // The padding sweeps back and forth over the axis. 'reflect' does not repeat the end cells.
  const skip = pad === 'reflect' ? 1 : 0;
  const length = size - skip;
  const sweeps = Math.floor((tile - inside) / length);
  const back = { source: size - 1 - skip, step: -1 } as const;
  const forth = { source: skip, step: 1 } as const;
  const rest = inside + sweeps * length;
  const period = 2 * length;
  stretches.push(
    { ...back, target: inside, length, repeats: Math.ceil(sweeps / 2), period },
    { ...forth, target: inside + length, length, repeats: Math.floor(sweeps / 2), period },
    { ...(sweeps % 2 === 0 ? back : forth), target: rest, length: tile - rest, ...once },
  );
  return stretches.filter((stretch) => stretch.length * stretch.repeats > 0);
}

/** Fills `tile` from `origin` on. `filler` is a scalar of the input's dtype, for `'constant'`. */
export function cutTile(
  tile: Tensor,
  input: Tensor,
  origin: number[],
  pad: Pad,
  filler: Tensor,
): void {
  if (tile.data.length === 0) return;
  const [target, source] = [blockOf(tile), blockOf(input)];
  const stretches = origin.map((start, axis) =>
    stretchesOf(start, tile.shape[axis], input.shape[axis], pad),
  );
  const copyAll = (chosen: Stretch[]): void => {
    if (chosen.length === stretches.length) copyStretches(target, source, chosen);
    else for (const stretch of stretches[chosen.length]) copyAll([...chosen, stretch]);
  };
  copyAll([]);

  if (pad !== 'constant') return;
  const constant = { ...blockOf(filler), strides: origin.map(() => 0) };
  stretches.forEach(([{ length }], axis) => {
    const past = origin.map((_, other) => (other === axis ? length : 0));
    const shape = tile.shape.map((extent, other) => extent - past[other]);
    if (shape[axis] > 0) copyBlock(shifted(target, past), constant, shape);
  });
}

/** Each axis becomes two: the repeats, and the cells of one. */
function copyStretches(target: Block, source: Block, stretches: Stretch[]): void {
  const to = shifted(
    target,
    stretches.map((stretch) => stretch.target),
  );
  const from = shifted(
    source,
    stretches.map((stretch) => stretch.source),
  );
  to.strides = stretches.flatMap(({ period }, axis) => [
    period * target.strides[axis],
    target.strides[axis],
  ]);
  from.strides = stretches.flatMap(({ step }, axis) => [0, step * source.strides[axis]]);
  copyBlock(
    to,
    from,
    stretches.flatMap(({ repeats, length }) => [repeats, length]),
  );
}
