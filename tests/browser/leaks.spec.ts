import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Page } from '@playwright/test';
import { FIXTURE_LOGS } from '../support/fixtures';
import { dumpStorage, readStores } from './dump';
import { backUp, button, fileFrom, writeNote } from './privacy-support';
import { detailPane, expect, fromMenu, importFiles, logFile, palette, test } from './support';

/** Every secret has this in it, so one search finds any of them, cut or in another case. */
const MARK = 'Zq7Xk';

function secretFor(text: string) {
  const noise = createHash('sha512').update(text).digest('base64').replace(/\W/g, '');
  return `${'ghp'}_${MARK}${noise.slice(0, 26)}${MARK}`;
}

/** A reader tells a format and its records by these, so a secret there would only hide the rest. */
const STRUCTURAL =
  `type subtype role kind event status name toolName tool record_type format version
  schema customType stop_reason stopReason mode timestamp source k`.split(/\s+/);

/** A share file is refused whole unless these are as its schema says. */
const SHARE_STRUCTURAL = `turns id parent node last key callId within signature thread subagent call
  fullOutput keptFrom number level input meaning action aside`.split(/\s+/);

/** Equal texts get equal secrets, so that ids still match each other. */
function planted(
  value: unknown,
  spares: (key: string) => boolean,
  salt: string,
  key = '',
): unknown {
  if (typeof value === 'string') {
    if (spares(key)) return value;
    const inner = parsed(value);
    return inner
      ? JSON.stringify(planted(inner, spares, salt))
      : `${value} ${secretFor(salt + value)}`;
  }
  if (Array.isArray(value))
    return value.map((item) => planted(item, spares, salt, typeof item === 'string' ? key : ''));
  if (!value || typeof value !== 'object') return value;
  const fields = Object.entries(value).map(([name, field]) => [
    key === 'nodes' ? planted(name, spares, salt) : name,
    planted(field, spares, salt, name),
  ]);
  return Object.fromEntries(fields);
}

function parsed(text: string): object | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value === 'object' ? value : undefined;
  } catch {
    return undefined;
  }
}

/** With `wild`, a secret is in the structural fields too, in one of them at a time. */
function plantedLog(path: string, wild = '') {
  const text = readFileSync(path, 'utf8');
  const document = path.endsWith('.json') && parsed(text);
  const records = document ? [document] : text.split('\n').flatMap((line) => parsed(line) ?? []);
  const structural = [...STRUCTURAL, ...(path.includes('/share/') ? SHARE_STRUCTURAL : [])];
  const lines = records.map((record, index) => {
    // The first record has to name the format.
    const spares = (key: string) =>
      structural.includes(key) && (key !== wild || (!index && !document));
    return JSON.stringify(planted(record, spares, wild));
  });
  if (wild && !document) lines.push(`{"cut ${secretFor(path)}`);
  return logFile(lines.join('\n'), `${secretFor(path + wild)} ${basename(path)}`);
}

const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

const browserStores = (page: Page) =>
  page.evaluate(async () => {
    const texts = [JSON.stringify([{ ...localStorage }, { ...sessionStorage }, history.state])];
    texts.push(document.cookie, ...(await indexedDB.databases()).map(({ name }) => name ?? ''));
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      for (const request of await cache.keys())
        texts.push(request.url, await (await cache.match(request))!.text());
    }
    return texts.join('\n');
  });

test.use({ serviceWorkers: 'allow' });

