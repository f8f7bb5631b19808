import { isFloat, slotBytes } from '../core/dtypes.js';
import type { DType, RealDType } from '../core/dtypes.js';
import { product, sameShape } from '../core/shape.js';
import { checkNumeric } from '../input/dense.js';
import type { View } from './cutter.js';
import { gaussianWeights } from './gaussian.js';
import { geometryOf } from './geometry.js';
import type { Geometry } from './geometry.js';
import type { Blend } from './options.js';
import type { Plan } from './plan.js';
import { resultGeometry } from './scale.js';
import { KEEPING_COST, KEPT_WEIGHTS, LARGEST_REMEMBERED_TILE } from './tuning.js';
import { fadingWeights, layersOf, shortened, standIn } from './weights.js';
import type { SumType, Weigh, Weights } from './weights.js';

/** How the tiles that come back are joined, which follows from the first of them. */
export interface Joining {
  blend: Blend;
  dtype: DType;
  /** Of the result. */
  geometry: Geometry;
  /** Absent when tiles are cropped. */
  weighing: { sumType: SumType; weigh: Weigh } | undefined;
}

type Weighted = Exclude<Blend, 'crop'>;

/** The float32 sum of this many 16-bit integers' shares is still within a half of the true one. */
const MOST_FLOAT32_LAYERS = 32;

function sumTypeOf({ tiled }: Geometry, dtype: RealDType): SumType {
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

/** A plan that serves frame after frame works this out once. */
export function joiningOf(plan: Plan, blend: Blend, first: View, name: string): Joining {
  const { dtype, shape } = first;
  const last = plan.lastJoining;
  if (last?.blend === blend && last.dtype === dtype && sameShape(last.geometry.tileShape, shape)) {
    return last;
  }
  const geometry = resultGeometry(plan.geometry, plan.layout, shape, name);
  const joining: Joining = { blend, dtype, geometry, weighing: undefined };
  if (blend !== 'crop') {
    const sumType = sumTypeOf(geometry, checkNumeric(first, name).dtype);
    // Weights wait for the first tile that is painted, since the result may yet be refused.
    let weigher: Weigh | undefined;
    const weigh: Weigh = (...core) => (weigher ??= weigherOf(geometry, sumType, blend))(...core);
    if (!shape.includes(0)) joining.weighing = { sumType, weigh };
  }
  if (product(shape) <= LARGEST_REMEMBERED_TILE) plan.lastJoining = joining;
  return joining;
}
