import { dynamicPartition, dynamicStitch, tensor, toArray } from 'tensorcut';
import { MAX_PARTS } from '../../palette';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { checkDrawable, toNumber } from '../../state/parse';
import { counting, numbersOf } from '../../tensors';

export const DEFAULTS = { ids: '0,2,1,0,2,2,0,1', parts: '3' };

export const ROWS = Array.from({ length: 8 }, (_, row) => [10 * row + 10, 10 * row + 11]);

export interface Journey {
  ids: number[];
  /** Each part's rows, and where in the input each came from. */
  parts: { rows: number[][]; origins: number[] }[];
  stitched: number[][];
  snippet: Snippet;
}

export function computeJourney(settings: typeof DEFAULTS): Journey {
  const ids = settings.ids.split(',').map(toNumber);
  const count = toNumber(settings.parts);
  checkDrawable(count, MAX_PARTS, 'parts');

  const parts = dynamicPartition(tensor(ROWS), ids, count);
  const origins = dynamicPartition(counting([ROWS.length]), ids, count);
  const stitched = toArray(dynamicStitch(origins, parts)) as number[][];

  const code = snippet(
    ['dynamicPartition', 'dynamicStitch', 'toArray'],
    [
      [
        `const data = [`,
        `  ${literal(ROWS.slice(0, 4)).slice(1, -1)},`,
        `  ${literal(ROWS.slice(4)).slice(1, -1)},`,
        `];`,
        `const ids = ${literal(ids)};`,
        `const parts = dynamicPartition(data, ids, ${count});`,
        prints('toArray(parts[0])', toArray(parts[0])),
      ].join('\n'),
      [
        `const origins = dynamicPartition([...ids.keys()], ids, ${count});`,
        `const stitched = dynamicStitch(origins, parts);`,
        prints('toArray(stitched)[1]', stitched[1]),
      ].join('\n'),
    ],
  );
  return {
    ids,
    parts: parts.map((part, id) => ({
      rows: toArray(part) as number[][],
      origins: numbersOf(origins[id]),
    })),
    stitched,
    snippet: code,
  };
}
