// Finds the browsers for the benchmark, the package tests and the demo's tests.
import which from 'which';

const BROWSERS = {
  Chromium: { setting: 'CHROME_PATH', names: ['chromium', 'chromium-browser', 'google-chrome'] },
  Firefox: { setting: 'FIREFOX_PATH', names: ['firefox-esr', 'firefox'] },
  WebKit: { setting: 'WEBKIT_DRIVER_PATH', names: ['WebKitWebDriver'] },
};

/** @param {keyof typeof BROWSERS} browser */
export function browserPath(browser) {
  const { setting, names } = BROWSERS[browser];
  const path =
    process.env[setting] ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!path) throw new Error(`Put ${names[0]} on the PATH, or set ${setting}.`);
  return path;
}

/**
 * Puppeteer's launch options.
 * @param {'Chromium' | 'Firefox'} browser
 */
export function launchOptions(browser) {
  const executablePath = browserPath(browser);
  if (browser === 'Firefox') return { browser: 'firefox', executablePath, args: [] };
  const args = ['--disable-gpu', '--disable-quic', '--disable-component-update'];
  // Chromium has no sandbox for root, which is the user in a container.
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  return { browser: 'chrome', executablePath, args };
}
