import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

function onPath(names: string[]): string[] {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name)));
}

/** The whole browser: CHROMIUM_PATH, else one on PATH, else Playwright's own. */
export const findChromium = (): string | undefined =>
  process.env.CHROMIUM_PATH || [...onPath(NAMES), chromium.executablePath()].find(existsSync);

/** Chromium without its own windows, where it is installed. It opens a page at about half the cost. */
export const findHeadlessShell = (): string | undefined =>
  process.env.CHROMIUM_PATH || onPath(['chromium-headless-shell']).find(existsSync);

export const QUIET_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];
