// Runs each case in a new page of headless Chromium, found on the PATH or through CHROMIUM.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { launch } from 'puppeteer-core';
import sirv from 'sirv';
import which from 'which';
import { V8_FLAGS } from './node.js';

const benchFolder = fileURLToPath(new URL('..', import.meta.url));

async function serve() {
  await build({
    absWorkingDir: benchFolder,
    entryPoints: ['runners/page.js'],
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    logLevel: 'error',
  });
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

export async function startChromium() {
  const server = await serve();
  const browser = await launch({
    executablePath: process.env.CHROMIUM ?? (await which('chromium')),
    args: [
      `--js-flags=${V8_FLAGS.join(' ')}`,
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  });
  return {
    version: `Chromium ${(await browser.version()).split('/')[1]}`,
    async measure(job) {
      const page = await browser.newPage();
      try {
        await page.goto(`http://127.0.0.1:${server.address().port}/`);
        return await page.evaluate(
          async (job) => (await import('/dist/page.js')).measureJob(job),
          job,
        );
      } finally {
        await page.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
