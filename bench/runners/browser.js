// Runs each case in a newly loaded page of a headless browser.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { launch } from 'puppeteer-core';
import sirv from 'sirv';
import { launchOptions } from '../../scripts/browsers.js';
import { benchFolder, bundle } from './bundle.js';
import { V8_FLAGS } from './node.js';

async function serve() {
  const files = sirv(benchFolder, { dev: true });
  const server = createServer((request, response) => {
    // An isolated page has a finer clock.
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    if (request.url === '/') response.setHeader('Content-Type', 'text/html').end('<!doctype html>');
    else files(request, response);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return server;
}

let bundles;

export async function startBrowser(name, baseline) {
  const options = launchOptions(name);
  if (name === 'Chromium') options.args.push(`--js-flags=${V8_FLAGS.join(' ')}`);
  bundles ??= Promise.all([bundle('browser'), baseline && bundle('browser', baseline)]);
  const [[current, other], server, browser] = await Promise.all([
    bundles,
    serve(),
    launch(options),
  ]);
  const [page] = await browser.pages();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return {
    version: `${name} ${(await browser.version()).split('/')[1]}`,
    async measure(job) {
      await page.reload();
      return page.evaluate(async (url, job) => (await import(url)).measure(job), `/${current}`, {
        ...job,
        baselineUrl: other && `/${other}`,
      });
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
