import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { MAIN } from '../sizes.js';
import { OURS, fastestRival, speedup } from '../targets.js';
import { formatRatio } from './format.js';

const HEADLINE_CASES = [
  'bucketize, 15 boundaries',
  'bucketize, 255 boundaries',
  'histogram, 255 boundaries',
  'quantiles, 100 buckets',
  'summary',
  'dynamicPartition, 2 parts',
  'dynamicPartition, 16 parts',
  'dynamicStitch, 2 rising pieces',
  'splitV, RGBA planes',
  'splitND, 8 x 8',
  'tiles, cosine blend of float32 chw',
];

// Mid tones, which can be read on a white page and on a black one.
const INK = '#737d89';
const BAR = '#2f81f7';

const milliseconds = ({ best }) => `${best.toFixed(best < 20 ? 1 : 0)} ms`;

/** An SVG of how many times as fast as its fastest rival each headline case is. */
export function drawChart({ results }) {
  const bars = HEADLINE_CASES.map((name) => {
    const result = results.find((r) => r.name === name && r.runtime === 'Node' && r.size === MAIN);
    if (!result) throw new Error(`The chart needs "${name}" in Node at 2^22.`);
    const rival = fastestRival(result);
    const note = `${milliseconds(result.times[OURS])} against ${milliseconds(result.times[rival])} (${rival})`;
    return { name, ratio: speedup(result, rival), note };
  });

  const atBarEnd = { x: 'ratio', y: 'name', textAnchor: 'start' };
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    ariaLabel: 'Speed of tensorcut against the fastest JavaScript or WebAssembly rival',
    width: 880,
    height: 30 * bars.length + 60,
    marginTop: 50,
    marginBottom: 10,
    marginLeft: 240,
    marginRight: 350,
    x: { axis: null },
    y: { label: null, tickSize: 0, padding: 0.3 },
    marks: [
      Plot.text(['Times as fast as the fastest JavaScript or WebAssembly rival, in Node'], {
        frameAnchor: 'top-left',
        dy: -36,
        fontSize: 15,
        fontWeight: 'bold',
      }),
      Plot.barX(bars, { x: 'ratio', y: 'name', fill: BAR, rx: 2, sort: { y: '-x' } }),
      Plot.text(bars, {
        ...atBarEnd,
        text: ({ ratio }) => `${formatRatio(ratio)}x`,
        dx: 6,
        fill: BAR,
        fontWeight: 'bold',
      }),
      Plot.text(bars, { ...atBarEnd, text: 'note', dx: 60 }),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('color', INK);
  svg.setAttribute('font-size', 13);
  return `${svg.outerHTML}\n`;
}
