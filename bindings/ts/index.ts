export { TensorcutError } from './core/errors.js';
export type { DType } from './core/dtypes.js';
export type { RaggedTensor, SparseTensor, Tensor, TensorLike } from './core/types.js';

export { tensor } from './tensor/tensor.js';
export { toArray } from './tensor/to-array.js';
export { tensorFromJSON, tensorToJSON } from './tensor/json.js';
export type { TensorJSON } from './tensor/json.js';

export { dynamicPartition, partitioner } from './partition/partition.js';
export type { Partitioner } from './partition/partition.js';
export { dynamicStitch } from './partition/stitch.js';

export { concat, split, splitV } from './cut/split.js';
export { concatND, splitND } from './cut/split-nd.js';
export { assignVariableConcatND, readVariableSplitND, Variable } from './cut/variable.js';

export { bucketize } from './buckets/bucketize.js';

export type { Analyzer } from './analyzers/analyzer.js';
export type { AnalyzerState } from './analyzers/state.js';
export { analyzerFromJSON } from './analyzers/from-json.js';
export { size, sizeAnalyzer } from './analyzers/size.js';
export { summary, summaryAnalyzer } from './analyzers/summary.js';
export { quantiles, quantilesAnalyzer } from './analyzers/quantiles.js';
export { histogram, histogramAnalyzer } from './analyzers/histogram.js';

export { tiling } from './tiles/tiling.js';
export type { Assembler, Tiling } from './tiles/tiling.js';
export { mapTiles } from './tiles/map-tiles.js';
export { fromImage, toImage } from './tiles/images.js';

export { fromArrow } from './neighbours/from-arrow.js';
