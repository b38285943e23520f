import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { launch } from 'puppeteer-core';

/** Playwright drives only its own patched Firefox; Puppeteer drives the one that people use. */
export function launchFirefox() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = ['firefox', 'firefox-esr'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.FIREFOX_PATH || onPath.find(existsSync);
  if (!executablePath) throw new Error('Firefox is not on PATH. Set FIREFOX_PATH.');
  return launch({
    browser: 'firefox',
    executablePath,
    timeout: 90_000,
    defaultViewport: { width: 1440, height: 860 },
    extraPrefsFirefox: { 'dom.events.testing.asyncClipboard': true },
  });
}
