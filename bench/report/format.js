import { sizeName } from '../sizes.js';
import { COPY, OURS, inCopies, speedup } from '../targets.js';

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 }).format;

export const formatRatio = (ratio) => ratio.toFixed(ratio < 1 ? 2 : ratio < 20 ? 1 : 0);

/** The best time with the median beside it. */
export function formatTime({ best, median }) {
  const [scale, unit] = best < 0.1 ? [1000, 'µs'] : [1, 'ms'];
  return `${threeDigits(best * scale)} ${unit} (${threeDigits(median * scale)})`;
}

export const formatFigure = ({ value, unit }) => `${threeDigits(value)}${unit}`;

/** A result as lines for the terminal. */
export function formatResult(result) {
  const ratioTo = (name) => {
    if (name === OURS) return '';
    if (name === COPY) return `${formatRatio(inCopies(result))} copies`;
    return `${formatRatio(speedup(result, name))}x`;
  };
  const where = [result.runtime, result.size && sizeName(result.size)].filter(Boolean).join(', ');
  return [
    `${result.name} [${where}]`,
    ...Object.entries(result.times).map(([name, time]) =>
      `  ${name.padEnd(20)}${formatTime(time).padStart(22)}  ${ratioTo(name)}`.trimEnd(),
    ),
    ...result.verdicts.map(
      (verdict) =>
        `  ${verdict.met ? 'met   ' : 'MISSED'} ${verdict.goal}: ${formatFigure(verdict)}`,
    ),
  ].join('\n');
}
