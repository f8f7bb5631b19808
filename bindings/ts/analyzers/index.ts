export type { Analyzer } from './analyzer.js';
export type { AnalyzerState } from './state.js';
export { analyzerFromJSON } from './from-json.js';
export { size, sizeAnalyzer } from './size.js';
export { summary, summaryAnalyzer } from './summary.js';
export { histogram, histogramAnalyzer } from './histogram.js';
