import { LARGE, MAIN, SMALL, TINY } from '../sizes.js';
import { COPY, OURS, inCopies, rivalsOf, speedup } from '../targets.js';
import { formatFigure, formatRatio, formatTime } from './format.js';

/** A Markdown table. `columns` maps each heading to its cell; empty columns are left out. */
function table(items, columns) {
  if (items.length === 0) return 'None.';
  const filled = Object.entries(columns).filter(([, cell]) => items.some(cell));
  const row = (cells) => `| ${cells.join(' | ')} |`;
  return [
    row(filled.map(([heading]) => heading)),
    row(filled.map(() => '---')),
    ...items.map((item) => row(filled.map(([, cell]) => cell(item) || ''))),
  ].join('\n');
}

function verdictText(verdict) {
  // Ratios are already in the other columns.
  const figure = verdict.unit === ' kB' ? ` (${formatFigure(verdict)})` : '';
  return `${verdict.goal}: ${verdict.met ? 'met' : '**missed**'}${figure}`;
}

const ownColumns = {
  Case: ({ name }) => name,
  'Best time (median)': ({ times }) => formatTime(times[OURS]),
  Copies: (result) => result.times[COPY] && formatRatio(inCopies(result)),
};

const speedTable = (results) =>
  table(results, {
    ...ownColumns,
    'Times as fast as': (result) =>
      rivalsOf(result)
        .map((name) => `${name} ${formatRatio(speedup(result, name))}x`)
        .join('<br>'),
    Targets: ({ verdicts }) => verdicts.map(verdictText).join('<br>'),
  });

function scalingTable(results) {
  const goals = new Set(results.flatMap(({ verdicts }) => verdicts.map(({ goal }) => goal)));
  const cellFor = (goal) => (result) => {
    const verdict = result.verdicts.find((other) => other.goal === goal);
    return verdict && `${formatFigure(verdict)}: ${verdict.met ? 'met' : '**missed**'}`;
  };
  const goalColumns = Object.fromEntries(
    [...goals].map((goal) => [`Target: ${goal}`, cellFor(goal)]),
  );
  return table(results, { ...ownColumns, ...goalColumns });
}

/** The Markdown for each marker. */
export function sections({ machine, versions, results }) {
  const at = (runtime, size) =>
    results.filter((result) => result.runtime === runtime && result.size === size);
  return {
    machine: `${[machine, ...versions].join('; ')}.`,
    node: speedTable(at('Node', MAIN)),
    chromium: speedTable(at('Chromium', MAIN)),
    tiny: speedTable(at('Node', TINY)),
    small: speedTable(at('Node', SMALL)),
    large: scalingTable(at('Node', LARGE)),
    startup: speedTable(results.filter(({ size }) => size === undefined)),
  };
}
