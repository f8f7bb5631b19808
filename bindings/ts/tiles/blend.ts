import { shifted } from '../blocks/block.js';
import type { Block } from '../blocks/block.js';
import { copyBlock } from '../blocks/copy.js';
import { isFloat, slotBytes } from '../core/dtypes.js';
import type { RealDType } from '../core/dtypes.js';
import { product } from '../core/shape.js';
import type { Shape } from '../core/shape.js';
import { allocate } from '../core/storage.js';
import { addCore } from './add-core.js';
import type { Paint } from './crop.js';
import { gaussianWeights } from './gaussian.js';
import { boxOf, endOf, geometryOf, placesOf, sharedBefore } from './geometry.js';
import type { Geometry } from './geometry.js';
import type { Blend } from './options.js';
import { KEEPING_COST, KEPT_WEIGHTS } from './tuning.js';
import { fadingWeights, layersOf, shortened, standIn } from './weights.js';
import type { Sums, SumType, Weigh, Weights } from './weights.js';

type Weighted = Exclude<Blend, 'crop'>;

/** The float32 sum of this many 16-bit integers' shares is still within a half of the true one. */
const MOST_FLOAT32_LAYERS = 32;

export function sumTypeOf({ tiled }: Geometry, dtype: RealDType): SumType {
  const fitsFloat32 = isFloat(dtype)
    ? dtype !== 'float64'
    : slotBytes(dtype) <= 2 && product(tiled.map(layersOf)) <= MOST_FLOAT32_LAYERS;
  return fitsFloat32 ? 'float32' : 'float64';
}

/** Weighs on shortened axes, and keeps the weights for the tiles that follow. */
function weigherOf({ shape: whole, tiled }: Geometry, sumType: SumType, blend: Weighted): Weigh {
  const short = geometryOf(whole, tiled.map(shortened));
  const weigh =
    blend === 'gaussian' ? gaussianWeights(short, sumType) : fadingWeights(short, sumType, blend);
  const kept = new Map<number, Weights>();
  let keptSize = 0;
  return (places, shape) => {
    const standIns = tiled.map((along, i) => standIn(along, short.tiled[i], places[i]));
    const key = standIns.reduce((index, place, i) => index * short.tiled[i].count + place, 0);
    let weights = kept.get(key);
    if (weights) return weights;
    if (keptSize > KEPT_WEIGHTS) {
      kept.clear();
      keptSize = 0;
    }
    kept.set(key, (weights = weigh(standIns, shape)));
    keptSize += weights.rows.length + weights.columns.length + KEEPING_COST;
    return weights;
  };
}

/**
 * Adds each core, weighted, to a canvas of sums. While tiles come in order, it is known which sums
 * have been begun, so the canvas needs no clearing and most of it is never read.
 */
export function blending(geometry: Geometry, sumType: SumType, blend: Weighted): Paint {
  const weigh = weigherOf(geometry, sumType, blend);
  let next: number | undefined = 0;
  return (index, core, canvas) => {
    const places = placesOf(geometry, index);
    const { origin, shape } = boxOf(geometry, places);
    const weights = weigh(places, shape);
    if (next !== undefined && index !== next) clearFrom(geometry, next, canvas);
    next = index === next ? index + 1 : undefined;
    const begun = next === undefined ? undefined : begunCells(geometry, places);
    addCore(shifted(canvas, origin), core, shape, weights, begun);
  };
}

function begunCells({ shape, tiled }: Geometry, places: Shape): number[] {
  const begun = shape.map(() => 0);
  tiled.forEach((along, i) => (begun[along.axis] = sharedBefore(along, places[i])));
  return begun;
}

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
