export { quantiles, quantilesAnalyzer } from './quantiles.js';
export type { QuantilesAnalyzerOptions, QuantilesOptions } from './quantiles.js';
