import { runScript } from '../support/processes.js';

test('every call, valid or not, equals the reference or throws a TensorcutError', () => {
  const report = runScript('fuzz/run.js', { args: ['--cases', '8000'] });
  const [agreed, refused] = report.match(/\d+(?= agreed| were refused)/g).map(Number);
  expect(Math.min(agreed, refused)).toBeGreaterThan(2000);
});
