import { expect, type Page } from '@playwright/test';

/** Waits until the service worker has the whole app and serves this page. */
export const offlineReady = (page: Page) =>
  expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
