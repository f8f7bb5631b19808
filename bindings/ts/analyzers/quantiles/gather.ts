// Puts the values of a batch in order of position.
import { blockOf } from '../../blocks/block.js';
import { copyBlock } from '../../blocks/copy.js';
import { allocate, vector } from '../../core/storage.js';
import type { RealTensor } from '../../core/types.js';
import { makePlan } from '../../groups/plan.js';
import { packRows } from '../../groups/route.js';
import type { Placed } from '../placement.js';
import type { Gathered } from './exact.js';

export function gather({ values, positions, places }: Placed<RealTensor>): Gathered {
  if (!places) return gatherColumns(values, positions);
  const { dtype } = values;
  const plan = makePlan(vector('int32', places), positions);
  const { data } = packRows(plan, vector(dtype, values.data));
  return { dtype, data, weights: undefined, lengths: plan.counts };
}

function gatherColumns({ dtype, data }: RealTensor, columns: number): Gathered {
  const rows = data.length / columns;
  const lengths = allocate('int32', columns).fill(rows);
  if (columns === 1 || rows === 1) return { dtype, data, weights: undefined, lengths };
  const shape = [columns, rows];
  const transposed = allocate(dtype, data.length);
  const source = { dtype, data, offset: 0, strides: [1, columns] };
  copyBlock(blockOf({ dtype, shape, data: transposed }), source, shape);
  return { dtype, data: transposed, weights: undefined, lengths };
}
