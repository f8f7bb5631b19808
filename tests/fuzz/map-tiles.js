// The one scenario that is asynchronous, which only the fuzzer can wait for.
import { NUMERIC } from '../reference/dtypes.js';
import { compareBlends, geometry } from '../scenarios/tiles.js';
import { expectSame } from '../support/assertions.js';
import { SPREADS } from '../support/draw.js';

export const mapTiles = {
  draw(draw) {
    const { shape, options } = geometry(draw);
    const input = draw.numbers(shape, draw.pick(NUMERIC), SPREADS.even);
    const blend = draw.pick(['crop', 'linear', 'cosine']);
    return [input, { ...options, blend }, async (tile) => tile];
  },
  run: (api, ...args) => api.mapTiles(...args),
  compare: (actual, expected, [input, { blend = 'crop' }]) =>
    blend === 'crop' ? expectSame(actual, expected) : compareBlends(actual, expected, [input]),
};
