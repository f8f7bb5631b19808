import { NUMERIC } from '../reference/dtypes.js';
import { expectClose } from '../support/assertions.js';
import { scenariosWithOptions } from './batch-options.js';

const PROBABILITIES = [0, 0.1, 0.25, 1 / 3, 0.5, 0.7, 0.95, 1];

export const drawCuts = (draw) =>
  draw.oneIn(2) ? draw.pick([2, 3, 4, 10, 37]) : draw.list(0, 5, () => draw.pick(PROBABILITIES));

export const QUANTILES = {
  dtypes: NUMERIC,
  settings: (draw, { options }) => [drawCuts(draw), options],
  // -0 equals 0, so either may be the quantile.
  compare: (actual, expected) => expectClose(actual, expected),
};

export default {
  ...Object.fromEntries(scenariosWithOptions('quantiles', QUANTILES)),
  'linear quantiles': {
    draw: (draw) => [
      draw.numbers(draw.shape(1), draw.pick(NUMERIC)),
      drawCuts(draw),
      { method: 'linear', reduceInstanceDims: draw.oneIn(2) },
    ],
    run: (api, ...args) => api.quantiles(...args),
    compare: QUANTILES.compare,
  },
};
