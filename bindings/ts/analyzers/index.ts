export type { Analyzer } from './analyzer.js';
export { analyzerFromJSON } from './from-json.js';
export type { RestoredAnalyzer } from './from-json.js';
export { histogram, histogramAnalyzer } from './histogram.js';
export type {
  Histogram,
  HistogramAnalyzerOptions,
  HistogramOf,
  HistogramOptions,
} from './histogram.js';
export type {
  GroupsOption,
  NumGroupsOption,
  ReduceOptions,
  SampleOptions,
  UpdateOptions,
  ValueOptions,
  WhereOption,
} from './options.js';
export { size, sizeAnalyzer } from './size.js';
export type { Size, SizeOptions } from './size.js';
export type { AnalyzerKind, AnalyzerState, StateVersion } from './state.js';
export { summary, summaryAnalyzer } from './summary.js';
export type { Summary, SummaryOf } from './summary.js';
