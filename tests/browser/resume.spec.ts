import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { expectValid, partsOf, requestIn } from '../support/model-request';
import {
  detailPane,
  expect,
  fromMenu,
  expectAccessible,
  goToNode,
  importText,
  palette,
  test,
} from './support';

const brief = (page: Page) => page.getByTestId('resume-text');
const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });
const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

/** Turn 2 is an abandoned branch. */
function shop() {
  const log = new ClaudeLog('shop-1').turn('Add the webhook. Mail ops@shopmail.io when done');
  const fork = log.last;
  log
    .prompt('Try a memory cache')
    .edit('/home/dev/shop/seen.ts', 'none', 'new Map()')
    .reply('Cached.');
  log
    .from(fork)
    .prompt('Use a table, and tell lee@shopmail.io')
    .edit('/home/dev/shop/seen.ts', 'none', 'sql');
  return log.run('npm test', 'Exit code 1', true).reply('Stored.');
}

const asking = (log: ClaudeLog, question: string, ...labels: string[]) =>
  log.call('AskUserQuestion', {
    questions: [
      {
        question,
        options: labels.map((label) => ({
          label,
          description: `Pros: ${label} is quick. Cons: it costs more.`,
        })),
      },
    ],
  });

async function downloaded(page: Page, click: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  return {
    name: download.suggestedFilename(),
    text: await readFile(await download.path(), 'utf8'),
  };
}

async function sessionFile(page: Page, target: string) {
  await page.getByTestId('fork-file').click();
  return downloaded(page, () => page.getByTestId(`fork-file-${target}`).click());
}

