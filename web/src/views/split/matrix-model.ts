import { cumsum, pairs } from 'd3';
import { splitV, type Tensor } from 'tensorcut';
import { MAX_PARTS } from '../../palette';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { checkDrawable, toNumber, toNumbers } from '../../state/parse';
import { counting } from '../../tensors';

export const DEFAULTS = { sizes: '2,-1,1', axis: '1' };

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

export function computeSplit(settings: typeof DEFAULTS): Splitting {
  const sizes = toNumbers(settings.sizes);
  const givenAxis = toNumber(settings.axis);
  checkDrawable(sizes.length, MAX_PARTS, 'parts');

  const parts = splitV(MATRIX, sizes, givenAxis);
  const axis = (givenAxis + 2) % 2;
  const cuts = [...cumsum(parts, (part) => part.shape[axis])].slice(0, -1);

  const code = snippet(
    ['splitV', 'tensor'],
    [
      [
        `const data = Int32Array.from({ length: ${MATRIX.data.length} }, (_, i) => i);`,
        `const value = tensor(data, { shape: ${literal(MATRIX.shape)} });`,
      ].join('\n'),
      [
        `const parts = splitV(value, ${literal(sizes)}, ${givenAxis});`,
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
