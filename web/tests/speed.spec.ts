import { cross } from 'd3';
import { downloadText, expect, expectRefusal, open, runCode, test } from './harness';

const TITLE = 'tensorcut vs. JavaScript';
const CALLS = ['bucketize', 'dynamicPartition', 'split', 'splitND'];

test('a worker runs every race, and each verdict follows from its times', async ({ page }) => {
  const worker = page.waitForEvent('worker');
  const panel = await open(page, 'speed?length=65536', TITLE);
  await worker;
  await expect(panel.getByRole('status')).toHaveText('Finished');
  await expect(panel.getByRole('progressbar')).toHaveJSProperty('value', 1);

  const saved = await downloadText(panel, 'timings.csv');
  for (const [name, memory] of cross(CALLS, ['fresh', 'reused'])) {
    const race = panel
      .getByRole('group', { name, exact: true })
      .getByRole('group', { name: memory });
    const [library, loop] = await race
      .locator('data')
      .evaluateAll((times) => times.map((time) => Number(time.getAttribute('value'))));
    expect(saved).toContain(`\n${name},${memory},${library},${loop}\r`);
    const ratio = (Math.max(library, loop) / Math.min(library, loop)).toFixed(1);
    await expect(race.locator('.verdict')).toHaveText(
      `${ratio}× ${ratio === '1.0' ? 'a tie' : library <= loop ? 'faster' : 'slower'}`,
    );
  }
});

test('a run can be stopped, and the code of every race runs', async ({ page }) => {
  // A worker that never gets its job cannot finish before the click.
  await page.addInitScript(() => (Worker.prototype.postMessage = () => {}));
  const panel = await open(page, 'speed?length=65536', TITLE);
  await expect.poll(() => page.workers().length).toBe(1);
  await panel.getByRole('button', { name: 'Stop' }).click();
  await expect(panel.getByRole('status')).toHaveText('Stopped');
  await expect(panel.getByRole('button', { name: /^Download/ })).toHaveCount(0);
  await expect.poll(() => page.workers().length).toBe(0);

  for (const label of CALLS) {
    await panel.getByLabel('Show the code of').selectOption({ label });
    const { code, output } = await runCode(panel);
    expect(code).toContain(`import { ${label} }`);
    expect(output).toMatch(
      /^library, fresh: .+s\nlibrary, reused: .+s\nloop, fresh: .+s\nloop, reused: .+s\n$/,
    );
  }
});

test('no parts at all is refused', async ({ page }) => {
  const panel = await open(page, 'speed?length=65536&parts=0', TITLE);
  await expectRefusal(panel, 'Buckets and parts: choose a whole number from 1 to 4,096');
});
