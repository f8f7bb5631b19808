// Uses that compiled against version 1.0.0, and so must always compile. Add to this file, but never
// change what is in it.
import * as tc from 'tensorcut';
import type {
  Analyzer,
  AnalyzerState,
  Assembler,
  DType,
  Partitioner,
  RaggedTensor,
  SparseTensor,
  Tensor,
  TensorJSON,
  TensorLike,
  Tiling,
} from 'tensorcut';

const floats = new Float32Array(4);
declare const anyFloats: Float32Array;
declare const anyInts: Int32Array;
declare const sharedFloats: Float32Array<SharedArrayBuffer>;
declare const anyTensor: Tensor;
declare const floatTensor: Tensor<'float32'>;
declare const anyInput: TensorLike;
declare const anyDType: DType;
declare const flag: boolean;
declare const image: ImageData;
const plan = tc.partitioner([0, 1, 1, 0], 2);
const grid = tc.tiling([4], { tileShape: [2] });

// A variable that is inferred from a result takes any tensor of that dtype.
export function reassign() {
  let joined = tc.concat([floats, floats]);
  joined = floatTensor;
  joined = tc.tensor(anyFloats);
  joined = tc.split(floats, 2, 0, { view: true })[0];
  joined = tc.concat([floats], 0, { out: sharedFloats });
  joined = { dtype: 'float32', shape: [4], data: anyFloats };
  joined.data = anyFloats;
  joined.shape = [2, 2];
  joined.shape.push(1);

  let { data } = tc.dynamicStitch([[0]], [floats]);
  data = anyFloats;

  const parts = tc.dynamicPartition(floats, [0, 1, 1, 0], 2);
  parts.push(floatTensor);
  parts[0] = tc.tensor(sharedFloats);

  let ids = tc.bucketize(floats, [1]);
  ids = tc.tensor(anyInts);

  let counts = plan.counts;
  counts = anyInts;

  let packed = plan.pack(floats);
  packed = { values: floatTensor, rowSplits: ids };

  let planes = tc.fromImage(image, { layout: 'chw' });
  planes = floatTensor;

  let boundaries = tc.quantiles(floats, 4);
  boundaries = tc.tensor([1, 2]);

  let statistics = tc.summary(floats);
  statistics = { count: 0, missing: 0, min: 0, max: 0, sum: 0, mean: 0, variance: 0 };

  let loose = tc.tensorFromJSON(JSON.parse('{}'));
  loose = anyTensor;
  loose = floatTensor;
  loose.dtype = 'int8';
  return [joined, data, parts, ids, counts, packed, planes, boundaries, statistics, loose];
}

// Tensors are extended, implemented, and built from their parts.
export interface Named extends Tensor {
  name: string;
}
export interface Weights<D extends DType> extends Tensor<D> {
  frozen: boolean;
}
export class Own implements Tensor<'float32'> {
  dtype = 'float32' as const;
  shape = [4];
  data = anyFloats;
}
export class OwnOfAnyDType implements Tensor {
  dtype = anyDType;
  shape = [4];
  data = anyTensor.data;
}
export interface Rows extends RaggedTensor<Tensor<'float32'>, Tensor<'int32'>> {
  label: string;
}
export interface Cells extends SparseTensor {
  label: string;
}
export const rebuilt: Tensor[] = [
  { dtype: anyTensor.dtype, shape: anyTensor.shape, data: anyTensor.data },
  { ...anyTensor, shape: [1] },
  { ...anyTensor, data: floats },
  { dtype: anyDType, shape: [4], data: floats },
  tc.tensor(floats, { dtype: anyDType }),
];
export const either: Tensor<'float32' | 'int32'> = {
  dtype: flag ? 'float32' : 'int32',
  shape: [4],
  data: flag ? floats : anyInts,
};
export const floatData: Tensor<'float32'>['data'] = anyFloats;
export const withoutData: Omit<Tensor, 'data'> = { dtype: anyDType, shape: [] };
export type DTypeIn<T> = T extends Tensor<infer D> ? D : never;
export const inferred: DTypeIn<typeof floatTensor> = 'float32';

