import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import {
  detailPane,
  expect,
  expectAccessible,
  goToNode,
  importFiles,
  importText,
  logFile,
  test,
} from './support';
import { longLog, selectedNode } from './views-support';

const transcript = (page: Page) => page.getByTestId('transcript');

async function show(page: Page, log: ClaudeLog, number = '1', tab = 'Read') {
  await importText(page, String(log));
  await goToNode(page, number, tab);
  return transcript(page);
}

/** Opens the first group of calls, and the calls in it that have these names. */
async function unfold(page: Page, ...names: RegExp[]) {
  await page.getByTestId('calls').first().click();
  for (const name of names) await page.getByTestId('call').getByRole('button', { name }).click();
}

/** The row at the top of the reader, and how far it is scrolled. */
const readingPlace = (page: Page) =>
  transcript(page).evaluate((reader) => {
    const { top } = reader.getBoundingClientRect();
    const rows = [...reader.querySelectorAll<HTMLElement>('[data-row]')];
    const row = rows.find((row) => row.getBoundingClientRect().bottom > top + 5);
    return row && `${row.dataset.row} ${Math.round((row.getBoundingClientRect().top - top) / 4)}`;
  });

const highlighted = (page: Page) =>
  page.evaluate(() => [...(CSS.highlights.get('hit') ?? [])].map(String));

test('draws Markdown, code, calls, diffs, colours and tasks', async ({ page }) => {
  const image = {
    type: 'image',
    source: { type: 'base64', media_type: 'image/png', data: 'A'.repeat(4000) },
  };
  const log = new ClaudeLog().prompt([{ type: 'text', text: 'Fix it' }, image]);
  log.assistant({ type: 'thinking', thinking: `${'Hmm. '.repeat(80)}The cache is stale.` });
  log
    .edit('/home/dev/shop/a.ts', 'let a', 'const a')
    .run('make', '\x1b[31mFAIL\x1b[0m 10%\n1%\r100%', true);
  log.call('TodoWrite', { todos: [{ content: 'Add tests', status: 'completed' }] }).result('ok');
  log.reply(
    '| a | b |\n|-|-|\n| 1 | 2 |\n\n- [x] done\n- [ ] ~~dropped~~\n\n```ts\nconst a = 1;\n```',
  );
  const pane = await show(page, log);
  await unfold(page, /^Edit/, /^Bash/, /^TodoWrite/);

  await expect(pane.getByRole('cell')).toHaveText(['1', '2']);
  await expect(pane.getByRole('checkbox', { checked: true })).toHaveCount(1);
  await expect(pane.locator('s')).toHaveText('dropped');
  await expect(pane.locator('.hljs-keyword')).toHaveText(['let', 'const', 'const']);
  await expect(pane.locator('.diff .line')).toHaveText(['-let a', '+const a']);
  await expect(pane.locator('.ansi-red')).toHaveText('FAIL');
  await expect(pane.getByRole('button', { name: 'Bash make failed 2 s' })).toBeVisible();
  await expect(pane.getByRole('list', { name: 'Task list' })).toContainText('Add tests');
  await expect(pane).toContainText('image/png, 3 KB');
  await expect(page.getByTestId('spending')).toHaveText(
    '50 tokens out · 1k in context · claude-test',
  );
  await expect(pane).not.toContainText(/The cache is stale|\n1%/);
  await pane.getByRole('button', { name: /^Thinking/ }).click();
  await expect(pane).toContainText('The cache is stale.');
  await pane.getByRole('button', { name: 'Show raw call' }).first().click();
  await expect(pane.getByTestId('call').getByRole('term')).toHaveText([
    'file_path',
    'old_string',
    'new_string',
  ]);
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(pane.locator('.ansi-red')).toBeVisible();
  await expectAccessible(page);
});

