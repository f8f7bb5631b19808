import { cumsum, pairs, sum } from 'd3';
import { splitV, type Tensor } from 'tensorcut';
import { MAX_PARTS } from '../../palette';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { entriesOf, type Entry } from '../../state/parse';
import { counting } from '../../tensors';

export const FORM = {
  defaults: { sizes: '2,-1,1', axis: '1' },
  labels: { sizes: 'Sizes', axis: 'Axis' },
};

export const AXES = { 0: '0: rows', 1: '1: columns' };

export const MATRIX = counting([4, 8]);

export interface Splitting {
  axis: number;
  parts: Tensor<'int32'>[];
  /** Where each part but the last ends. */
  cuts: number[];
  /** The part whose size is -1, or -1. */
  inferred: number;
  snippet: Snippet;
}

function readSizes(entry: Entry, axis: number): number[] {
  const length = MATRIX.shape[axis];
  const sizes = entry.text
    .split(/[\s,;[\]]+/)
    .filter(Boolean)
    .map((text) => entry.number(text));
  const odd = sizes.find((size) => !Number.isInteger(size) || size < -1);
  if (odd !== undefined) throw entry.refusal(`${odd} is not a whole number of 0 or more, nor -1.`);
  if (sizes.length > MAX_PARTS)
    throw entry.refusal(`this page has colours for up to ${MAX_PARTS}.`);

  const given = sizes.filter((size) => size >= 0);
  if (sizes.length > given.length + 1) throw entry.refusal('only one may be -1.');
  const total = sum(given);
  if (total > length || (total < length && given.length === sizes.length)) {
    throw entry.refusal(
      `they add up to ${total}, and there are ${length} ${axis === 0 ? 'rows' : 'columns'}.`,
    );
  }
  return sizes;
}

export function computeSplit(settings: typeof FORM.defaults): Splitting {
  const entries = entriesOf(settings, FORM);
  const axis = Number(entries.axis.choice(AXES));
  const sizes = readSizes(entries.sizes, axis);

  const parts = splitV(MATRIX, sizes, axis);
  const cuts = [...cumsum(parts, (part) => part.shape[axis])].slice(0, -1);

  const code = snippet(
    ['splitV', 'tensor'],
    [
      [
        `const data = Int32Array.from({ length: ${MATRIX.data.length} }, (_, i) => i);`,
        `const value = tensor(data, { shape: ${literal(MATRIX.shape)} });`,
      ].join('\n'),
      [
        `const parts = splitV(value, ${literal(sizes)}, ${axis});`,
        prints(
          'parts.map((part) => part.shape)',
          parts.map((part) => part.shape),
        ),
      ].join('\n'),
    ],
  );
  return { axis, parts, cuts, inferred: sizes.indexOf(-1), snippet: code };
}

/** The `sizes` setting that cuts an axis at the given places. */
export function sizesFor(cuts: number[], axis: number, inferred: number): string {
  return pairs([0, ...cuts, MATRIX.shape[axis]])
    .map(([start, end], part) => (part === inferred ? -1 : end - start))
    .join();
}