test('no planted secret is stored, shown or exported, and nothing leaves the origin', async ({
  page,
  context,
  appUrl,
}) => {
  test.setTimeout(600_000);
  page.setDefaultTimeout(30_000);
  const leaks: string[] = [];
  const search = (place: string, text: string) => {
    const at = text.toLowerCase().indexOf(MARK.toLowerCase());
    if (at >= 0) leaks.push(`${place}: ${text.slice(Math.max(0, at - 80), at + 40)}`);
  };
  /** A text with no placeholder in it would prove nothing. */
  const check = (place: string, text: string) => {
    expect.soft(text, place).toContain('REDACTED');
    search(place, text);
  };
  const checkFile = async (place: string, action: () => Promise<unknown>) => {
    const { name, text } = await fileFrom(page, action);
    check(place, `${name}\n${text}`);
  };
  const foreign: string[] = [];
  context.on('request', (request) => {
    search('request', request.url() + request.postData());
    if (new URL(request.url()).origin !== new URL(appUrl).origin) foreign.push(request.url());
  });
  context.on('console', (message) => search('console', message.text()));
  page.on('framenavigated', (frame) => search('URL', frame.url()));
  await page.evaluate(() => (window.print = () => void (document.body.dataset.printed = 'yes')));

  await importFiles(
    page,
    FIXTURE_LOGS.map((path) => plantedLog(path)),
  );
  const { sessions, threads } = await readStores(page);
  const formats = new Set(FIXTURE_LOGS.map((path) => path.split('/').at(-2)));
  expect(new Set(threads.values.map(({ format }) => format))).toEqual(formats);

  const oneOfEach = new Map(sessions.values.map((session) => [session.format, session]));
  for (const [format, { id }] of oneOfEach) {
    await palette(page, 'Go to Settings');
    await expect(page.getByTestId('node')).toHaveCount(0);
    await page.evaluate((hash) => (location.hash = hash), `#/s/${id}`);
    await page.getByTestId('view-outline').click();
    await page.getByTestId('node').last().click();
    await writeNote(page, `${String(id).slice(0, 8)} ${secretFor(`note ${id}`)}`, async () =>
      JSON.stringify((await readStores(page)).marks.values.map(({ note }) => note)),
    );

    await detailPane(page).getByRole('tab', { name: 'Resume' }).click();
    await expect(page.getByTestId('resume-text')).toHaveValue(/REDACTED/);
    await button(page, 'Copy brief').click();
    await expect(page.getByText('Copied the brief')).toBeVisible();
    check(`${format} brief`, await clipboard(page));
    for (const agent of ['claude-code', 'pi', 'codex']) {
      await page.getByTestId('fork-file').click();
      await checkFile(`${format} file for ${agent}`, () =>
        page.getByTestId(`fork-file-${agent}`).click(),
      );
    }

    const exports = [
      'Export the session as Markdown',
      'Copy Outline as a text',
      'Copy Run as a text',
    ];
    if (format === 'entree') exports.push('Export as an Entree tree');
    for (const command of exports) {
      await palette(page, command);
      await page.getByTestId('export-text').waitFor();
      for (const box of await page.getByRole('dialog').getByRole('checkbox').all())
        await box.check();
      await checkFile(`${format} ${command}`, () => page.getByTestId('export-download').click());
    }

    await page.getByTestId('share').click();
    await page.getByRole('radio', { name: /With tool output/ }).check();
    await page.getByRole('checkbox', { name: /thinking/ }).check();
    await page.getByRole('checkbox', { name: /private notes/ }).check();
    await checkFile(`${format} share`, () => page.getByTestId('share-download').click());
    await checkFile(`${format} web page`, () => button(page, 'Download web page').click());
    await page.keyboard.press('Escape');

    await page.getByTestId('node').last().click();
    await palette(page, 'Compare with another node');
    await page.getByRole('dialog').getByRole('option').first().click();
    await button(page, 'Copy as Markdown').click();
    await expect(page.getByText('Copied the comparison')).toBeVisible();
    check(`${format} comparison`, await clipboard(page));
    await page.keyboard.press('Escape');

    await page.getByTestId('view-map').click();
    await checkFile(`${format} SVG`, () => palette(page, 'Export the Map as SVG'));
    await page.getByTestId('view-run').click();
    await page.evaluate(() => delete document.body.dataset.printed);
    await fromMenu(page, 'session-menu', 'Print');
    await expect(page.locator('body')).toHaveAttribute('data-printed', 'yes');
    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    await page.emulateMedia({ media: 'print' });
    check(`${format} print`, await page.locator('body').innerText());
    await page.emulateMedia({ media: 'screen' });
    await page.evaluate(() => dispatchEvent(new Event('afterprint')));
    check(`${format} page`, await page.content());
  }

  await importFiles(
    page,
    STRUCTURAL.flatMap((key) =>
      FIXTURE_LOGS.filter((path) => readFileSync(path, 'utf8').includes(`"${key}"`)).map((path) =>
        plantedLog(path, key),
      ),
    ),
  );
  await palette(page, 'Show the last import');
  await page.getByRole('dialog').waitFor();
  check('import report', await page.content());
  await page.keyboard.press('Escape');
  check('backup', (await backUp(page)).text);
  check('IndexedDB', await dumpStorage(page));
  search('caches and web storage', await browserStores(page));
  expect(leaks).toEqual([]);
  expect(foreign).toEqual([]);
});
