import type { DType, RealDType } from '../core/dtypes.js';
import { refuse } from '../core/refusal.js';
import { checkSameShape, checkShapeLimits, product } from '../core/shape.js';
import type { Tensor } from '../core/types.js';
import { checkDType, checkNumeric, readTensor } from '../input/dense.js';
import { readOptionalChoice } from '../input/options.js';
import { BlendingCanvas } from './blend.js';
import { croppingCanvas } from './canvas.js';
import type { Canvas } from './canvas.js';
import { gridOf, scaleTiles } from './geometry.js';
import type { Geometry } from './geometry.js';
import type { Fade } from './weights.js';

export type Blend = 'crop' | Fade;

export function readBlend(value: unknown): Blend {
  return readOptionalChoice(value, 'blend', ['crop', 'linear', 'cosine']);
}

/** What the first tile decides. */
interface Started {
  dtype: DType;
  tileShape: number[];
  canvas: Canvas;
}

/** Checks each tile before anything is written, and keeps track of which have come. */
export class Assembly {
  readonly #input: Geometry;
  readonly #blend: Blend;
  readonly #added: Uint8Array;
  #started: Started | undefined;

  constructor(input: Geometry, blend: Blend) {
    this.#input = input;
    this.#blend = blend;
    this.#added = new Uint8Array(product(gridOf(input)));
  }

  add(index: number, value: unknown): void {
    const name = `tile ${index}`;
    const tile = readTensor(value, name);
    if (this.#added[index]) refuse(`${name} was added before, expected each tile once`);
    const started = this.#started ?? this.#start(tile, name);
    checkDType(tile, name, started.dtype);
    checkSameShape(name, tile.shape, started.tileShape);
    started.canvas.paint(index, tile);
    this.#started = started;
    this.#added[index] = 1;
  }

  finish(): Tensor {
    const missing = this.#added.indexOf(0);
    if (missing >= 0) refuse(`tile ${missing} is missing, expected all ${this.#added.length}`);
    if (!this.#started) refuse('the result was handed over before, expected one call');
    const result = this.#started.canvas.finish();
    this.#started = undefined;
    return result;
  }

  #start(tile: Tensor, name: string): Started {
    const geometry = scaleTiles(this.#input, tile.shape, name);
    checkShapeLimits('the result', geometry.shape);
    if (this.#blend !== 'crop') checkNumeric(tile, name);
    // Empty tiles need no weights, however long their tiled axes are.
    const canvas =
      this.#blend === 'crop' || tile.data.length === 0
        ? croppingCanvas(geometry, tile.dtype)
        : new BlendingCanvas(geometry, tile.dtype as RealDType, this.#blend);
    return { dtype: tile.dtype, tileShape: tile.shape, canvas };
  }
}
