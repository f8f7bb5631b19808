export { quantiles, quantilesAnalyzer } from './quantiles.js';
