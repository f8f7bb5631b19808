import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, runInContext } from 'node:vm';
import { expectUnsupported, thrownBy } from '../support/assertions.js';
import { runScript } from '../support/processes.js';

const BUNDLE = readFileSync(join(__dirname, '../../dist/cjs/index.js'), 'utf8');

/** The built package in a realm with only the language, and the switches that a CSP sets. */
function loadIn(codeGeneration, preparation = '') {
  const context = createContext({ module: {}, atob, TextDecoder }, { codeGeneration });
  runInContext(`${preparation}\n${BUNDLE}`, context);
  return context.module.exports;
}

test('the package works on import, with no eval, no fetch and nothing of Node', () => {
  const { bucketize } = loadIn({ strings: false, wasm: true });
  expect([...bucketize([0, 2], [1]).data]).toEqual([0, 1]);
});

const WITHOUT_SIMD = `WebAssembly.Module = function () {
  throw new WebAssembly.CompileError('invalid opcode 0xfd');
};`;

describe.each([
  ['a policy that forbids WebAssembly', { wasm: false }, ''],
  ['no WebAssembly', {}, 'delete globalThis.WebAssembly;'],
  ['no SIMD', {}, WITHOUT_SIMD],
])('with %s', (_, codeGeneration, preparation) => {
  test('the import works, and every call says what is missing', () => {
    const { bucketize, size } = loadIn(codeGeneration, preparation);
    expectUnsupported(() => bucketize([0], [1]), 'bucketize', 'SIMD', "'wasm-unsafe-eval'");
    expectUnsupported(() => size([]), 'size', 'SIMD');
    expect(thrownBy(() => size([])).cause).toBeDefined();
  });
});

test('ids that another thread rewrites cause no trap, and no harm to later calls', () => {
  expect(JSON.parse(runScript('processes/racing-ids.js')).refused).toBeGreaterThan(0);
});

test.each([
  [
    'WebAssembly.Compile is disallowed on the main thread, if the buffer size is larger than 4KB.',
    { code: 'UNSUPPORTED', message: expect.stringContaining('Chrome 115') },
  ],
  [
    'WebAssembly.Instance(): Out of memory: Cannot allocate Wasm memory for new instance',
    { code: 'LIMIT_EXCEEDED', message: expect.stringContaining('memory') },
  ],
])('the RangeError "%s" is told by its cause', (message, expected) => {
  const refusing = `WebAssembly.Module = function () { throw new RangeError('${message}'); };`;
  expect(thrownBy(() => loadIn({}, refusing).size([]))).toMatchObject(expected);
});
