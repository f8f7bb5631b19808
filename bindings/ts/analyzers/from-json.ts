import { operation } from '../input/operation.js';
import { readChoice } from '../input/options.js';
import type { Fields } from '../input/options.js';
import { DatasetAnalyzer } from './analyzer.js';
import type { Analyzer, Statistic } from './analyzer.js';
import { HistogramStatistic } from './histogram.js';
import { QuantilesStatistic } from './quantiles/statistic.js';
import { loadRule } from './saved-rule.js';
import { SizeStatistic } from './size.js';
import { unseal } from './state.js';
import { SummaryStatistic } from './summary.js';

function statisticOf(state: Fields): Statistic {
  switch (readChoice(state.kind, 'state.kind', ['size', 'summary', 'quantiles', 'histogram'])) {
    case 'size':
      return new SizeStatistic();
    case 'summary':
      return new SummaryStatistic();
    case 'quantiles':
      return new QuantilesStatistic(state.numBuckets, state.epsilon);
    case 'histogram':
      return new HistogramStatistic(loadRule(state));
  }
}

/**
 * Continues an analyzer from what its `toJSON` gave, in this or any later version. In TypeScript,
 * name the type of its result: `analyzerFromJSON<number>(state)`.
 *
 * @example
 * ```js
 * const saved = JSON.stringify(sizeAnalyzer().update([1, 2]));
 * analyzerFromJSON(JSON.parse(saved)).update([3]).result(); // => 3
 * ```
 */
export function analyzerFromJSON<Result = unknown>(state: unknown): Analyzer<Result> {
  return operation('analyzerFromJSON', () => {
    const saved = unseal(state);
    const reduces = readChoice(saved.reduceInstanceDims, 'state.reduceInstanceDims', [true, false]);
    return new DatasetAnalyzer(statisticOf(saved), reduces, saved);
  });
}
