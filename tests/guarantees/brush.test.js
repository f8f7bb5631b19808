import { runScript } from '../support/processes.js';

test('a brush of two inRange and three histograms allocates no buffer for its 3 million rows', () => {
  const { fresh, reused } = JSON.parse(runScript('processes/brush.js', { flags: ['--expose-gc'] }));
  expect(reused.counts).toEqual([
    [300_000, 0],
    [150_000, 150_000],
    [150_000, 150_000],
  ]);
  expect(fresh.bytes).toBeGreaterThanOrEqual(6_000_000);
  expect(reused.bytes).toBeLessThan(10_000);
});
