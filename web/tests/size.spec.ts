import { sizeAnalyzer } from 'tensorcut';
import {
  download,
  expect,
  expectCodeToKeepItsWord,
  expectLibraryMessage,
  expectNumbers,
  open,
  test,
} from './harness';

for (const kind of ['Dense', 'Sparse', 'Ragged']) {
  test(`${kind}: the counts are those of the cells that streamed past`, async ({ page }) => {
    const panel = await open(page, `size?batches=1&kind=${kind.toLowerCase()}`, 'sizeAnalyzer');
    const stream = panel.getByRole('region', { name: kind });
    const counts = new Array<number>(8).fill(0);

    for (let batch = 1; batch <= 4; batch++) {
      await panel.getByRole('spinbutton', { name: 'Batches' }).fill(String(batch));
      await expect(stream.getByText(`Batch ${batch}`)).toBeVisible();
      const cells = await stream.locator('.batch span').allTextContents();
      cells.forEach((cell, index) => (counts[index % 8] += cell === '' ? 0 : 1));

      const reached = kind === 'Ragged' ? counts.filter(Boolean) : counts;
      await expectNumbers(stream.locator('[aria-current=true] td:not(:empty)'), reached);
      await expectNumbers(stream.locator('.total strong'), [counts.reduce((a, b) => a + b)]);
    }
    await expectCodeToKeepItsWord(panel);

    const [names, ...rows] = (await download(panel, 'counts.csv'))
      .toString()
      .trim()
      .split('\r\n')
      .map((line) => line.split(','));
    expect(rows.map((row) => Number(row[names.indexOf(kind.toLowerCase())]))).toEqual(counts);
  });
}

test('batches stream in by themselves, and can be paused', async ({ page }) => {
  // The page's clock moves only when told to, so the stream cannot end before the click.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto('./#size');
  const second = page.getByText('Batch 2').first();
  while (!(await second.isVisible())) await page.clock.runFor(50);

  await page.getByRole('button', { name: 'Pause' }).click();
  await page.clock.runFor(5000);
  await expect(page.getByRole('spinbutton', { name: 'Batches' })).toHaveValue('2');
});

test('a batch of another width gets the library’s message', async ({ page }) => {
  const panel = await open(page, 'size?batches=2', 'sizeAnalyzer');
  await panel.getByLabel('Make the newest batch too wide').check();
  const batch = (width: number) => ({ data: new Float64Array(3 * width), shape: [3, width] });
  await expectLibraryMessage(panel, () =>
    sizeAnalyzer({ reduceInstanceDims: false }).update(batch(8)).update(batch(9)),
  );
  await expectNumbers(panel.locator('.total strong').first(), [48]);
});
