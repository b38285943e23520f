import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../../scripts/chromium';
import { ClaudeLog } from '../support/claude-log';
import { serveBuild } from '../support/server';
import { offlineReady } from './install-support';
import { stored } from './live-support';
import {
  expect,
  expectAccessible,
  goToNode,
  importEnds,
  logFile,
  openSample,
  palette,
  test,
} from './support';

const SOURCES = ['src', 'workers', 'static', 'scripts', 'package.json', 'tsconfig.json'];
const CONFIGS = ['svelte.config.js', 'vite.config.ts'];

/** Builds a copy of the project in which the settings page says something else. */
function buildNextVersion(folder: string) {
  for (const name of [...SOURCES, ...CONFIGS])
    cpSync(name, `${folder}/${name}`, { recursive: true });
  symlinkSync(resolve('node_modules'), `${folder}/node_modules`, 'junction');
  const changed = `${folder}/src/lib/features/install/AppSettings.svelte`;
  writeFileSync(changed, readFileSync(changed, 'utf8').replace('"Version"', '"Next version"'));
  execFileSync('npm', ['run', 'build'], {
    cwd: folder,
    stdio: 'pipe',
    shell: process.platform === 'win32',
  });
  return `${folder}/build`;
}

const openSettings = (page: Page) => page.getByRole('link', { name: 'Settings' }).click();

test.use({ serviceWorkers: 'allow' });

test('Chromium finds no error in the manifest, and can install the app', async ({
  appUrl,
  launchOptions,
}, { outputDir }) => {
  // A private window can install nothing.
  const context = await chromium.launchPersistentContext(outputDir, {
    ...launchOptions,
    executablePath: findChromium(),
  });
  try {
    const page = await context.newPage();
    await page.goto(appUrl);
    await offlineReady(page);
    const devtools = await context.newCDPSession(page);
    const { errors, data } = await devtools.send('Page.getAppManifest');
    expect(errors).toEqual([]);
    expect(await devtools.send('Page.getInstallabilityErrors')).toEqual({
      installabilityErrors: [],
    });

    const manifest = JSON.parse(data!);
    expect(manifest).not.toHaveProperty('share_target');
    for (const { src, sizes } of [...manifest.icons, ...manifest.screenshots]) {
      const size = await page.evaluate(async (url) => {
        const image = Object.assign(new Image(), { src: url });
        await image.decode();
        return `${image.width}x${image.height}`;
      }, src);
      expect(size, src).toBe(sizes);
    }
  } finally {
    await context.close();
  }
});

test('the Install button shows the browser’s offer, once', async ({ page }) => {
  await page.evaluate(() => {
    const prompt = async () => (document.body.dataset.prompted = 'yes');
    dispatchEvent(Object.assign(new Event('beforeinstallprompt'), { prompt }));
  });
  await page.getByRole('button', { name: 'Install' }).click();
  await expect(page.locator('body')).toHaveAttribute('data-prompted', 'yes');
  await expect(page.getByRole('button', { name: 'Install' })).toBeHidden();
});

test('opens a file or a shortcut that the system launches it with', async ({ page, appUrl }) => {
  await page.addInitScript(() => {
    const setConsumer = (launch: unknown) => Object.assign(window, { launch });
    Object.defineProperty(window, 'launchQueue', { value: { setConsumer } });
  });
  await page.reload();
  await expect.poll(() => page.evaluate('typeof launch')).toBe('function');
  const text = JSON.stringify(`${new ClaudeLog().turn('Opened from the desktop')}`);
  await page.evaluate(
    `launch({ targetURL: '', files: [{ name: 'a.jsonl', getFile: async () => new File([${text}], 'a.jsonl') }] })`,
  );
  await importEnds(page);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Opened from the desktop');
  await page.evaluate(`launch({ targetURL: '${appUrl}#/settings', files: [] })`);
  await expect(page).toHaveTitle(/Settings/);
});

test('an update waits for consent and for imports, keeps the library, and leaves an old tab working', async ({
  page,
}, { outputDir }) => {
  test.setTimeout(600_000);
  const next = buildNextVersion(`${outputDir}/next`);
  const site = `${outputDir}/site`;
  cpSync('build', site, { recursive: true });
  const server = await serveBuild(site);
  try {
    await page.goto(server.url);
    await offlineReady(page);
    await openSample(page);
    await goToNode(page, '2');
    await page.keyboard.press('s');
    await expect.poll(() => stored(page, 'marks')).toContain('star');
    const library = await stored(page, 'marks', 'talk');
    const old = await page.context().newPage();
    await old.goto(page.url());

    for (const name of readdirSync(site)) rmSync(`${site}/${name}`, { recursive: true });
    cpSync(next, site, { recursive: true });
    await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
    const update = page.getByRole('button', { name: 'Update' }).first();
    await expect(update).toBeVisible({ timeout: 60_000 });
    await expectAccessible(page);
    await page.reload();
    await openSettings(page);
    await expect(page.getByText('Version', { exact: true })).toBeVisible();
    expect(await stored(page, 'marks', 'talk')).toBe(library);

    // While the library's lock is taken, the other tab's import cannot end.
    await old.evaluate(
      `void navigator.locks.request('coppice-library', () => new Promise((free) => (window.free = free)))`,
    );
    const during = `${new ClaudeLog().turn('Imported meanwhile')}`;
    await old.getByTestId('open-files').setInputFiles(logFile(during));
    await expect(old.getByTestId('import-status')).toHaveAttribute('data-state', 'working');
    await update.click();
    await expect(page.getByText('as soon as the running import ends')).toBeVisible();
    await old.evaluate('free()');
    await importEnds(old);
    await expect(page.getByText('Next version', { exact: true })).toBeVisible();
    const updated = JSON.parse(await stored(page, 'marks', 'talk'));
    expect(updated).toEqual(expect.arrayContaining(JSON.parse(library)));
    await page.getByRole('link', { name: 'Library' }).click();
    await expect(page.getByTestId('library-row')).toHaveCount(2);

    // The old tab has never loaded these scripts, and the server no longer has them.
    await palette(old, '1 fork');
    await expect(old.getByTestId('resume-text')).toHaveValue(/Imported meanwhile/);
    await openSettings(old);
    await expect(old.getByText('Version', { exact: true })).toBeVisible();
    await old.getByRole('button', { name: 'Update' }).first().click();
    await expect(old.getByText('Next version', { exact: true })).toBeVisible();
  } finally {
    server.stop();
  }
});
