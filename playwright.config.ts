import { defineConfig } from '@playwright/test';
import { findChromium, findHeadlessShell, QUIET_FLAGS } from './scripts/chromium';

export default defineConfig({
  testDir: 'tests/browser',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  fullyParallel: true,
  workers: '100%',
  // A test that passes only when it is run again is listed as flaky.
  retries: 1,
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 860 },
    permissions: ['clipboard-read', 'clipboard-write'],
    // Caching the whole app costs each test a second, so only the tests of that allow it.
    serviceWorkers: 'block',
    launchOptions: {
      executablePath: findHeadlessShell() ?? findChromium(),
      // A test's pages are too short-lived to repay V8's optimising compilers.
      args: [...QUIET_FLAGS, '--enable-features=WebMCP', '--js-flags=--no-maglev --no-turbofan'],
    },
  },
});
