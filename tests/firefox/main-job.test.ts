import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { ClaudeLog } from '../support/claude-log';
import { LARGE_TURNS, largeLog } from '../support/large-log';
import { serveBuild } from '../support/server';
import { launchFirefox } from './firefox';

const folder = mkdtempSync(join(tmpdir(), 'coppice-firefox-'));
const errors: string[] = [];
let browser: Browser;
let page: Page;
let server: Awaited<ReturnType<typeof serveBuild>>;

const byId = (testId: string) => `[data-testid="${testId}"]`;

/** Polls the text, or the value, of all that matches. */
const shown = (selector: string) =>
  expect.poll(() =>
    page.$$eval(selector, (all) => all.map((one) => one.value || one.textContent).join('\n')),
  );

const logAbout = (subject: string) =>
  String(
    new ClaudeLog(subject)
      .turn(`Plan the ${subject}`)
      .prompt(`Store the ${subject}`)
      .edit('/home/dev/shop/store.ts')
      .run('npm test', 'one failure', true)
      .reply(`The ${subject} went into **Postgres**.`)
      .turn('Ship it'),
  );

async function open(url: string) {
  await page.goto('about:blank');
  await page.goto(url);
  await page.waitForSelector(byId('import-status'));
}

async function importFile(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content);
  const input = await page.$(`input${byId('open-files')}`);
  await input!.uploadFile(join(folder, name));
}

async function expectImported(title: string, prompts: number) {
  await shown(`${byId('import-status')}[data-state=done]`).toContain(`Imported “${title}`);
  await shown(byId('stat-prompts')).toBe(String(prompts));
  await shown(byId('node')).toContain(title);
}

async function palette(query: string) {
  await page.keyboard.down('Control');
  await page.keyboard.press('k');
  await page.keyboard.up('Control');
  await page.keyboard.type(query);
  await page.keyboard.press('Enter');
}

async function mainJob(subject: string) {
  await importFile(`${subject}.jsonl`, logAbout(subject));
  await expectImported(`Plan the ${subject}`, 3);
  for (const [view, role] of [
    ['run', 'main'],
    ['outline', '[role=tree][aria-label=Outline]'],
    ['map', '[role=tree][aria-label=Map]'],
  ]) {
    await page.locator(byId(`view-${view}`)).click();
    await shown(role).toContain(`Store the ${subject}`);
  }

  for (const [mode, words] of [
    ['continue', `The ${subject} went into`],
    ['fork', `User:\n> Store the ${subject}`],
  ]) {
    await palette(`2 ${mode}`);
    await shown(byId('resume-text')).toContain(words);
    const brief = await page.$eval(byId('resume-text'), ({ value }) => value);
    await page.locator('button::-p-text(Copy brief)').click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(brief);
  }

  await palette('Search all sessions');
  await page.locator(byId('search-input')).fill(`${subject} postgres`);
  await shown(byId('search-hit')).toContain(`The ${subject} went into`);
  await page.locator(byId('search-hit')).click();
  await shown(`${byId('transcript')} strong`).toContain('Postgres');

  await importFile(`${subject}.jsonl.gz`, gzipSync(logAbout(`${subject}-packed`)));
  await expectImported(`Plan the ${subject}-packed`, 3);
}

beforeAll(async () => {
  [server, browser] = await Promise.all([serveBuild(), launchFirefox()]);
  console.log(await browser.version());
  page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(String(error)));
  await open(server.url);
});

afterEach(() => expect(errors.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  server?.stop();
  rmSync(folder, { recursive: true });
});

// One visit, in order: each test goes on from the library that the one before left.
test('imports, draws, resumes and searches', () => mainJob('carts'));

test('a log over 8 MB imports on two workers', async () => {
  await importFile('large.jsonl', largeLog());
  await expectImported('Measure sensor 1', LARGE_TURNS);
  await palette(`${LARGE_TURNS} continue`);
  await shown(byId('resume-text')).toContain(`Sensor ${LARGE_TURNS} is steady.`);
});

test('with the server stopped, the library reopens and the job works again', async () => {
  await expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
  const address = await page.evaluate(() => location.href);
  server.stop();
  await open(address);
  await shown(byId('resume-text')).toContain(`Sensor ${LARGE_TURNS} is steady.`);
  await mainJob('orders');
});
