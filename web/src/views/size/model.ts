import { range } from 'd3';
import { sizeAnalyzer } from 'tensorcut';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { toChoice, toWhole } from '../../state/parse';
import { numbersOf } from '../../tensors';
import { KINDS, makeRows, POSITIONS, toBatch, type Batch, type Kind, type Rows } from './batches';

export const DEFAULTS = { misfit: 'off', batches: '1', rows: '3', kind: 'sparse' };

export const MAX_BATCHES = 8;
const MAX_ROWS = 5;

export interface Stream {
  kind: Kind;
  batches: Batch[];
  newest: Rows;
  total: number;
  /** The counts by position after each batch. */
  history: number[][];
}

function runStream(kind: Kind, count: number, height: number, hasMisfit: boolean): Stream {
  const allRows = range(count).map((batch) => {
    const isMisfit = hasMisfit && batch > 0 && batch === count - 1;
    return makeRows(kind, batch, height, isMisfit ? POSITIONS + 1 : POSITIONS);
  });
  const batches = allRows.map((rows) => toBatch(kind, rows));

  const whole = sizeAnalyzer();
  const byPosition = sizeAnalyzer({ reduceInstanceDims: false });
  const history = batches.map((batch) => {
    whole.update(batch);
    return numbersOf(byPosition.update(batch).result());
  });
  return { kind, batches, newest: allRows[count - 1], total: whole.result(), history };
}

function streamSnippet({ batches, total, history }: Stream): Snippet {
  return snippet(
    ['sizeAnalyzer'],
    [
      [
        `const whole = sizeAnalyzer();`,
        `const byPosition = sizeAnalyzer({ reduceInstanceDims: false });`,
        `for (const batch of batches()) {`,
        `  whole.update(batch);`,
        `  byPosition.update(batch);`,
        `}`,
        prints('whole.result()', total),
        prints('[...byPosition.result().data]', history[history.length - 1].map(BigInt)),
      ].join('\n'),
      ['function* batches() {', ...batches.map((batch) => `  yield ${literal(batch)};`), '}'].join(
        '\n',
      ),
    ],
  );
}

export function computeStreams(settings: typeof DEFAULTS) {
  const count = toWhole(settings.batches, 1, MAX_BATCHES);
  const height = toWhole(settings.rows, 1, MAX_ROWS);
  const chosen = toChoice(settings.kind, KINDS);
  const kinds = Object.keys(KINDS) as Kind[];
  const streams = kinds.map((kind) => runStream(kind, count, height, settings.misfit === 'on'));
  return { count, height, chosen, streams, snippet: streamSnippet(streams[kinds.indexOf(chosen)]) };
}
