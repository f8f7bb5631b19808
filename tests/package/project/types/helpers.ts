// A library of the user's own, whose inferred types must all have names that it can import.
import * as tc from 'tensorcut';

const perPosition = { reduceInstanceDims: false } as const;

export const describe = (x: Float32Array) => tc.summary(x);
export const describeColumns = (x: tc.Tensor) => tc.summary(x, perPosition);
export const count = (x: tc.Tensor) => tc.histogram(x, [1], perPosition);
export const rows = (x: tc.Tensor) => tc.toArray(x);
export const halves = <T extends tc.TensorLike>(x: T) => tc.split(x, 2);
export const buckets = <T extends tc.TensorLike | tc.SparseTensor>(x: T) => tc.bucketize(x, [1]);
export const tiles = (x: Float32Array) => [...tc.tiling([4], { tileShape: [2] }).tiles(x)];
export const packed = (x: Float32Array) => tc.partitioner([0], 1).pack(x);
export const state = () => tc.summaryAnalyzer().toJSON();
export const { partition, pack, stitch } = tc.partitioner([0], 1);
export const { update, merge } = tc.summaryAnalyzer();
export const { tile, assembler } = tc.tiling([4], { tileShape: [2] });
