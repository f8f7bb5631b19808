// Each starts a browser, and gives `close()` and `reportOf(url)`: the text of the page's <output>.
import { spawn } from 'node:child_process';
import { launch } from 'puppeteer-core';
import { Builder, until } from 'selenium-webdriver';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { browserPath, launchOptions } from '../../scripts/browsers.js';

const TIMEOUT_MS = 60_000;

async function startWithPuppeteer(name) {
  const browser = await launch(launchOptions(name));
  return {
    async reportOf(url) {
      const page = await browser.newPage();
      // Firefox counts a refusal by the security policy as an error, even if the page catches it.
      const errors = [];
      page.on('pageerror', (error) => errors.push(error));
      try {
        await page.goto(url);
        const output = await page.waitForSelector('output', { timeout: TIMEOUT_MS });
        return await output.evaluate(({ textContent }) => textContent);
      } catch (error) {
        throw errors[0] ?? error;
      } finally {
        await page.close();
      }
    },
    close: () => browser.close(),
  };
}

/** WebKitGTK has Safari's engine. It has no headless mode, so it gets a virtual display. */
async function startWebKit() {
  const port = await findFreePort('127.0.0.1');
  const url = `http://127.0.0.1:${port}`;
  const args = ['--auto-servernum', browserPath('WebKit'), `--port=${port}`];
  const { pid } = spawn('xvfb-run', args, { detached: true, stdio: 'ignore' });
  const stopGroup = () => process.kill(-pid);
  try {
    await waitForServer(url, TIMEOUT_MS);
    const driver = await new Builder().usingServer(url).forBrowser('MiniBrowser').build();
    return {
      async reportOf(page) {
        await driver.get(page);
        return driver.wait(until.elementLocated({ css: 'output' }), TIMEOUT_MS).getText();
      },
      close: () => driver.quit().finally(stopGroup),
    };
  } catch (error) {
    stopGroup();
    throw error;
  }
}

export const BROWSERS = {
  Chromium: () => startWithPuppeteer('Chromium'),
  Firefox: () => startWithPuppeteer('Firefox'),
  WebKit: startWebKit,
};
