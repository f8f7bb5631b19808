// Applies prepared boundaries to a batch.
import { blockOf, copyRuns, shifted } from '../blocks/block.js';
import { forEachBucketBox } from '../boundaries/boxes.js';
import { checkSuitsRule } from '../boundaries/rule.js';
import { isFloat } from '../core/dtypes.js';
import { product } from '../core/shape.js';
import { copyOf, copyRange } from '../core/storage.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { RaggedTensor, RealTensor, Tensor } from '../core/types.js';
import type { ParsedBatch } from '../input/batch.js';
import { checkSparseIndices } from '../input/sparse-indices.js';
import { narrowIds } from '../kernels/ids.js';
import { withWindow } from '../kernels/window.js';
import type { Window } from '../kernels/window.js';
import type { Destination } from '../output/destination.js';
import { readBucketType } from './settings.js';
import type { Settings } from './settings.js';
import type { BucketType } from './types.js';

/** Gives a tensor, or a sparse or ragged one with a copy of the batch's structure. */
export function apply(settings: Settings, batch: ParsedBatch, destination: Destination): unknown {
  const { rule } = settings.prepared;
  const values = checkSuitsRule(batch, rule);
  const dtype = bucketTypeFor(settings, values, destination);
  if (batch.kind === 'sparse') checkSparseIndices(batch);
  // Copied first, so that `out` is unwritten if memory runs out.
  const structure = batch.kind === 'dense' ? undefined : structureOf(batch);

  const result = destination.tensor(dtype, values.shape);
  if (rule.positions.length === 0) fillByOneList(result, values, settings);
  else fillByPosition(result, values, settings);
  const buckets = destination.handOver(result);
  return structure ? structure(buckets) : buckets;
}

function structureOf(batch: Exclude<ParsedBatch, { kind: 'dense' }>): (values: Tensor) => unknown {
  if (batch.kind === 'sparse') {
    const [indices, denseShape] = [copyOf(batch.indices), copyOf(batch.denseShape)];
    return (values) => ({ indices, values, denseShape });
  }
  const levels = batch.rowSplits.map(copyOf);
  return (leaves) =>
    levels.reduceRight<Tensor | RaggedTensor>(
      (values, rowSplits) => ({ values, rowSplits }),
      leaves,
    );
}

function bucketTypeFor(settings: Settings, values: RealTensor, { reused }: Destination) {
  const { prepared, noData, dtype } = settings;
  const mayBeMissing = isFloat(values.dtype) || noData !== undefined;
  const highest = mayBeMissing ? prepared.nanBucket : prepared.rule.length;
  if (dtype) return readBucketType(dtype, 'dtype', highest);
  return reused ? readBucketType(reused.dtype, 'the dtype of out', highest) : 'int32';
}

/** `buckets` itself for int32, and else a copy that lasts for the window's scope. */
function inDType(window: Window, dtype: BucketType, buckets: Int32Array, count: number) {
  if (dtype === 'int32') return buckets;
  const narrowed = window.reserve(dtype, count);
  narrowIds(buckets, count, dtype, narrowed);
  return narrowed;
}

function fillByOneList(
  result: Tensor<BucketType>,
  { dtype, data }: RealTensor,
  { prepared, noData }: Settings,
): void {
  const { length } = data;
  withWindow((window) => {
    const search = prepared.openSearch(window, dtype, length, noData);
    for (let start = 0; start < length; start += BLOCK_ELEMENTS) {
      window.scope(() => {
        const count = Math.min(BLOCK_ELEMENTS, length - start);
        const values = window.reserve(dtype, count);
        const buckets = window.reserve('int32', count);
        copyRange(values, 0, data, start, count);
        search.find(values, buckets);
        result.data.set(inDType(window, result.dtype, buckets, count), start);
      });
    }
  });
}

function fillByPosition(
  { dtype, data }: Tensor<BucketType>,
  values: RealTensor,
  { prepared, noData }: Settings,
): void {
  const columns = product(prepared.rule.positions);
  const matrix = { dtype, data, offset: 0, strides: [columns, 1] };
  forEachBucketBox(prepared, values, columns, noData, (buckets, { origin, shape }) => {
    withWindow((window) => {
      const box = blockOf({ dtype, shape, data: inDType(window, dtype, buckets, product(shape)) });
      copyRuns(shifted(matrix, origin), box, shape);
    });
  });
}
