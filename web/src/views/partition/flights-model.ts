import { bucketize, dynamicPartition, quantiles, summary } from 'tensorcut';
import { binCounts, describeBucket } from '../../bins';
import { chosenSeries, type Column, type Series } from '../../columns';
import { MAX_PARTS } from '../../palette';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { checkDrawable, toNumbers } from '../../state/parse';
import { numbersOf, type NumericTensor } from '../../tensors';

export const DEFAULTS = { cuts: '0,15,60', by: '0', show: '2' };

/** In place of a list of cuts, takes them from the data. */
export const QUARTILES = 'quartiles';

const BINS = 24;

export interface Group {
  label: string;
  values: NumericTensor;
  /** How many of `values` are NaN, and so not drawn. */
  missing: number;
  /** The share of the group's values in each bin. */
  shares: number[];
}

export interface Grouping {
  by: Series;
  show: Series;
  cuts: number[];
  groups: Group[];
  snippet: Snippet;
}

export function computeGroups(columns: Column[], settings: typeof DEFAULTS): Grouping {
  const by = chosenSeries(columns, settings, 'by');
  const show = chosenSeries(columns, settings, 'show');
  const cuts =
    settings.cuts === QUARTILES ? numbersOf(quantiles(by.values, 4)) : toNumbers(settings.cuts);
  const count = cuts.length + (by.hasMissing ? 2 : 1);
  checkDrawable(count, MAX_PARTS, 'parts');

  const ids = bucketize(by.values, cuts, { nan: 'separate' });
  const parts = dynamicPartition(show.values, ids, count);
  const shortName = by.name.replace(/ \(.*\)$/, '');
  const groups = parts.map((values, id) => {
    const { count: present, missing } = summary(values);
    return {
      label: id > cuts.length ? 'missing' : describeBucket(cuts, id, 'left', shortName),
      values,
      missing,
      shares: binCounts(values, show.range, BINS).map((inBin) => inBin / (present || 1)),
    };
  });

  const code = snippet(
    ['bucketize', 'dynamicPartition'],
    [
      [
        `const ids = bucketize(keys, ${literal(cuts)}, { nan: 'separate' });`,
        `const parts = dynamicPartition(values, ids, ${count});`,
        prints(
          'parts.map((part) => part.shape[0])',
          parts.map((part) => part.shape[0]),
        ),
      ].join('\n'),
    ],
    { keys: by.values, values: show.values },
  );
  return { by, show, cuts, groups, snippet: code };
}