test('shows a question, its option, a compaction and a subagent', async ({ page }) => {
  const question = {
    question: 'Which store?',
    options: [{ label: 'Redis' }, { label: 'Postgres' }],
  };
  const log = new ClaudeLog().prompt('Go').call('AskUserQuestion', { questions: [question] });
  log.result('ok', { details: { questions: [question], answers: { 'Which store?': 'Postgres' } } });
  log
    .compact('So far we chose a store.')
    .call('Task', { description: 'Callers', prompt: 'Find every caller' });
  const agent = new ClaudeLog('session-1', { isSidechain: true, agentId: 'a1' });
  agent.prompt('Find every caller').run('grep -r hook').reply('Two found.');
  log.result('Two found.', { details: { agentId: 'a1' } }).reply('Done.');
  await importFiles(page, [logFile(String(log)), logFile(String(agent), 'agent-a1.jsonl')]);
  const pane = transcript(page);
  await page.getByTestId('view-outline').click();

  await goToNode(page, '1.1', 'Read');
  const chosen = pane
    .getByRole('listitem')
    .filter({ has: page.getByRole('img', { name: 'chosen', exact: true }) });
  await expect(chosen).toContainText('Postgres');
  await expectAccessible(page);
  await page.locator('[data-number="1.1"] [data-fold]').click();
  await page.getByRole('treeitem', { name: /^Redis/ }).click();
  await expect(detailPane(page).getByRole('heading', { level: 2 })).toHaveText('Redis');
  await expect(pane).toContainText('Which store?');
  await goToNode(page, '1.2', 'Read');
  await expect(pane).toContainText(/compacted from 150k tokens.*So far we chose a store/s);
  await pane.getByRole('button', { name: /^Subagent/ }).click();
  await expect(pane).toContainText(/Task.*Find every caller.*Report.*Two found.*ran grep/s);
  await pane.getByRole('button', { name: 'Back to where it left' }).click();
  await expect(pane).toContainText('Done.');
});

