import { bucketize, dynamicPartition, summary, type Tensor } from 'tensorcut';
import { binLayers } from '../../bins';
import { describeBucket, quantileBoundaries, typedBoundaries } from '../../boundaries';
import { chosenSeries, type Series, type Table } from '../../columns';
import { MAX_PARTS } from '../../palette';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { entriesOf } from '../../state/parse';
import type { NumericTensor } from '../../tensors';

export const FORM = {
  defaults: { cuts: '0, 15, 60', by: '0', show: '2' },
  labels: { cuts: 'Cuts', by: 'Partition by', show: 'Show' },
};

/** In place of a list of cuts, takes them from the data. */
export const QUARTILES = 'quartiles';

const BINS = 24;

export interface Part {
  label: string;
  values: NumericTensor;
  /** How many of `values` are NaN, and so not drawn. */
  missing: number;
  /** The share of the part's values in each bin. */
  shares: number[];
}

export interface Partition {
  table: Table;
  by: Series;
  show: Series;
  cuts: number[];
  note?: string;
  ids: Tensor<'int32'>;
  parts: Part[];
  snippet: Snippet;
}

export function computeParts(settings: typeof FORM.defaults, table: Table): Partition {
  const entries = entriesOf(settings, FORM);
  const by = chosenSeries(table, entries.by, 'number');
  const show = chosenSeries(table, entries.show, 'number');
  const extraParts = by.hasMissing ? 2 : 1;
  const { list: cuts, note } =
    settings.cuts === QUARTILES
      ? quantileBoundaries(by, 4)
      : typedBoundaries(entries.cuts, by, MAX_PARTS - extraParts);
  const count = cuts.length + extraParts;

  const ids = bucketize(by.values, cuts, { nan: 'separate' });
  const shortName = by.name.replace(/ \(.*\)$/, '');
  const parts = dynamicPartition(show.values, ids, count).map((values, id) => {
    const { count: present, missing } = summary(values);
    const [counts] = binLayers({ values, range: show.range }, BINS);
    return {
      label: id > cuts.length ? 'missing' : describeBucket(cuts, id, 'left', shortName),
      values,
      missing,
      shares: counts.map((inBin) => inBin / (present || 1)),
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
          parts.map(({ values }) => values.shape[0]),
        ),
      ].join('\n'),
    ],
    { keys: by.values, values: show.values },
  );
  return { table, by, show, cuts, note, ids, parts, snippet: code };
}
