import { operation } from '../input/operation.js';
import { readChoice } from '../input/options.js';
import type { Fields } from '../input/options.js';
import { DatasetAnalyzer } from './analyzer.js';
import type { Analyzer, Statistic } from './analyzer.js';
import { HistogramStatistic } from './histogram.js';
import { QuantilesStatistic } from './quantiles/statistic.js';
import { loadRule } from './saved-rule.js';
import { SizeStatistic } from './size.js';
import { loadCount, unseal } from './state.js';
import type { AnalyzerKind, AnalyzerState, StateVersion } from './state.js';
import { SummaryStatistic } from './summary.js';

function statisticOf(state: Fields): Statistic {
  switch (readChoice(state.kind, 'state.kind', ['size', 'summary', 'quantiles', 'histogram'])) {
    case 'size':
      return new SizeStatistic();
    case 'summary':
      return new SummaryStatistic();
    case 'quantiles':
      return new QuantilesStatistic(state.probabilities ?? state.numBuckets, state.epsilon);
    case 'histogram':
      return new HistogramStatistic(loadRule(state));
  }
}

/**
 * An analyzer whose result is known from the type of its saved state. Only the state itself tells
 * its kind for sure, so a variable of this type may also hold any other analyzer.
 *
 * @category Analyzers
 */
export interface RestoredAnalyzer<Result, Version extends StateVersion = 1> extends Analyzer<
  Result,
  Version
> {
  /** Adds all that another analyzer of the same kind and settings has seen. */
  merge(other: Analyzer<unknown, Version>): this;
  /* eslint-disable @typescript-eslint/no-unnecessary-type-parameters, @typescript-eslint/unified-signatures
     -- TypeScript compares overloads without their type parameters, which is what lets others in. */
  /** The result so far. */
  result<Known extends Result = Result>(): Known;
  /** @hidden */
  result<Known extends Result = Result>(..._: []): Known;
  /* eslint-enable */
}

/**
 * Continues an analyzer from what its `toJSON` gave, in this or any earlier release.
 *
 * In TypeScript, the type of its result is inferred from that of the state. For parsed text, name
 * it: `analyzerFromJSON<Summary>(JSON.parse(text))`.
 *
 * @param state - Plain data, with its keys in any order. It is not kept.
 * @throws `INVALID_ARGUMENT` for state that was cut or edited, and `UNSUPPORTED` for that of a later
 * version.
 * @example
 * ```js
 * const saved = JSON.stringify(sizeAnalyzer().update([1, 2]));
 * analyzerFromJSON(JSON.parse(saved)).update([3]).result(); // => 3
 * ```
 * @category Analyzers
 */
export function analyzerFromJSON<Result, Version extends StateVersion>(
  state: AnalyzerState<AnalyzerKind, Version, Result>,
): RestoredAnalyzer<Result, Version>;
/**
 * Continues an analyzer from state of any type. Name the type of its result:
 * `analyzerFromJSON<Summary>(JSON.parse(text))`.
 *
 * @category Analyzers
 */
export function analyzerFromJSON<Result = unknown, Version extends StateVersion = 1>(
  state: unknown,
): Analyzer<Result, Version>;
export function analyzerFromJSON(state: unknown): Analyzer<unknown, StateVersion> {
  return operation('analyzerFromJSON', () => {
    const saved = unseal(state);
    const options = {
      reduceInstanceDims: readChoice(saved.reduceInstanceDims, 'state.reduceInstanceDims', [
        true,
        false,
      ]),
      numGroups:
        saved.version === 1 || saved.numGroups === null
          ? undefined
          : loadCount(saved.numGroups, 'state.numGroups'),
    };
    return new DatasetAnalyzer(statisticOf(saved), options, saved);
  });
}
