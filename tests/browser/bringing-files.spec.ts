import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { ClaudeLog } from '../support/claude-log';
import { dumpStorage, readStores } from './dump';
import { expect, importEnds, importFiles, logFile, test } from './support';

const status = (page: Page) => page.getByTestId('import-status');
const titles = (page: Page) => page.getByTestId('library-row').getByRole('link');
const bytesFile = (name: string, bytes: Uint8Array) => ({
  ...logFile('', name),
  buffer: Buffer.from(bytes),
});

const MAIN = new ClaudeLog('main')
  .turn('Plan the move')
  .prompt('List the callers')
  .call('Task', { prompt: 'Find every caller' })
  .result('Three', { details: { agentId: 'a1' } })
  .reply('There are three.');
const SUBAGENT = new ClaudeLog('main', { isSidechain: true, agentId: 'a1' }).turn(
  'Find every caller',
  'Three',
);
const FORK = new ClaudeLog('fork').wait(30);
for (const record of MAIN.records.slice(0, 2)) FORK.raw({ ...record, sessionId: 'fork' });
FORK.from(MAIN.records[1]!.uuid as string).turn('Try a queue');
const OTHER = new ClaudeLog('other').wait(90).turn('Fix the footer');

/** Plain words, so that only leaving the file out, and not redaction, keeps them from storage. */
const PRIVATE = 'marmalade';

const HOME = {
  '.claude/projects/shop/main.jsonl': MAIN,
  '.claude/projects/shop/main/subagents/agent-a1.jsonl': SUBAGENT,
  '.claude/projects/shop/fork.jsonl': FORK,
  '.claude/projects/shop/other.jsonl': OTHER,
  '.claude/.credentials.json': JSON.stringify({ claudeAiOauth: { note: PRIVATE } }),
  '.claude/settings.json': JSON.stringify({ env: { GREETING: PRIVATE } }),
  '.claude/history.jsonl': JSON.stringify({ display: PRIVATE, timestamp: 1, sessionId: 'main' }),
  '.claude/shell-snapshots/snapshot.sh': `export GREETING=${PRIVATE}`,
  '.codex/auth.json': JSON.stringify({ auth_mode: PRIVATE, tokens: {} }),
  '.codex/config.toml': `model = "${PRIVATE}"`,
  '.pi/agent/auth.json': JSON.stringify({ provider: { type: PRIVATE } }),
  '.gemini/.env': `GREETING=${PRIVATE}`,
};

function writeHome() {
  const folder = test.info().outputPath('home');
  for (const [path, content] of Object.entries(HOME)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), String(content));
  }
  return folder;
}

const zipOfHome = () =>
  bytesFile(
    'home.zip',
    zipSync(
      Object.fromEntries(
        Object.entries(HOME).map(([path, content]) => [path, strToU8(String(content))]),
      ),
    ),
  );

async function importFolder(page: Page, folder: string) {
  // A folder's files reach the input a moment after the call, so the last import's `done` lingers.
  await page.reload();
  await page.getByTestId('open-folder').setInputFiles(folder);
  await importEnds(page);
}

/** A Zstandard frame of one stored block. */
function zstd(text: string) {
  const body = Buffer.from(text);
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58, 0, 0, 0]);
  head.writeUIntLE((body.length << 3) | 1, 6, 3);
  return Buffer.concat([head, body]);
}

for (const kind of ['folder', 'zip']) {
  test(`a ${kind} gives its sessions, and nothing of its credentials and settings is stored`, async ({
    page,
  }) => {
    if (kind === 'zip') await importFiles(page, zipOfHome());
    else await importFolder(page, writeHome());
    await expect(status(page)).toContainText(
      /Imported “.+” and “.+”\. Passed over 8 other files\./,
    );
    await expect(titles(page)).toHaveText(['Fix the footer', 'Plan the move']);
    const stored = await dumpStorage(page);
    expect(stored).toContain('Find every caller');
    for (const word of [PRIVATE, 'credentials', 'auth.json']) expect(stored).not.toContain(word);
  });
}

test('gzip and Zstandard logs are read', async ({ page }) => {
  await importFiles(page, [
    bytesFile('a.jsonl.gz', gzipSync(strToU8(String(MAIN)))),
    bytesFile('b.jsonl.zst', zstd(String(OTHER))),
  ]);
  await expect(titles(page)).toHaveText(['Fix the footer', 'Plan the move']);
});

test('a second import of a folder rewrites only what changed', async ({ page }) => {
  const folder = writeHome();
  const revisions = async () =>
    Object.fromEntries(
      (await readStores(page)).sessions!.values.map(({ title, revision }) => [title, revision]),
    );
  await importFolder(page, folder);
  const first = await revisions();
  await importFolder(page, folder);
  await expect(status(page)).toContainText(/Already up to date: “.+” and “.+”\./);
  expect(await revisions()).toEqual(first);

  const more = new ClaudeLog('more', { sessionId: 'other' })
    .wait(99)
    .from(OTHER.last)
    .turn('And the header');
  appendFileSync(join(folder, '.claude/projects/shop/other.jsonl'), String(more));
  await importFolder(page, folder);
  await expect(page.getByTestId('library-row').first()).toContainText('2 prompts');
  expect((await revisions())['Plan the move']).toBe(first['Plan the move']);
});

test('files that belong together join in any order, and a missing one is named', async ({
  browser,
  appUrl,
}) => {
  const libraries = [];
  for (const order of [
    [MAIN, FORK, SUBAGENT],
    [SUBAGENT, FORK, MAIN],
    [FORK, MAIN, SUBAGENT],
  ]) {
    const page = await browser.newPage();
    for (const [index, log] of order.entries()) {
      await page.goto('about:blank');
      await page.goto(appUrl);
      if (index === 2)
        await expect(page.getByRole('treegrid')).toContainText(/Missing: .*subagent/);
      await importFiles(page, logFile(String(log)));
    }
    await expect(page.getByTestId('stat-prompts')).toHaveAttribute('value', '3');
    const { values } = (await readStores(page)).sessions!;
    libraries.push(values.map((summary) => ({ ...summary, revision: undefined })));
    await page.close();
  }
  expect(libraries[0]).toMatchObject([{ missing: [], stats: { subagents: 1, branchPoints: 1 } }]);
  expect(libraries.slice(1)).toEqual([libraries[0], libraries[0]]);
});

test('a deleted session leaves nothing behind, and no part of it returns with its folder or a zip', async ({
  page,
}) => {
  const folder = writeHome();
  await importFolder(page, folder);
  await page.getByRole('button', { name: 'Delete Plan the move' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(titles(page)).toHaveText(['Fix the footer']);
  await importFolder(page, folder);
  await expect(status(page)).toContainText('Left out 3 files');
  await page.reload();
  await importFiles(page, zipOfHome());
  await expect(status(page)).toContainText('Left out 3 files');
  expect(await dumpStorage(page)).not.toMatch(/Plan the move|every caller|Try a queue/);
});
