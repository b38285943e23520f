import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ClaudeLog } from '../support/claude-log';
import { serveBuild } from '../support/server';
import { ENTER, launchWebKit } from './webkit';

const folder = mkdtempSync(join(tmpdir(), 'coppice-webkit-'));
let page: Awaited<ReturnType<typeof launchWebKit>>;
let server: Awaited<ReturnType<typeof serveBuild>>;

const byId = (testId: string) => `[data-testid="${testId}"]`;
const button = (text: string) => `//button[starts-with(normalize-space(), "${text}")]`;
const textOf = (selector: string) =>
  page.run(
    'return [...document.querySelectorAll(arguments[0])].map((it) => it.value || it.textContent).join("\\n")',
    selector,
  );
const shown = (selector: string) => expect.poll(() => textOf(selector));

async function importFile(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content);
  await page.fill(byId('open-files'), join(folder, name));
}

async function palette(query: string) {
  await page.control('k');
  await page.type(query + ENTER);
}

/** What the user would paste. */
async function pasted() {
  await page.run(
    'document.querySelector("#paste")?.remove(); document.body.insertAdjacentHTML("beforeend", "<textarea id=paste></textarea>"); paste.focus()',
  );
  await page.control('v');
  return page.run('const { value } = paste; paste.remove(); return value');
}

/** This browser has no downloads, so the file is taken as the page hands it over. */
async function downloaded(start: () => Promise<unknown>) {
  await page.run(`window.taken = undefined;
    const make = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      if (!/javascript/.test(blob.type)) blob.bytes().then((bytes) => (window.taken = [...bytes]));
      return make(blob);
    };
    HTMLAnchorElement.prototype.click = () => {};`);
  await start();
  await expect.poll(() => page.run('return !!window.taken')).toBe(true);
  return Buffer.from(await page.run('return window.taken'));
}

beforeAll(async () => {
  [server, page] = await Promise.all([serveBuild(), launchWebKit(folder)]);
  console.log(`WebKitGTK ${page.version}`);
  await page.goto(server.url);
});

afterAll(async () => {
  await page?.close();
  server?.stop();
  rmSync(folder, { recursive: true, maxRetries: 5 });
});

// One visit, in order: each test goes on from the library that the one before left.
test('imports a gzip, draws it, and copies a brief and the summary', async () => {
  const log = new ClaudeLog()
    .turn('Plan the carts')
    .prompt('Store the carts')
    .edit('/home/dev/shop/store.ts')
    .reply('They went into Postgres.')
    .turn('Ship it');
  await importFile('carts.jsonl.gz', gzipSync(String(log)));
  await shown(`[aria-label=Map] ${byId('node')}`).toContain('Store the carts');
  await palette('2 continue');
  await shown(byId('resume-text')).toContain('They went into Postgres');
  await page.click(button('Copy brief'));
  await expect.poll(pasted).toBe(await textOf(byId('resume-text')));
  await palette('Copy the summary');
  await expect.poll(pasted).toContain('# Plan the carts');
});

test('shares, and opens the share', async () => {
  await page.click(byId('share'));
  await shown(`${byId('share-download')}:enabled`).not.toBe('');
  const file = await downloaded(() => page.click(byId('share-download')));
  await page.reload();
  await importFile('share.json', file);
  await shown('main').toContain('(shared)');
});

test('backs up, erases, restores and searches', async () => {
  const backup = await downloaded(() => palette('Back up'));
  await page.run('window.before = true');
  await palette('Erase everything');
  await page.click(
    '//*[@role="dialog" or @role="alertdialog" or self::dialog]//button[starts-with(normalize-space(), "Erase")]',
  );
  // Erasing ends by loading the page afresh.
  await expect.poll(() => page.run('return !window.before')).toBe(true);
  await shown('main').toContain('sample session');
  await importFile('backup.jsonl.gz', backup);
  await shown('body').toContain('Restored 2 sessions');
  await page.goto(`${server.url}#/search`);
  await page.fill(byId('search-input'), 'postgres');
  await shown(byId('search-hit')).toContain('They went into Postgres');
});

test('reads a database', async () => {
  const path = resolve('tests/fixtures/databases/opencode.db');
  await page.fill(byId('open-files'), `${path}\n${path}-wal`);
  await shown(byId('import-status')).toContain('Page orders');
});
