import { range } from 'd3';
import { sizeAnalyzer, TensorcutError } from 'tensorcut';
import { Refusal } from '../../refusal';
import { literal, prints, snippet, type Snippet } from '../../snippet';
import { entriesOf } from '../../state/parse';
import { numbersOf } from '../../tensors';
import { KINDS, makeRows, POSITIONS, toBatch, type Batch, type Kind, type Rows } from './batches';

/** In place of a number of batches, lets them stream in. */
export const PLAYING = 'playing';

export const FORM = {
  defaults: { misfit: 'off', batches: PLAYING, rows: '3', kind: 'sparse' },
  labels: {
    misfit: 'Make the newest batch too wide',
    batches: 'Batches',
    rows: 'Rows in a batch',
    kind: 'Kind of batch',
  },
};

export const BATCHES = { min: 1, max: 8 };
export const ROWS = { min: 1, max: 5 };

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
    const isMisfit = hasMisfit && batch === count - 1;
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

function runStreams(count: number, height: number, hasMisfit: boolean): Stream[] {
  try {
    return (Object.keys(KINDS) as Kind[]).map((kind) => runStream(kind, count, height, hasMisfit));
  } catch (error) {
    if (!(hasMisfit && error instanceof TensorcutError)) throw error;
    throw new Refusal(
      `The analyzer refuses batch ${count}: its rows have ${POSITIONS + 1} positions, and those before it have ${POSITIONS}.`,
      'misfit',
    );
  }
}

/** `played` is the number of batches that have streamed in, for when the address fixes none. */
export function computeStreams(settings: typeof FORM.defaults, played: number) {
  const { batches, rows, kind, misfit } = entriesOf(settings, FORM);
  const count = batches.text === PLAYING ? played : batches.whole(BATCHES);
  const height = rows.whole(ROWS);
  const chosen = kind.choice(KINDS);
  if (misfit.isOn() && count === 1)
    throw misfit.refusal('the first batch sets the width, so this takes two or more.');
  const streams = runStreams(count, height, misfit.isOn());
  const code = streamSnippet(streams.find((stream) => stream.kind === chosen)!);
  return { count, height, chosen, streams, snippet: code };
}
