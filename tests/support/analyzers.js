import {
  analyzerFromJSON,
  histogramAnalyzer,
  quantilesAnalyzer,
  sizeAnalyzer,
  summaryAnalyzer,
} from 'tensorcut';
import { throughJSON } from './samples.js';

/** One analyzer of each kind, as a function of its options. */
export const ANALYZERS = {
  size: (options) => sizeAnalyzer(options),
  summary: (options) => summaryAnalyzer(options),
  quantiles: (options) => quantilesAnalyzer(4, options),
  histogram: (options) => histogramAnalyzer([1, 3], options),
};

export const restored = (analyzer) => analyzerFromJSON(throughJSON(analyzer));

/** `count` nearly equal runs of a typed array. */
export function shardsOf(values, count) {
  const startOf = (shard) => Math.floor((shard * values.length) / count);
  return Array.from({ length: count }, (_, i) => values.subarray(startOf(i), startOf(i + 1)));
}

/** Ways to merge many analyzers into one, one side of each merge arriving through JSON. */
export const MERGE_TREES = {
  'one by one': (analyzers) => analyzers.reduce((total, next) => total.merge(restored(next))),
  'each into the next': (analyzers) =>
    analyzers.reduce((total, next) => restored(next).merge(total)),
  'in pairs': function inPairs(analyzers) {
    if (analyzers.length === 1) return analyzers[0];
    const half = analyzers.length >> 1;
    return inPairs(analyzers.slice(0, half)).merge(restored(inPairs(analyzers.slice(half))));
  },
};
