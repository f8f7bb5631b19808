// Finds the position that each value of a batch counts towards.
import { checkLimit, MAX_POSITIONS } from '../core/limits.js';
import { refuse } from '../core/refusal.js';
import { formatShape, product, rejectShape, sameShape } from '../core/shape.js';
import { allocate, copyRange, vector } from '../core/storage.js';
import type { RealTensor, Tensor } from '../core/types.js';
import type { ParsedBatch, RaggedBatch } from '../input/batch.js';
import { checkNumeric } from '../input/dense.js';
import { streamIds } from '../input/ids.js';
import { checkSparseIndices } from '../input/sparse-indices.js';
import { tally } from '../groups/tally.js';

/** The positions of a dataset. With ragged batches, `shape[0]` is the longest row so far. */
export interface Instance {
  shape: number[];
  ragged: boolean;
}

export function checkPositions(shape: readonly number[]): void {
  const positions = product(shape.map((dimension) => dimension || 1));
  checkLimit(`the number of positions in ${formatShape(shape)}`, positions, MAX_POSITIONS);
}

export function instanceOf(batch: ParsedBatch): Instance {
  const ragged = batch.kind === 'ragged';
  const shape = batch.kind === 'sparse' ? batch.dimensions : batch.values.shape;
  if (shape.length === 0) rejectShape(batch.name, shape, 'a batch dimension to reduce');
  const instance = ragged ? [longestRow(batch), ...shape.slice(1)] : shape.slice(1);
  checkPositions(instance);
  return { shape: instance, ragged };
}

function longestRow({ name, rowSplits, rowStarts }: RaggedBatch): number {
  if (rowSplits.length > 1) {
    refuse(
      `${name} has ${rowSplits.length} levels of rows, expected 1 per position`,
      'UNSUPPORTED',
    );
  }
  let longest = 0;
  for (let row = 1; row < rowStarts.length; row++) {
    longest = Math.max(longest, rowStarts[row] - rowStarts[row - 1]);
  }
  return longest;
}

/** The instance of a dataset with both. Positions keep their numbers as ragged rows grow. */
export function combine(known: Instance | undefined, added: Instance, name: string): Instance {
  if (!known) return added;
  if (known.ragged !== added.ragged) {
    const [is, was] = added.ragged ? ['ragged', 'dense or sparse'] : ['not ragged', 'ragged'];
    refuse(`${name} is ${is}, expected ${was} like the batches before`);
  }
  const fixed = Number(known.ragged);
  if (!sameShape(known.shape.slice(fixed), added.shape.slice(fixed))) {
    refuse(
      `${name} has instance shape ${formatShape(added.shape)}, expected ` +
        `${formatShape(known.shape)} like the batches before`,
    );
  }
  return known.ragged && known.shape[0] > added.shape[0] ? known : added;
}

/** Value i is at `places[i]`, or, with no `places`, at i modulo `positions`. */
export interface Placed<Values extends Tensor = Tensor> {
  values: Values;
  positions: number;
  places?: Int32Array;
}

/** `positions` is 1 when the whole dataset is reduced. */
export function place(batch: ParsedBatch, positions: number): Placed {
  const { values } = batch;
  if (batch.kind === 'dense' || positions <= 1) {
    if (batch.kind === 'sparse') checkSparseIndices(batch);
    return { values, positions };
  }

  const places = allocate('int32', product(values.shape));
  if (batch.kind === 'sparse') {
    checkSparseIndices(batch, (block, count, start) => {
      copyRange(places, start, block, 0, count);
    });
  } else {
    const { rowStarts } = batch;
    const width = product(values.shape.slice(1));
    for (let row = 1, at = 0; row < rowStarts.length; row++) {
      const length = Math.min((rowStarts[row] - rowStarts[row - 1]) * width, positions);
      for (let position = 0; position < length; position++) places[at++] = position;
    }
  }
  return { values, positions, places };
}

export function placeNumbers(batch: ParsedBatch, positions: number): Placed<RealTensor> {
  const values = checkNumeric(batch.values, batch.name);
  return { ...place(batch, positions), values };
}

/** Adds the number of values at each position to `counts`. */
export function countByPosition(counts: Float64Array, { values, positions, places }: Placed): void {
  if (places) {
    tally(counts, places.length, (count) => {
      streamIds(vector('int32', places), { name: 'positions', end: positions }, count);
    });
  } else {
    const rows = product(values.shape) / positions;
    for (let position = 0; position < positions; position++) counts[position] += rows;
  }
}
