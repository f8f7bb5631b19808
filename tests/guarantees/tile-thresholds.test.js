// Tiling with its thresholds so low that small inputs cross them.
import { mapTiles } from 'tensorcut';
import { SLAB_BYTES } from '../../bindings/ts/tiles/tuning.js';
import * as scenarios from '../fuzz/map-tiles.js';
import * as reference from '../reference/index.js';
import { range } from '../reference/shapes.js';
import { Draw } from '../support/draw.js';
import { expectAgreementForAll } from '../support/properties.js';

jest.mock('../../bindings/ts/tiles/tuning.js', () => ({
  SLAB_BYTES: 96,
  KEPT_WEIGHTS: 60,
  KEEPING_COST: 1,
  LARGEST_REMEMBERED_TILE: 8,
  SHORTEST_KEPT_RUN: 2,
  FEWEST_CARRIED_RUNS: 1,
  LONGEST_CARRIED_RUN: 6,
}));

test('the thresholds are lowered', () => expect(SLAB_BYTES).toBe(96));

test('an assembler agrees with the reference', () => expectAgreementForAll('blend', 150));

test('mapTiles agrees with the reference', async () => {
  const { draw, run, compare } = scenarios.mapTiles;
  for (const seed of range(100)) {
    const args = draw(Draw.seeded(seed));
    compare(await run({ mapTiles }, ...args), await run(reference, ...args), args);
  }
});