test('markup stays text, links are safe, and a removed value is a chip', async ({ page }) => {
  const secret = `ghp_${'aB3dE6gH9'.repeat(4)}`;
  const hostile = `<img src=x onerror="throw 1"> <b>bold</b> \u202egnp.exe ${secret}`;
  const links =
    '[a](javascript:alert(1)) [b](#/settings) [c](https://a.example/c) ![d](https://a.example/d.png)';
  const log = new ClaudeLog()
    .prompt(hostile)
    .run(hostile, hostile, true)
    .edit('/a.ts', 'x', hostile);
  const pane = await show(page, log.reply(`${hostile} ${links}\n\n\`\`\`js\n${hostile}\n\`\`\``));
  await unfold(page, /^Edit/, /^Bash/);

  await expect(pane.locator('.markdown')).toContainText(
    '<img src=x onerror="throw 1"> <b>bold</b> U+202E',
  );
  await expect(pane.locator('pre .chip')).toHaveText(['U+202E', /#1 removed/]);
  await expect(pane.locator('img, b')).toHaveCount(0);
  expect(await pane.textContent()).not.toMatch(/\u202e|REDACTED|aB3dE6/);
  await expect(pane.getByRole('link')).toHaveText(['c', '[image: d]']);
  await expect(pane.getByRole('link').first()).toHaveAttribute('rel', 'noopener noreferrer');
});

test('a huge result and a long turn come a part at a time', async ({ page }) => {
  const log = new ClaudeLog()
    .prompt('Go')
    .run('cat big', `${'a line\n'.repeat(200_000)}the end`, true);
  for (let count = 0; count < 300; count++) log.run(`echo ${count}`);
  const pane = await show(page, log.reply('All echoed.'));
  await unfold(page, /cat big/);

  await pane.getByRole('button', { name: 'Show all 1.4M characters' }).click();
  await expect(pane.getByRole('status')).toHaveText('Part 1 of 117');
  await pane.getByRole('button', { name: 'Last', exact: true }).click();
  await expect(pane).toContainText('the end');
  expect(await pane.getByTestId('call').count()).toBeLessThan(100);
  await pane.press('End');
  await expect(pane).toContainText('All echoed.');
});

test('a search hit is unfolded, scrolled to and highlighted', async ({ page }) => {
  const log = new ClaudeLog().prompt('Go');
  const filler = 'a line\n'.repeat(5000);
  for (let count = 0; count < 60; count++)
    log.run(`echo ${count}`, count === 45 ? `${filler}the quokka\n${filler}` : '');
  await importText(page, String(log.reply('Done.')));
  await page.keyboard.press('ControlOrMeta+f');
  await page.locator('input:focus').fill('quokka');
  await page.keyboard.press('Enter');

  await expect.poll(() => highlighted(page)).toEqual(['quokka']);
  const isOnScreen = () => {
    const [range] = CSS.highlights.get('hit') as Set<Range>;
    const { x, y } = range!.getBoundingClientRect();
    return !!document.elementFromPoint(x + 1, y + 1)?.closest('.log-block');
  };
  await expect.poll(() => page.evaluate(isOnScreen)).toBe(true);
});

test('a growing session adds to the transcript and leaves folds alone', async ({ page }) => {
  const log = new ClaudeLog().prompt('Go').run('ls', 'a.ts').call('Bash', { command: 'make' });
  const pane = await show(page, log);
  await unfold(page, /^Bash ls/, /^Bash make no result/);
  await importText(page, String(log.result('all built').reply('Finished.')));
  await expect(pane).toContainText(/a\.ts.*all built.*Finished/s);
});

test('shows the whole of an output that the agent stored apart', async ({ page }) => {
  const path = '/home/dev/.claude/projects/shop/session-1/tool-results/b12345678.txt';
  const preview = `<persisted-output>\nOutput too large. Full output saved to: ${path}\n\nPreview:\nfirst\n</persisted-output>`;
  const log = new ClaudeLog().prompt('Go').run('cat big', preview).reply('Done.');
  const pane = await show(page, log, '1.1');
  await expect(pane).toContainText('This is only the start');
  await importFiles(page, [logFile(String(log)), logFile('first\nand the rest', 'b12345678.txt')]);
  await expect(pane).toContainText('and the rest');
  await expect(pane).not.toContainText('This is only the start');
});

test('Files lists by file only what really changed', async ({ page }) => {
  const log = new ClaudeLog().prompt('Go').edit('/home/dev/shop/src/a.ts', 'one', 'two');
  log.call('Edit', { file_path: '/home/dev/shop/b.ts', old_string: 'x', new_string: 'y' }).deny();
  await show(
    page,
    log.edit('/home/dev/shop/src/a.ts', 'two', 'three').reply('Done.'),
    '1',
    'Files',
  );
  const changes = page.getByTestId('changes');
  await expect(changes.getByTestId('changed-file')).toHaveCount(1);
  await expect(changes.getByRole('button', { name: 'a.ts src/ +2 −2 in parts' })).toBeVisible();
  await expect(changes.locator('.line.removed, .line.added')).toHaveText([
    '-one',
    '+two',
    '-two',
    '+three',
  ]);
  await expectAccessible(page);
});

test('a summary from the user’s model says so', async ({ page }) => {
  const pane = await show(page, new ClaudeLog().turn('Go'));
  const [, thread, node] = /#\/s\/(\w+).*node=(\w+)/.exec(page.url()) ?? [];
  await page.evaluate(
    (mark) =>
      new Promise((resolve) => {
        const opening = indexedDB.open('coppice');
        opening.onsuccess = () => {
          const writing = opening.result.transaction('marks', 'readwrite');
          writing.objectStore('marks').put(mark);
          writing.oncomplete = () => resolve(null);
        };
      }),
    { thread, node, byModel: { summary: 'It went **well**.' } },
  );
  await page.reload();
  await expect(pane).toContainText(/Summary written by a model\s*It went well\./);
});

test('reading moves the selection, and nothing loses the place', async ({ page }) => {
  await importText(page, String(longLog(25)));
  await page.keyboard.press('2');
  await goToNode(page, '3', 'Read');
  await expect(transcript(page).getByText('Request 3 about')).toBeInViewport();
  const entries = await page.evaluate(() => history.length);
  await transcript(page).hover();
  await expect(async () => {
    await page.mouse.wheel(0, 300);
    expect(Number(await selectedNode(page).getAttribute('data-number'))).toBeGreaterThan(8);
  }).toPass({ intervals: [100] });
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await expect(transcript(page).locator('[aria-busy]')).toHaveCount(0);
  await page.getByTestId('tab-transcript').click();
  const place = await readingPlace(page);
  const [row, offset] = place.split(' ');
  // Rows are a fraction of a pixel high, so rounding may differ by one.
  const isBack = () =>
    expect(async () => {
      const [rowNow, offsetNow] = (await readingPlace(page)).split(' ');
      expect([rowNow, Math.abs(offsetNow - offset) <= 1]).toEqual([row, true]);
    }).toPass({ timeout: 20_000 });

  await page.getByTestId('tab-notes').click();
  await expect(page).toHaveURL(/notes/);
  await page.getByTestId('tab-transcript').click();
  await expect(page).not.toHaveURL(/notes/);
  await isBack();
  await page.reload();
  await isBack();
  await goToNode(page, '20', 'Read');
  await expect(transcript(page).getByText('Request 20 about')).toBeInViewport();
  await page.goBack();
  await isBack();
  await importText(page, String(longLog(60)));
  await expect(page.getByTestId('stat-prompts')).toHaveAttribute('value', '60');
  await isBack();

  await page.keyboard.press('z');
  await expect(page.getByRole('tree')).toBeHidden();
  await expect(transcript(page)).toBeFocused();
  await page.keyboard.press('Shift+V');
  await expect(page.getByTestId('calls')).toHaveCount(0);
  await expectAccessible(page);
});