test('never shows another node’s brief, and keeps edits while the log grows', async ({ page }) => {
  await importText(page, String(shop()));
  await palette(page, '2');
  await expect(brief(page)).toHaveValue(/Cached\./);
  await page.evaluate(() => {
    const seen = new Set<string>();
    new MutationObserver(() => {
      const text = document.querySelector<HTMLTextAreaElement>('[data-testid=resume-text]')?.value;
      if (text && document.querySelector('#detail h2')?.textContent?.includes('table'))
        seen.add(text);
      document.body.dataset.seen = String(seen.size);
    }).observe(document.querySelector('#detail')!, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  await palette(page, '3 fork');
  await expect(brief(page)).toHaveValue(/still open/);
  await expect(page.locator('body')).toHaveAttribute('data-seen', '1');

  await page.getByLabel('Next goal').fill('Keep it small');
  await page.getByLabel('what was tried next').check();
  await expect(brief(page)).toHaveValue(/Keep it small[^]*What was tried next/);
  await brief(page).fill('My own words');
  await importText(page, String(shop().turn('Ship it')));
  await palette(page, '4');
  await expect(brief(page)).toHaveValue(/Ship it/);
  await palette(page, '3 fork');
  await expect(brief(page)).toHaveValue('My own words');
  await expectAccessible(page);
  await button(page, 'Discard edits').click();
  await expect(brief(page)).toHaveValue(/Keep it small/);

  await page.getByTestId('resume-size').click();
  await page.getByRole('menuitem', { name: '한국어' }).click();
  await expect(brief(page)).toHaveValue(/이전 세션 인계/);
});

test('what is typed survives a reload, and the command follows the screen', async ({ page }) => {
  await importText(page, String(shop()));
  await palette(page, '3');
  await sessionFile(page, 'pi');
  await page.getByLabel('Work in').fill('$HOME/fork');
  await page.getByLabel('Next goal').fill('Keep it small');
  await expect(page.getByTestId('fork-command')).toBeHidden();
  await downloaded(page, () => button(page, 'Download it again').click());
  await expect(page.getByTestId('fork-command')).toContainText(/HOME"\/fork && .*Keep it small/);

  await brief(page).fill(`${await brief(page).inputValue()}\nNever push.`);
  await page.reload();
  await expect(brief(page)).toHaveValue(/Keep it small[^]*Never push\.$/);
  await palette(page, '2 fork');
  await goToNode(page, '3', 'Resume');
  await expect(brief(page)).toHaveValue(/Never push\.$/);
  expect((await sessionFile(page, 'pi')).text).toContain('Never push.');
  await expect(page.getByTestId('fork-command')).toContainText(/HOME"\/fork && .*Never push/);

  await button(page, 'Discard edits').click();
  await expect(page.getByLabel('Next goal')).toHaveValue('Keep it small');
  await expect(brief(page)).not.toHaveValue(/Never push/);
  await button(page, 'Undo').click();
  await expect(brief(page)).toHaveValue(/Never push\.$/);
});

test('a draft outlives its session’s tab, and its node', async ({ page }) => {
  await importText(page, String(new ClaudeLog().turn('Task 1').turn('Task 2')));
  await palette(page, '2');
  await page.getByLabel('Next goal').pressSequentially('Keep it small');
  // Without the blur that a click would bring, and before the pause after which typing is saved.
  await page.getByRole('button', { name: /^Close Task 1/ }).dispatchEvent('click');
  await page.getByTestId('library-row').getByText('Task 1').first().click();
  await goToNode(page, '2', 'Resume');
  await expect(page.getByLabel('Next goal')).toHaveValue('Keep it small');

  // As after a better reader has cut the steps anew: the mark names a node that the tree lacks.
  await page.evaluate(async () => {
    const done = (request: IDBRequest) =>
      new Promise<never>((resolve) => (request.onsuccess = () => resolve(request.result as never)));
    const database: IDBDatabase = await done(indexedDB.open('coppice'));
    const marks = database.transaction('marks', 'readwrite').objectStore('marks');
    const [mark]: { node: string }[] = await done(marks.getAll());
    marks.clear();
    await done(marks.put({ ...mark, node: `${mark!.node}.chapter` }));
    await done(marks.count());
    database.close();
  });
  await page.reload();
  const stranded = page.getByRole('region', { name: 'Goal, typed for a chapter that is gone' });
  await expect(stranded.getByRole('textbox')).toHaveValue('Keep it small');
  await expectAccessible(page);
  await stranded.getByRole('button', { name: 'Discard' }).click();
  await expect(stranded).toBeHidden();
  await button(page, 'Undo').click();
  await expect(stranded.getByRole('textbox')).toHaveValue('Keep it small');
});

test('copying and downloading record picks, which one page lists', async ({ page }) => {
  await importText(page, String(shop()));
  await palette(page, '3 fork');
  await button(page, 'Copy brief').click();
  await expect(button(page, 'Star')).toHaveAttribute('aria-pressed', 'true');
  expect(await clipboard(page)).toBe(await brief(page).inputValue());

  await brief(page).fill(`Use ghp_${'aB3dE6gH9jK2'.repeat(3)}`);
  const { name, text } = await downloaded(page, () => button(page, 'Download the brief').click());
  expect([name, text]).toEqual([
    expect.stringMatching(/^fork-3-.*\.md$/),
    expect.stringMatching(/^Use \[REDACTED:/),
  ]);

  await page.getByRole('link', { name: 'Picks' }).click();
  const pick = page.getByRole('link', { name: /Use a table.*forked 2 times/ });
  await expect(pick).toBeVisible();
  await expectAccessible(page);
  await button(page, /^Unstar/).click();
  await page.getByRole('radio', { name: 'Starred' }).click();
  await expect(page.getByText('Nothing here yet')).toBeVisible();
  await page.getByRole('radio', { name: 'Picked' }).click();
  await pick.click();
  await expect(page.getByRole('radio', { name: 'Fork' })).toBeChecked();
});

test('a node that the user added has a brief too', async ({ page }) => {
  await importText(page, String(shop()));
  await goToNode(page, '1');
  await palette(page, 'Add a topic');
  await page.getByRole('dialog').getByLabel('Name').fill('Sign the payload');
  await page.keyboard.press('Enter');
  await expect(detailPane(page).getByRole('heading', { name: 'Sign the payload' })).toBeVisible();
  await page.getByTestId('tab-resume').click();
  await expect(brief(page)).toHaveValue(/Add the webhook[^]*Sign the payload/);
});

test('downloads a session file for each agent, with the commands to run', async ({ page }) => {
  await importText(page, String(shop()));
  await palette(page, '2');
  for (const target of ['claude-code', 'pi', 'codex']) {
    const { name, text } = await sessionFile(page, target);
    expectValid(partsOf(requestIn(text)));
    expect(text).toContain('Try a memory cache');
    expect(text).not.toContain('Use a table');
    await expect(page.getByTestId('fork-command')).toContainText(`"$HOME"/Downloads/${name}`);
  }
  await page.getByLabel('Work in').fill('~/my shop');
  await expect(page.getByTestId('fork-command')).toContainText(`cd "$HOME"'/my shop' && `);
  await page.getByLabel('Shell').selectOption('PowerShell');
  await expect(page.getByTestId('fork-command')).toContainText(
    "Set-Location -LiteralPath ($HOME + '/my shop')",
  );
  await expectAccessible(page);

  await palette(page, '3');
  await expect(page.getByTestId('fork-command')).toBeHidden();
  await page.getByText('Resume the original in Claude Code').click();
  await expect(page.getByTestId('own-fork')).toContainText('claude --resume shop-1 --fork-session');
  await page.getByRole('radio', { name: 'Fork' }).click();
  await page.getByTestId('node-files').click();
  await page.getByTestId('node-files-worktree').click();
  await expect(page.getByTestId('worktree-command')).toContainText(
    'worktree add -b fork-before-3-',
  );
});

test('explored answers hang under their options, two levels deep', async ({ page }) => {
  const original = asking(
    new ClaudeLog('shop-1').prompt('Make it safe to retry'),
    'Where to store events?',
    'Postgres (Recommended)',
    'Redis',
  );
  original.result('Answered', {
    details: { answers: { 'Where to store events?': 'Postgres (Recommended)' } },
  });
  await importText(page, String(original.reply('Done.')));
  await fromMenu(page, 'session-menu', 'List the decisions');
  const row = page
    .getByRole('dialog')
    .getByRole('button', { name: /Where to store.*Taken: Postgres/ });
  await expect(row).toBeVisible();
  await expectAccessible(page);
  await row.click();
  const card = (name: string) => page.getByRole('article', { name });
  await expect(card('Postgres')).toContainText(/Taken.*Recommended.*Pro.*quick.*Con.*costs more/s);
  await expectAccessible(page);

  await page.getByLabel('Other answer').fill('A flat file');
  await page.keyboard.press('Enter');
  await expect(brief(page)).toHaveValue(/now answers:\n> A flat file/);
  await brief(page).fill(`${await brief(page).inputValue()}\nKeep it sorted.`);
  await button(page, 'All options').click();
  await page.reload();
  await expect(page.getByLabel('Other answer')).toHaveValue('A flat file');
  // The edit stays with its answer.
  await page.getByLabel('Other answer').fill('A queue');
  await expect(page.getByLabel('What you typed')).toHaveValue(/A flat file[^]*Keep it sorted/);
  await page.keyboard.press('Enter');
  await expect(brief(page)).toHaveValue(/now answers:\n> A queue/);
  await button(page, 'All options').click();

  // The first level goes through a brief, pasted into a new session.
  await button(page, 'Explore Redis').click();
  await page.getByLabel('Plan only').check();
  await expect(brief(page)).toHaveValue(/> Redis[^]*Plan only/);
  await page.reload();
  await button(page, 'Explore Redis').click();
  await expect(page.getByLabel('Plan only')).toBeChecked();
  await expect(brief(page)).toHaveValue(/> Redis[^]*Plan only/);
  const second = asking(
    new ClaudeLog('shop-2').wait(60).prompt(await brief(page).inputValue()),
    'How long to keep them?',
    'A day',
    'A week',
  );
  await importText(page, String(second));
  await goToNode(page, '1.1', 'Options');
  await expect(card('Redis')).toContainText('Explored in 2');

  // The second goes through a session file, which the agent then adds to.
  await goToNode(page, '2.1', 'Options');
  await button(page, 'Explore A week').click();
  const { text } = await sessionFile(page, 'claude-code');
  await expect(page.getByTestId('fork-command')).toContainText(
    "--fork-session 'My answer: A week'",
  );
  const { uuid, sessionId } = JSON.parse(text.trimEnd().split('\n').at(-1)!);
  await importText(
    page,
    text +
      new ClaudeLog(sessionId)
        .from(uuid)
        .wait(120)
        .turn('My answer: A week', 'Kept for seven days.'),
  );
  await goToNode(page, '2.1', 'Options');
  await expect(card('A day')).not.toContainText('Explored');
  await card('A week')
    .getByRole('button', { name: /Explored in 3/ })
    .click();
  await page.getByTestId('tab-resume').click();
  await expect(brief(page)).toHaveValue(/Make it safe to retry[^]*Kept for seven days/);
  await expect(page.getByTestId('stat-prompts')).toHaveAttribute('value', '3');
});

test('compares two branches, and copies that without personal data', async ({ page }) => {
  await importText(page, String(shop()));
  await goToNode(page, '3');
  await button(page, 'More for this node').click();
  await page.getByRole('menuitem', { name: 'Compare with another node…' }).click();
  await page.getByRole('option', { name: /Try a memory cache/ }).click();
  const dialog = page.getByRole('dialog', { name: 'Compare', exact: true });
  await expect(dialog).toContainText('They part after 1');
  await expect(dialog.getByRole('region', { name: 'On the way to A' })).toContainText(
    /changed on both sides.*sql.*Failed.*npm test/s,
  );
  await expect(dialog.getByRole('region', { name: 'On the way to B' })).toContainText('new Map()');
  await expectAccessible(page);
  await button(page, 'Copy as Markdown').click();
  await expect.poll(() => clipboard(page)).toContain('+new Map()');
  expect(await clipboard(page)).not.toContain('shopmail');
});