// Generic helpers.
export const flatten = <D extends DType>(t: Tensor<D>): Tensor<D> => ({ ...t, shape: [-1] });
export const build = <D extends DType>(dtype: D, data: Tensor<D>['data']): Tensor<D> => ({
  dtype,
  shape: [data.length],
  data,
});
export const widen = <D extends DType>(t: Tensor<D>): Tensor => t;
export const dtypeOf = <D extends DType>(t: Tensor<D>): D => t.dtype;
export const halves = <D extends DType>(t: Tensor<D>): Tensor[] => tc.split(t, 2);
export const halvesOf = <T extends TensorLike>(input: T): Tensor[] => tc.split(input, 2);
export const convert = <D extends DType>(dtype: D): Tensor<D> => tc.tensor(floats, { dtype });
export const snapshot = <D extends DType>(variable: tc.Variable<D>): Tensor<D> => variable.read();
export const finish = <D extends DType>(assembler: Assembler<D>): Tensor<D> => assembler.finish();
export const fit = <R>(analyzer: Analyzer<R>): R => analyzer.update(floats).result();
export const mergeAll = <R>(all: Analyzer<R>[]) => all.reduce((a, b) => a.merge(b));
export const restore = <R>(from: Analyzer<R>): Analyzer<R> => tc.analyzerFromJSON<R>(from.toJSON());
export const keptDType: 'float32' = dtypeOf(flatten(tc.concat([floats])));
export const explicit = [
  tc.split<Float32Array>(floats, 2),
  tc.concat<Float32Array>([floats]),
  tc.dynamicPartition<Float32Array>(floats, [0], 1),
  tc.bucketize<Float32Array>(floats, [1]),
  plan.partition<Float32Array>(floats),
  grid.assembler<'uint8'>().finish(),
];

// Casts that stood in for narrowing.
export const casts = [
  anyTensor.data as Float32Array,
  anyTensor as Tensor<'float32'>,
  tc.split(anyInput, 2)[0].data as Int32Array,
  tc.analyzerFromJSON({}).result() as number,
  tc.analyzerFromJSON({}) as Analyzer<number>,
  tc.analyzerFromJSON(tc.sizeAnalyzer().toJSON()) as ReturnType<typeof tc.summaryAnalyzer>,
];
export const isFloat = (t: Tensor): t is Tensor<'float32'> => t.dtype === 'float32';

// The interfaces are implemented by wrappers and by test doubles.
export class LoggingPlan implements Partitioner {
  numPartitions = 2;
  counts = anyInts;
  partition<Input extends TensorLike>(data: Input) {
    return plan.partition(data);
  }
  pack<Input extends TensorLike>(data: Input) {
    return plan.pack(data);
  }
  stitch<Input extends TensorLike>(parts: readonly (Input | undefined)[] | RaggedTensor<Input>) {
    return plan.stitch(parts);
  }
}
export class Batches implements Analyzer<number> {
  count = 0;
  update() {
    this.count++;
    return this;
  }
  merge(other: Analyzer<number>) {
    this.count += other.result();
    return this;
  }
  result() {
    return this.count;
  }
  toJSON(): AnalyzerState {
    return { version: 1, kind: 'size', count: this.count };
  }
}
export const ownTiling: Tiling = {
  count: 1,
  grid: [1],
  tile: (input, index) => grid.tile(input, index),
  tiles: (input) => grid.tiles(input),
  assembler: () => grid.assembler(),
};
export const ownAssembler: Assembler<'float32'> = {
  add() {
    return this;
  },
  finish: () => floatTensor,
};
export const ownVariable: tc.Variable<'float32'> = {
  dtype: 'float32',
  shape: [4],
  read: () => floatTensor,
  assign() {},
};
export class Parameter extends tc.Variable<Float32Array> {}
export class OwnError extends tc.TensorcutError {}

