import { compile } from '../support/compile.js';

test('the types carry the dtype, reject what is refused, and accept what they always did', () => {
  expect(compile('types')).toEqual({ report: '', status: 0 });
});

test('with exactTensors, a dtype narrows the data, and results fit a Blob', () => {
  expect(compile('exact-types')).toEqual({ report: '', status: 0 });
});
