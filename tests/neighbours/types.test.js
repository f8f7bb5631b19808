import { compile } from '../support/compile.js';

test("the neighbours' own types fit ours, in both directions", () => {
  expect(compile('neighbours/types')).toEqual({ report: '', status: 0 });
});
