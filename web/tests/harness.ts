import { test as base, expect, type Locator, type Page } from '@playwright/test';
import axe from 'axe-core';
import { parse } from 'npyjs';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { runInThisContext } from 'node:vm';

export { expect };

export const VIEWS = ['buckets', 'partition', 'split', 'grid', 'size', 'speed'];

/** Every test fails on a console error, an uncaught error or a request to another host. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on('console', (message) => {
      if (message.type() === 'error') faults.push(message.text());
    });
    page.on('pageerror', (error) => faults.push(String(error)));
    await page.route(
      (url) => !url.href.startsWith(baseURL!),
      (route) => {
        faults.push(`Asked for ${route.request().url()}`);
        return route.abort();
      },
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Opens an address, and gives the panel with that title. */
export async function open(page: Page, address: string, title: string): Promise<Locator> {
  await page.goto(`./#${address}`);
  const panel = page.getByRole('region', { name: title, exact: true });
  await expect(panel).toBeVisible();
  return panel;
}

export async function expectNumbers(
  elements: Locator,
  expected: ArrayLike<number | bigint>,
): Promise<void> {
  const read = async () =>
    (await elements.allTextContents()).map((text) => parseFloat(text.replaceAll(',', '')));
  await expect.poll(read).toEqual(Array.from(expected, Number));
}

/** The page must show the very message that the library gives for `call`. */
export async function expectLibraryMessage(panel: Locator, call: () => unknown): Promise<void> {
  try {
    call();
  } catch (error) {
    return expect(panel.getByRole('alert')).toHaveText((error as Error).message);
  }
  throw new Error('The library accepts this call.');
}

export async function drag(handle: Locator, right: number, down: number): Promise<void> {
  const { mouse } = handle.page();
  const grip = handle.locator('span');
  await grip.hover();
  const { x, y, width, height } = (await grip.boundingBox())!;
  await mouse.down();
  await mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 4 });
  await mouse.up();
}

export async function pick(
  panel: Locator,
  name: string,
  contents: string | ArrayBuffer | Buffer,
): Promise<void> {
  const buffer = contents instanceof ArrayBuffer ? Buffer.from(contents) : Buffer.from(contents);
  const mimeType = name.endsWith('.png') ? 'image/png' : 'application/octet-stream';
  await panel.getByLabel('Use your file').setInputFiles({ name, mimeType, buffer });
}

export async function download(panel: Locator, name: string): Promise<Buffer> {
  const started = panel.page().waitForEvent('download');
  await panel.getByRole('button', { name: `Download ${name}` }).click();
  return readFileSync(await (await started).path());
}

export function parseNpy(bytes: Uint8Array) {
  const { data, shape } = parse(new Uint8Array(bytes).buffer);
  return { shape, values: Array.from(data as Uint8Array, Number) };
}

export function pixelsOf(canvas: Locator): Promise<Uint8Array> {
  return canvas.evaluate((element: HTMLCanvasElement) => {
    const { data } = element.getContext('2d')!.getImageData(0, 0, element.width, element.height);
    return new Uint8Array(data);
  });
}

/** Copies the panel's code, saves the files it names beside it, and runs it in Node.js. */
export async function runCode(
  panel: Locator,
  prelude = '',
): Promise<{ code: string; output: string }> {
  await panel.getByRole('button', { name: /^Cop(y|ied)$/ }).click();
  await expect(panel.getByRole('button', { name: 'Copied' })).toBeVisible();
  const code = await panel.page().evaluate(() => navigator.clipboard.readText());
  expect((await panel.locator('pre').textContent())!.trim()).toBe(code);

  // This folder is inside node_modules, so the script finds its imports.
  const script = test.info().outputPath('snippet.mjs');
  const cwd = dirname(script);
  mkdirSync(cwd, { recursive: true });
  for (const [, name] of code.matchAll(/readFileSync\('(.+?)'\)/g)) {
    writeFileSync(test.info().outputPath(name), await download(panel, name));
  }
  writeFileSync(script, prelude + code);
  return { code, output: execFileSync(process.execPath, [script], { cwd, encoding: 'utf8' }) };
}

/** What the code prints must be what its `// =>` comments promise. */
export async function expectCodeToKeepItsWord(panel: Locator): Promise<void> {
  const printInFull = `import { inspect } from 'node:util';
    console.log = (value) =>
      process.stdout.write(inspect(value, { depth: null, maxArrayLength: null }) + ',');`;
  const { code, output } = await runCode(panel, printInFull);
  const promised = [...code.matchAll(/\/\/ => (.*)/g)].map(([, value]) => value);
  expect(promised).not.toEqual([]);
  expect(runInThisContext(`[${output}]`)).toEqual(runInThisContext(`[${promised.join()}]`));
}

export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run({ resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } })`,
  );
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
    [],
  );
}

export function dataset(name: string): Buffer {
  return readFileSync(new URL(`../node_modules/vega-datasets/data/${name}`, import.meta.url));
}
