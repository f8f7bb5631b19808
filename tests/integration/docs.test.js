import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as library from 'tensorcut';
import * as tfjs from 'tensorcut/tfjs';
import { anchorsOf, commentBlocks, linksOf, pageBlocks, PAGES, read, root } from './docs/pages.js';
import { failureOf, withImports } from './docs/samples.js';

const RUN = ['js', 'ts'];
const NOT_JAVASCRIPT = ['sh', 'text', 'json', 'python', 'cpp'];

describe('the runner of samples', () => {
  test('passes a true claim, also when it is indented or on the next line', () => {
    expect(failureOf('{\n  [1n]; // => [1n]\n}\nNaN;\n// => NaN')).toBeUndefined();
  });

  test.each([
    ['a false claim', 'Int8Array.of(1); // => Uint8Array.of(1)', 'AssertionError'],
    ['a claim that is not reached', 'if (false) {\n  1; // => 1\n}', 'never reached'],
    ['an error', 'missing();', 'ReferenceError'],
  ])('fails %s', (_, code, report) => {
    expect(failureOf(code)).toContain(report);
  });

  test('refuses a claim that it cannot check', () => {
    expect(() => failureOf('const one = 1; // => 2')).toThrow('expression statement');
  });
});

describe('a sample in a page', () => {
  const blocks = pageBlocks().filter(({ language }) => !NOT_JAVASCRIPT.includes(language));

  test.each(blocks)('$place', ({ code, language }) => {
    expect(RUN).toContain(language);
    expect(failureOf(code, language)).toBeUndefined();
  });
});

describe('an example in a doc comment', () => {
  test.each(commentBlocks())('$place', ({ code, language }) => {
    expect(language).toBe('js');
    expect(failureOf(withImports(code))).toBeUndefined();
  });
});

describe.each(PAGES)('%s', (page) => {
  function isAlive(link) {
    const [path, anchor] = decodeURI(link).split('#');
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(root, target))) return false;
    return !anchor || (target.endsWith('.md') && anchorsOf(target).includes(anchor));
  }

  test('has no dead link within the project', () => {
    const relative = linksOf(page).filter((link) => !/^[a-z]+:/.test(link));
    expect(relative.filter((link) => !isAlive(link))).toEqual([]);
  });

  test('names only scripts that exist', () => {
    const { scripts } = JSON.parse(read('package.json'));
    const named = [...read(page).matchAll(/npm run (?:--\S+ )*([\w:]+)/g)].map(([, name]) => name);
    expect(named.filter((name) => !(name in scripts))).toEqual([]);
  });
});

test('the API reference names each export', () => {
  const reference = read('docs/api.md');
  const names = Object.keys({ ...library, ...tfjs });
  expect(names.filter((name) => !new RegExp(`\`(new )?${name}[(\`]`).test(reference))).toEqual([]);
});
