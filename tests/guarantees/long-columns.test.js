import { runScript } from '../support/processes.js';

test('there may be 2^24 groups, of which pack takes all, and partition no more than 2^20', () => {
  expect(runScript('processes/group-limits.js')).toBe(
    '2^24 groups\nrefusals\ntwo of the widest ranges\n',
  );
});

test.each([
  ['small integers', 'saved'],
  ['large integers', 'saved'],
  ['too many large integers', 'LIMIT_EXCEEDED'],
  ['2^25 large integers', 'LIMIT_EXCEEDED'],
  ['floats and a NaN', 'saved'],
])('with a heap of 1 GB, the longest tensor JSON of %s ends as: %s', (name, outcome) => {
  const flags = ['--max-old-space-size=1024'];
  expect(runScript('processes/long-json.js', { args: [name], flags })).toBe(`${outcome}\n`);
});
