import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { expect, expectAccessible, goToNode, importFiles, logFile, test } from './support';

const rows = (page: Page) => page.getByTestId('library-row');
const titles = (page: Page) => rows(page).getByRole('link');
const grid = (page: Page) => page.getByRole('treegrid', { name: 'Sessions' });
const facet = (page: Page, group: string, name: string) =>
  page.getByRole('group', { name: group }).getByRole('button', { name });
const files = (logs: unknown[]) => logs.map((log, index) => logFile(String(log), `${index}.jsonl`));

const inFolder = (id: string, cwd: string, minutes: number) =>
  new ClaudeLog(id, { cwd }).wait(minutes);

const LOGS = [
  inFolder('aa11', '/home/dev/shop', 40)
    .turn('Move checkout')
    .turn('Add retries', 'Retries are in.'),
  inFolder('bb22', '/home/dev/shop/.claude/worktrees/tax', 30)
    .prompt('Fix the tax rate')
    .assistant(
      { type: 'text', text: 'The rate is now 19%.' },
      {
        model: 'claude-sonnet-4-5',
        stop_reason: 'end_turn',
        usage: { input_tokens: 100_000, output_tokens: 10_000 },
      },
    ),
  inFolder('cc33', 'D:\\blog', 20)
    .prompt('Audit the links')
    .call('Task', { prompt: 'Check them' })
    .result('Fine', { details: { agentId: 'a1' } }),
  [
    {
      type: 'session',
      version: 3,
      id: 'dd44',
      timestamp: '2026-01-05T10:00:00Z',
      cwd: '/home/dev/shop',
    },
    {
      type: 'message',
      id: 'm1',
      parentId: null,
      timestamp: '2026-01-05T10:00:01Z',
      message: { role: 'user', content: 'Bump the version' },
    },
  ]
    .map((record) => `${JSON.stringify(record)}\n`)
    .join(''),
];

test('totals say what they leave out until the user sets a price', async ({ page, context }) => {
  await importFiles(page, files(LOGS));
  await expect(rows(page)).toHaveText([
    /Move checkout.*shop.*unknown/s,
    /Fix the tax rate.*The rate is now 19%.*shop · worktree tax.*\$0\.45/s,
    /Audit the links.*partial log.*blog/s,
    /Bump the version/,
  ]);
  await expect(page.getByTestId('total-cost')).toHaveText('$0.45+');
  await expect(page.getByTestId('totals-note')).toContainText('part of 2 sessions');
  await expect(page.getByTestId('storage-use')).toContainText(/\d [KM]B stored/);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Set a price' }).click();
  const model = page.getByRole('group', { name: 'claude-test' });
  await model.getByLabel('Input').fill('1000');
  await model.getByLabel('Output').fill('0');
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('total-cost')).toHaveText('$3.45+');

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/4 sessions.*### shop.*\*\*Move checkout\*\*/s);

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 390, height: 800 });
  await grid(page).press('Space');
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.setViewportSize({ width: 1280, height: 800 });
  await titles(page).first().click();
  await expect(page.getByTestId('stat-costUsd')).toHaveAttribute('value', '2');
  await goToNode(page, '2');
  await expect(page.getByTestId('node-cost')).toHaveText('$1.00');
});

test('filters, sorts and finds by the start of an id', async ({ page }) => {
  await importFiles(page, files(LOGS));
  await page.getByLabel('Sort').selectOption('By name');
  await expect(titles(page)).toHaveText([/^Audit/, /^Bump/, /^Fix/, /^Move/]);
  await facet(page, 'Projects', 'shop').click();
  await facet(page, 'Agents', 'Claude Code').click();
  await expect(titles(page)).toHaveText([/^Fix/, /^Move/]);
  await page.getByLabel('Period').selectOption('Between…');
  await page.getByLabel('Last day').fill('2026-02-01');
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(titles(page)).toHaveText([/^Bump/]);
  await page.getByRole('button', { name: 'Show all time (3 more)' }).click();

  await page.keyboard.press('/');
  await page.keyboard.type('BB2');
  await expect(titles(page)).toHaveText([/^Fix/]);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Fix the tax rate');
});

