import { dynamicPartition, dynamicStitch, tensor, toArray } from 'tensorcut';
import { plural } from '../../format';
import { MAX_PARTS } from '../../palette';
import { quote } from '../../refusal';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { entriesOf, isWithin, toNumber } from '../../state/parse';
import { counting, numbersOf } from '../../tensors';

export const FORM = {
  defaults: { ids: '0,2,1,0,2,2,0,1', parts: '3' },
  labels: { ids: 'Ids', parts: 'Parts' },
};

export const PARTS = { min: 1, max: MAX_PARTS };

export const ROWS = Array.from({ length: 8 }, (_, row) => [10 * row + 10, 10 * row + 11]);

export interface Journey {
  ids: number[];
  /** Each part's rows, and where in the input each came from. */
  parts: { rows: number[][]; origins: number[] }[];
  stitched: number[][];
  snippet: Snippet;
}

export const isId = (text: string, count: number) =>
  isWithin(toNumber(text), { min: 0, max: count - 1 });

export function computeJourney(settings: typeof FORM.defaults): Journey {
  const entries = entriesOf(settings, FORM);
  const count = entries.parts.whole(PARTS);
  const typed = settings.ids.split(',');
  if (typed.length !== ROWS.length) {
    throw entries.ids.refusal(
      `the address has ${plural(typed.length, 'id')} for ${ROWS.length} rows.`,
    );
  }
  const wrong = typed.findIndex((id) => !isId(id, count));
  if (wrong >= 0) {
    const allowed = `With ${plural(count, 'part')}, an id is a whole number from 0 to ${count - 1}.`;
    throw entries.ids.refusal(
      `row ${wrong} has ${typed[wrong] ? quote(typed[wrong]) : 'none'}. ${allowed}`,
    );
  }
  const ids = typed.map(toNumber);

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
