import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, before, describe, test } from 'node:test';
import { launch } from 'puppeteer-core';
import sirv from 'sirv';
import which from 'which';
import { BUNDLERS } from './bundles.js';
import { project, WORKLOAD } from './project.js';

const BROWSERS = {
  Chromium: {
    browser: 'chrome',
    executablePath:
      process.env.CHROME_PATH ?? onPath('chromium', 'chromium-browser', 'google-chrome'),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-component-update',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  },
  Firefox: {
    browser: 'firefox',
    executablePath: process.env.FIREFOX_PATH ?? onPath('firefox-esr', 'firefox'),
  },
};

function onPath(...names) {
  const path = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  assert.ok(path, `Put ${names[0]} on the PATH, or set CHROME_PATH and FIREFOX_PATH.`);
  return path;
}

/** Opens a page of the project, and gives the JSON value that it logs. */
async function visit(browser, path, policy) {
  const setHeaders = (response) => policy && response.setHeader('Content-Security-Policy', policy);
  const server = createServer(sirv(project, { dev: true, setHeaders }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const page = await browser.newPage();
  try {
    const logged = new Promise((resolve, reject) => {
      page.on('console', (message) => message.type() === 'log' && resolve(message.text()));
      page.on('pageerror', reject);
      setTimeout(reject, 60_000, new Error(`${path} logged nothing`)).unref();
    });
    const [text] = await Promise.all([
      logged,
      page.goto(`http://127.0.0.1:${server.address().port}/${path}`),
    ]);
    return JSON.parse(text);
  } finally {
    await page.close();
    server.close().closeAllConnections();
  }
}

const PERMITTING = "script-src 'self' 'wasm-unsafe-eval'";
const builtPages = {};

for (const [bundler, build] of Object.entries(BUNDLERS)) {
  test(`${bundler} builds with no configuration`, async () => {
    builtPages[bundler] = await build();
  });
}

for (const [name, options] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch(options)));
    after(() => browser?.close());

    test('a module script with no bundler', async () => {
      assert.deepEqual(await visit(browser, 'page/module.html'), WORKLOAD);
    });

    test('a Web Worker, which transfers a result', async () => {
      assert.deepEqual(await visit(browser, 'page/worker.html'), { ...WORKLOAD, part: [2] });
    });

    test('ImageData from a canvas, and back', async () => {
      const pixel = [255, 0, 51, 255];
      assert.deepEqual(await visit(browser, 'page/image.html'), {
        planes: [[[255, 255]], [[0, 0]], [[51, 51]]],
        back: [[pixel, pixel]],
      });
    });

    for (const bundler of Object.keys(BUNDLERS)) {
      test(`the build by ${bundler}, which holds one copy of the library`, async () => {
        assert.ok(bundler in builtPages, 'the build failed');
        const seen = await visit(browser, builtPages[bundler], PERMITTING);
        assert.deepEqual(seen, { ...WORKLOAD, ops: 4, isOneCopy: true });
      });
    }

    test(`under ${PERMITTING}`, async () => {
      assert.deepEqual(await visit(browser, 'page/module.html', PERMITTING), WORKLOAD);
    });

    test('without that permission, the first call names the cure', async () => {
      const { name, code, message } = await visit(browser, 'page/module.html', "script-src 'self'");
      assert.deepEqual([name, code], ['TensorcutError', 'UNSUPPORTED']);
      assert.match(message, /^quantiles: .*add 'wasm-unsafe-eval' to script-src/);
    });
  });
}