// Functions are passed to loops, which give them more arguments.
const columns = [floats, floats];
const analyzer = tc.summaryAnalyzer();
const variable = new tc.Variable(floats);
export const partitioned: Tensor<'float32'>[][] = columns.map(plan.partition);
export const packedColumns = columns.map(plan.pack);
export const stitched: Tensor[] = partitioned.map(plan.stitch);
export const unpacked: Tensor[] = packedColumns.map(plan.stitch);
export const fromIterable = Array.from(new Set(columns), plan.partition);
export const nested = columns.map(tc.toArray);
export const roundTrip: Tensor[] = columns.map(tc.tensorToJSON).map(tc.tensorFromJSON);
export const restored = [analyzer.toJSON()].map(tc.analyzerFromJSON);
export const reads = [0, 1].map(variable.read, variable);
export const later = Promise.resolve(floats).then(plan.partition);
columns.forEach(analyzer.update, analyzer);
columns.forEach(analyzer.update.bind(analyzer));
new Set(columns).forEach(analyzer.update, analyzer);
new Map([['a', floats]]).forEach(plan.partition);
[analyzer].forEach(analyzer.merge, analyzer);
export const mapped = tc.mapTiles(floats, { tileShape: [4] }, (tile) => tile);

// Types that had no exported name were reached through the signatures.
export const bucketOptions: Parameters<typeof tc.bucketize>[2] = { closed: 'right' };
export const tileOptions: Parameters<typeof tc.tiling>[1] = { tileShape: [2], pad: 'edge' };
export const imageOptions: Parameters<typeof tc.fromImage>[1] = { layout: 'nchw' };
export const batch: Parameters<Analyzer['update']>[0] = { values: floats, rowSplits: [0, 4] };
export const partitionArguments: Parameters<typeof tc.dynamicPartition> = [floats, [0], 1];
export const ownPlan: ReturnType<typeof tc.partitioner> = new LoggingPlan();
export const cut: (value: TensorLike, count: number) => Tensor[] = tc.split;

// Options whose values are known only at run time.
export const perFlag = [
  tc.summary(floats, { reduceInstanceDims: flag }).mean,
  tc.size(floats, { reduceInstanceDims: flag }),
  tc.histogram(floats, [1], { reduceInstanceDims: flag, closed: 'right' }).missing,
  tc.split(floats, 2, 0, { view: flag }),
  tc.split(floats, 2, undefined, undefined),
  tc.concat([floats], 0, { out: flag ? floats : undefined }),
  tc.bucketize(anyInput, anyTensor, flag ? { nan: 'separate' } : undefined),
];
export const mean: number = tc.summary(floats, {}).mean + tc.summary(floats, undefined).mean;
export const counted: Analyzer<number> = tc.sizeAnalyzer();
export const sketch: Analyzer<Tensor<'float64'>> = tc.quantilesAnalyzer(4, { epsilon: 0.1 });
export const mixed: Analyzer[] = [counted, sketch, analyzer, tc.histogramAnalyzer([1])];

// Restored analyzers.
export function restoreAny(text: string) {
  let any = tc.analyzerFromJSON(JSON.parse(text));
  any = counted;
  any.merge(analyzer);
  let typed = tc.analyzerFromJSON(analyzer.toJSON());
  typed = sketch;
  const contextual: Analyzer<number> = tc.analyzerFromJSON(JSON.parse(text));
  counted.merge(tc.analyzerFromJSON(counted.toJSON()));
  analyzer.merge(tc.analyzerFromJSON(JSON.parse(text)));
  return [any, typed, contextual];
}
export const state: AnalyzerState = analyzer.toJSON();
export const version: 1 = analyzer.toJSON().version;
export const sizeState: AnalyzerState<'size'> = { version: 1, kind: 'size' };
export const json: TensorJSON = { dtype: 'int64', shape: [1], values: ['1'] };

// Tables with a row for each member of a union.
export const KINDS: Record<AnalyzerState['kind'], 0> = {
  size: 0,
  summary: 0,
  quantiles: 0,
  histogram: 0,
};
export const CODES: Record<tc.TensorcutError['code'], 0> = {
  INVALID_ARGUMENT: 0,
  OUT_OF_RANGE: 0,
  LIMIT_EXCEEDED: 0,
  UNSUPPORTED: 0,
};
