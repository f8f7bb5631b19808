import { expectTypeOf } from 'expect-type';
import {
  analyzerFromJSON,
  histogram,
  histogramAnalyzer,
  partitioner,
  size,
  sizeAnalyzer,
  summary,
  summaryAnalyzer,
} from 'tensorcut';
import type { Analyzer, StateVersion, Summary } from 'tensorcut';

const values = new Float32Array(2);
const groups = partitioner([0, 1], 2);

// Groups give tensors, and the other options leave the result as it is.
expectTypeOf(size(values, { groups }).dtype).toEqualTypeOf<'int64'>();
expectTypeOf(summary(values, { groups, weights: values }).mean.dtype).toEqualTypeOf<'float64'>();
expectTypeOf(histogram(values, [1], { groups }).missing.dtype).toEqualTypeOf<'float64'>();
expectTypeOf(summary(values, { where: [true, false], noData: 1n }).mean).toEqualTypeOf<number>();

const grouped = summaryAnalyzer({ numGroups: 2 }).update(values, { groups });
expectTypeOf(grouped.result().mean.dtype).toEqualTypeOf<'float64'>();
expectTypeOf(grouped.toJSON().version).toEqualTypeOf<2>();
export const all: Analyzer<unknown, StateVersion>[] = [
  grouped,
  sizeAnalyzer(),
  histogramAnalyzer([1], { numGroups: 2, closed: 'right' }),
];

// A restored analyzer needs no cast: its result is inferred, or named for parsed text.
const restored = analyzerFromJSON(summaryAnalyzer().toJSON()).update(values);
expectTypeOf(restored.result().mean).toEqualTypeOf<number>();
summaryAnalyzer().merge(restored.merge(summaryAnalyzer()));
expectTypeOf(
  analyzerFromJSON(grouped.toJSON()).merge(grouped).result().mean.dtype,
).toEqualTypeOf<'float64'>();
expectTypeOf(analyzerFromJSON<Summary>(JSON.parse('')).result().mean).toEqualTypeOf<number>();
grouped.merge(analyzerFromJSON(JSON.parse('')));

// @ts-expect-error a size has no mean
export const mean: unknown = analyzerFromJSON(sizeAnalyzer().toJSON()).result().mean;
// @ts-expect-error size reads no values
size(values, { noData: 0 });
// @ts-expect-error only the one-shot functions take weights
grouped.update(values, { groups, weights: values });
// @ts-expect-error ids are no plan
summary(values, { groups: [0, 1] });
// @ts-expect-error only an analyzer has a number of groups
summary(values, { numGroups: 2 });
