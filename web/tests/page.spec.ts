import { expect, expectAccessible, open, test, VIEWS } from './harness';

for (const colorScheme of ['light', 'dark'] as const) {
  for (const width of [1280, 375]) {
    test.describe(`${colorScheme}, ${width} px wide`, () => {
      test.use({ colorScheme, viewport: { width, height: 800 }, reducedMotion: 'reduce' });

      for (const view of VIEWS) {
        test(`#${view} fits, and passes axe`, async ({ page }) => {
          const finished: Record<string, string> = { size: '?batches=8', speed: '?length=65536' };
          await page.goto(`./#${view}${finished[view] ?? ''}`);
          await expect(page.locator('.panel').first()).toBeVisible();
          await expect(page.locator('[aria-busy=true]').or(page.getByText('Running…'))).toHaveCount(
            0,
          );

          const clipped = await page.evaluate(
            () =>
              [...document.querySelectorAll('html, .panel')].filter(
                (box) => box.scrollWidth > box.clientWidth,
              ).length,
          );
          expect(clipped).toBe(0);
          await expectAccessible(page);
        });
      }
    });
  }
}

test('the links lead to each view, and Back returns with its settings', async ({ page }) => {
  await page.goto('./');
  await page.getByLabel('Boundaries', { exact: true }).fill('100,900');
  await expect(page).toHaveURL(/boundaries=100,900$/);
  await page.getByRole('link', { name: 'Grid' }).click();
  await expect(page.getByRole('heading', { name: 'readVariableSplitND' })).toBeVisible();
  await page.goBack();
  await expect(page.getByLabel('Boundaries', { exact: true })).toHaveValue('100,900');
});

test('two panels share one address', async ({ page }) => {
  await open(page, 'split', 'splitV');
  await page.getByLabel('Sizes').fill('4,4');
  await page.getByRole('spinbutton', { name: 'Equal parts' }).fill('1');
  await expect(page).toHaveURL(/#split\?sizes=4,4&pieces=1$/);
});

const SETTINGS = {
  buckets: 'boundaries method closed data',
  partition: 'ids parts cuts by show',
  split: 'sizes axis pieces along',
  grid: 'splits paddings shape overlap tile filter blend',
  size: 'batches rows kind',
  speed: 'parts length code',
};

for (const [view, names] of Object.entries(SETTINGS)) {
  test(`#${view} answers a damaged address with a message and its first picture`, async ({
    page,
  }) => {
    for (const name of names.split(' ')) {
      await page.goto('about:blank');
      await page.goto(`./#${view}?${name}=<b>oops`);
      await expect(page.getByRole('alert'), name).toHaveCount(1);
      await expect(page.locator('pre').first()).toContainText('tensorcut');
      await expect(page.locator('main b')).toHaveCount(0);
    }
  });
}

test('nothing moves by itself under reduced motion', async ({ page }) => {
  // Stopping the animations' clock keeps them there to be counted, however slow the machine.
  const session = await page.context().newCDPSession(page);
  await session.send('Animation.setPlaybackRate', { playbackRate: 0 });
  const movingRows = () => page.evaluate(() => document.getAnimations().length);
  const panel = await open(page, 'partition', 'dynamicPartition');
  await panel.getByRole('button', { name: 'Replay' }).click();
  await expect.poll(movingRows).toBeGreaterThan(0);

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.reload();
  await panel.getByLabel('Id of row 0').fill('1');
  expect(await movingRows()).toBe(0);
  await open(page, 'size', 'sizeAnalyzer');
  await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
});
