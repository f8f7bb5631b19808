import { blockOf, shifted } from '../blocks/block.js';
import type { Block } from '../blocks/block.js';
import { copyBlock } from '../blocks/copy.js';
import { product, withDimension } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { allocate } from '../core/storage.js';
import { addCore } from './add-core.js';
import type { Seam } from './add-core.js';
import type { Paint } from './crop.js';
import { boxOf, endOf, placesOf, sharedBefore } from './geometry.js';
import type { Geometry } from './geometry.js';
import { RunStore } from './run-store.js';
import { FEWEST_CARRIED_RUNS, LONGEST_CARRIED_RUN } from './tuning.js';
import type { Sums, SumType, Weigh } from './weights.js';

/**
 * Adds each core, weighted, to a canvas of sums. While tiles come in order, it is known which sums
 * have been begun, so the canvas needs no clearing and most of it is never read.
 */
export function accumulating(geometry: Geometry, sumType: SumType, weigh: Weigh): Paint {
  const store = new RunStore();
  /** The index that is due. Absent once a tile has come out of order. */
  let due: number | undefined = 0;
  /** What the last tile left for the one that is due. */
  let carried: Seam | undefined;
  /** Memory that an earlier seam no longer needs. */
  let spare: Block['data'] | undefined;

  /** Room for what a core shares with the next tile's, if that is worth handing on. */
  function nextSeam(places: Shape, shape: Shape): Seam | undefined {
    const along = geometry.tiled.at(-1);
    if (!along) return undefined;
    const { axis } = along;
    const length = sharedBefore(along, places[places.length - 1] + 1);
    const runs = product(shape.slice(0, axis));
    const run = length * product(shape.slice(axis + 1));
    if (run === 0 || run > LONGEST_CARRIED_RUN || runs < FEWEST_CARRIED_RUNS) return undefined;
    const data = spare && spare.length >= runs * run ? spare : allocate(sumType, runs * run);
    const sums = blockOf({ dtype: sumType, shape: withDimension(shape, axis, length), data });
    return { axis, length, sums };
  }

  return (index, core, canvas) => {
    const places = placesOf(geometry, index);
    const { origin, shape } = boxOf(geometry, places);
    const weights = weigh(places, shape);
    const sums = shifted(canvas, origin);
    if (index !== due) {
      if (due !== undefined) clearFrom(geometry, due, canvas);
      due = undefined;
      const seams = [{ axis: 0, length: shape[0], sums }];
      addCore({ sums, shape, seams, next: undefined }, core, weights, store);
      return;
    }

    const seams = geometry.tiled.map((along, i) =>
      along.axis === carried?.axis
        ? carried
        : { axis: along.axis, length: sharedBefore(along, places[i]), sums },
    );
    const next = nextSeam(places, shape);
    addCore({ sums, shape, seams: seams.sort(byAxis), next }, core, weights, store);
    spare = carried?.sums.data;
    carried = next;
    due++;
  };
}

const byAxis = (a: Seam, b: Seam) => a.axis - b.axis;

/** Zeroes the sums that no tile before `index` has begun: a box for each tiled axis. */
function clearFrom(geometry: Geometry, index: number, canvas: Block): void {
  const { dtype, data } = canvas;
  if (index === 0) {
    (data as Sums).fill(0);
    return;
  }
  const origin = geometry.shape.map(() => 0);
  const shape = geometry.shape.slice();
  const zero = { dtype, data: allocate(dtype, 1), offset: 0, strides: origin.slice() };
  placesOf(geometry, index - 1).forEach((place, i) => {
    const along = geometry.tiled[i];
    const [start, end] = [endOf(along, place - 1), endOf(along, place)];
    [origin[along.axis], shape[along.axis]] = [end, along.size - end];
    if (!shape.includes(0)) copyBlock(shifted(canvas, origin), zero, shape);
    [origin[along.axis], shape[along.axis]] = [start, end - start];
  });
}
