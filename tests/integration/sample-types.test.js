import { dirname } from 'node:path';
import { commentBlocks, pageBlocks } from './docs/pages.js';
import { withImports } from './docs/samples.js';
import { typeErrorsIn } from './docs/type-check.js';

const samples = [
  ...pageBlocks().filter(({ language }) => ['js', 'ts'].includes(language)),
  ...commentBlocks().map(({ path, place, code }) => ({
    path: dirname(path),
    place,
    code: withImports(code),
  })),
];

test.each([...new Set(samples.map(({ path }) => path))])(
  'the samples in %s compile as strict TypeScript',
  (path) => {
    expect(typeErrorsIn(samples.filter((sample) => sample.path === path))).toEqual([]);
  },
);

test.each([
  ['a wrong use of the library', withImports('split(null, 2);')],
  ['an untyped parameter', 'const same = (value) => value;'],
])('the check finds %s', (_, code) => {
  expect(typeErrorsIn([{ place: 'here', code }])).toEqual([expect.stringMatching(/^here, line 1/)]);
});