test('renames, stars, opens and deletes by keyboard alone', async ({ page }) => {
  await importFiles(page, files(LOGS));
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await grid(page).focus();
  await press('End', 's', 'r');
  await page.getByRole('dialog').getByRole('textbox').fill('Release');
  await press('Enter');
  await expect(page.getByRole('button', { name: 'Star Release' })).toHaveAttribute(
    'aria-pressed',
    'true',
  );
  await press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Release');
  await page.goBack();
  await expect(grid(page)).toBeFocused();
  await press('Home', 'Shift+ArrowDown', 'Shift+ArrowDown', 'Space', 'Delete');

  const question = page.getByRole('dialog');
  await expect(question).toContainText('Delete 3 sessions?');
  await press('Escape');
  await expect(rows(page)).toHaveCount(4);
  await press('Delete');
  await question.getByRole('button', { name: 'Delete' }).press('Enter');
  await expect(titles(page)).toHaveText(['Release']);
  await page.reload();
  await page.getByRole('link', { name: 'Starred and picked' }).click();
  await expect(page.getByRole('link', { name: 'The whole session' })).toBeVisible();
});

test('a filter hides ticked sessions from Delete, and lapses with its last session', async ({
  page,
}) => {
  await importFiles(page, files(LOGS));
  await rows(page).first().getByRole('checkbox').click();
  await rows(page)
    .last()
    .getByRole('checkbox')
    .click({ modifiers: ['Shift'] });
  await expect(page.getByRole('button', { name: 'Delete 4 sessions…' })).toBeVisible();
  await facet(page, 'Projects', 'blog').click();
  await page.getByRole('button', { name: 'Delete 1 session…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(rows(page)).toHaveCount(3);
});

test('an unfinished session can be dismissed or resumed', async ({ page }) => {
  await importFiles(page, files(LOGS));
  await page.getByRole('link', { name: 'Unfinished' }).click();
  await expect(titles(page)).toHaveText([/^Audit/, /^Bump/]);
  await page.getByRole('button', { name: 'Dismiss Bump' }).click();
  await expect(page.getByText('Dismissed until it changes')).toBeVisible();
  await page.reload();
  await expect(titles(page)).toHaveText([/^Audit/]);
  await page.getByRole('button', { name: 'Resume Audit' }).click();
  await expect(page.getByTestId('resume-text')).toHaveValue(/Audit the links/);
});

test('only a recent session is called working, and the browser is asked to keep the library', async ({
  page,
}) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => !!(document.body.dataset.asked = 'yes');
  });
  const now = new ClaudeLog('now', { timestamp: new Date().toISOString() });
  const logs = [now, new ClaudeLog('then')].map((log) =>
    log.prompt('Build it').call('Bash', { command: 'make' }),
  );
  await importFiles(page, files(logs));
  await expect(rows(page).first()).toContainText('working');
  await expect(rows(page).last()).not.toContainText('working');
  await expect(page.locator('body')).toHaveAttribute('data-asked', 'yes');
});

test('Safari without navigator.storage is told to install, and a backup is remembered', async ({
  page,
}) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.storage;
    const value = 'Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/26.0 Safari/605.1.15';
    Object.defineProperty(navigator, 'userAgent', { value });
  });
  await page.reload();
  await importFiles(page, files(LOGS));
  await expect(page.getByTestId('last-backup')).toContainText('No backup yet');
  await page.getByTestId('safari-notice').getByRole('button', { name: 'Make a backup' }).click();
  await expect(page.getByTestId('last-backup')).toContainText('Last backup: just now');
  await page.getByRole('button', { name: 'Got it' }).click();
  await expect(page.getByTestId('safari-notice')).toBeHidden();
  await expect(page.getByText(/undefined|TypeError/)).toHaveCount(0);
});

test('a long library draws only the rows in view, and keeps its place', async ({ page }) => {
  const logs = Array.from({ length: 90 }, (_, n) =>
    new ClaudeLog(`s${n}x`).wait(-n * 300).turn(`Task ${n}`),
  );
  await importFiles(page, files(logs));
  await expect(titles(page).first()).toHaveText('Task 0');
  expect(await rows(page).count()).toBeLessThan(50);
  await page.getByLabel('Filter by name').fill('task');
  await grid(page).press('End');
  await expect(rows(page).filter({ hasText: 'Task 89' })).toBeInViewport();

  await grid(page).press('PageUp');
  await grid(page).press('PageUp');
  const active = page.locator('[data-testid="library-row"][data-active]');
  await expect(active).toBeInViewport({ ratio: 0.9 });
  const where = async () => [
    await active.getByRole('link').innerText(),
    (await active.boundingBox()).y,
  ];
  const [title, y] = await where();
  // Rows have fractional heights, so the place is kept to within a few pixels.
  const left = [title, expect.closeTo(y, -1)];
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('stat-prompts')).toBeAttached();
  await page.goBack();
  await expect.poll(where).toEqual(left);
  await page.reload();
  await expect.poll(where).toEqual(left);
  await expect(page.getByLabel('Filter by name')).toHaveValue('task');
});
