import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import MarkdownIt from 'markdown-it';
import { ClaudeLog } from '../support/claude-log';
import {
  detailPane,
  expect,
  fromMenu,
  goToNode,
  importFiles,
  logFile,
  palette,
  test,
} from './support';

const OVERRIDE = '\u202E';
const HOSTILE = [
  '<img id=x src=x onerror=alert(1)>',
  `'"$(>a)\`>b\`;>c;'`,
  '</textarea></text><script id=x>alert(1)</script>',
  `[l](javascript:alert(1)) ![i](x) $& {{7*7}}${OVERRIDE}`,
].join(' ');

/** `text` stands in every field that a log can fill. */
function filesWith(text: string) {
  const common = { cwd: `/work/${text}`, gitBranch: text, version: text };
  const log = new ClaudeLog(text, common).turn(text, text);
  const fork = log.last;
  log.turn(`Left ${text}`, text).from(fork).prompt(`Kept ${text}`);
  log.assistant({ type: 'thinking', thinking: text }, { model: text }).say(text);
  log.call(text, { [text]: text }).result(text, { details: { [text]: text } });
  log.call(`mcp__server__${text}`, { [text]: { [text]: text } }).result(text, { error: true });
  log.edit(text, text, `${text}\n${text}`).run(text, text, true).run(`npm test ${text}`, text);
  log.call('WebFetch', { url: text }).deny(text);
  log.call('TodoWrite', { todos: [{ content: text, status: 'pending' }] }).result(text);
  const options = [text, `Or ${text}`].map((label) => ({ label, description: text }));
  const questions = [{ question: text, header: text, options }];
  log.call('AskUserQuestion', { questions });
  log.result(text, { details: { questions, answers: { [text]: text } } });
  log.call('ExitPlanMode', { plan: text }).result(text);
  log.call('Task', { description: text, prompt: text, subagent_type: text });
  log.result(text, { details: { agentId: 'a1' } });
  log.call('Task', { description: text, prompt: text });
  log.result(text, { details: { agentId: text } }).compact(text);
  log.reply(`${text}\n\n| ${text} |\n|-|\n\n\`\`\`${text}\n${text}\n\`\`\``);
  log.raw({ type: 'custom-title', customTitle: text, sessionId: text }).raw({ type: text });
  const agent = new ClaudeLog(text, { ...common, isSidechain: true, agentId: 'a1' });
  agent.prompt(text).run(text, text).reply(text);
  const name = text.replaceAll('/', '');
  return [
    logFile(`${log}{${text}\n`, name),
    logFile(String(agent), 'agent-a1.jsonl'),
    logFile(text, `other-${name}`),
  ];
}

/** Notes every element that the text made, and all that the override at its end turns round. */
function watchForHarm() {
  const harm = (self.harm = new Set<string>());
  const isOpenInline = ({ display, unicodeBidi }) =>
    display === 'inline' && unicodeBidi === 'normal';
  const look = () => {
    for (const made of document.querySelectorAll('#x, img[src=x], [href^="javascript:" i]'))
      harm.add(made.outerHTML);
    const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { nodeValue, parentElement } = texts.currentNode;
      if (!nodeValue!.includes('\u202E')) continue;
      let scope = parentElement!;
      while (isOpenInline(getComputedStyle(scope))) scope = scope.parentElement!;
      const rest = new Range();
      rest.selectNodeContents(scope);
      rest.setStart(texts.currentNode, 0);
      const turned = /\u202E *(\S.{0,40})/.exec(String(rest));
      if (turned) harm.add(`${scope.localName}.${scope.className}: ${turned[1]}`);
    }
  };
  new MutationObserver(look).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
  });
  addEventListener('securitypolicyviolation', (event) => harm.add(event.violatedDirective));
}

async function download(page: Page, start: () => Promise<unknown>) {
  const [file] = await Promise.all([page.waitForEvent('download'), start()]);
  expect(file.suggestedFilename()).toMatch(/^[\w.-]+$/);
  return readFileSync(await file.path(), 'utf8');
}

/** Rendered by a viewer that allows HTML. */
function expectInertMarkdown(markdown: string, shown: string) {
  const renderer = new MarkdownIt({ html: true });
  renderer.validateLink = () => true;
  const html = renderer.render(markdown);
  expect.soft(html).not.toMatch(/<(img|script)|\u202E/);
  expect.soft(html).toContain(renderer.utils.escapeHtml(shown));
}

/** No program can be found, so only the text's own redirections could leave a file. */
function expectInertCommand(command: string) {
  const cwd = test.info().outputPath('shell');
  mkdirSync(cwd, { recursive: true });
  const stubs = 'cd() { :; }; claude() { :; }; git() { :; }; mkdir() { :; }; cp() { :; }';
  const script = `PATH=$PWD; ${stubs}; mv() { :; }; pi() { :; }; codex() { :; }\n${command}`;
  execFileSync('/bin/sh', ['-c', script], { cwd, env: { HOME: cwd } });
  expect(readdirSync(cwd), command).toEqual([]);
}

async function expectInertDocument(page: Page, text: string, type: string, shown: string) {
  const parsed = await page.context().newPage();
  const found = await parsed.evaluate(
    ([text, type]) => {
      const { documentElement: root } = new DOMParser().parseFromString(text, type);
      const made = root.querySelectorAll('#x, img, script, parsererror, [href^=javascript]');
      return { made: made.length, text: root.textContent };
    },
    [text, type] as const,
  );
  await parsed.close();
  expect(found).toEqual({ made: 0, text: expect.stringContaining(shown) });
  expect.soft(found.text).not.toContain(OVERRIDE);
}

for (const [kind, text, shown] of [
  ['markup, shell syntax and direction marks stay', HOSTILE, '<img id=x'],
  ['__proto__ stays', '__proto__', '__proto__'],
])
  test.describe(`${kind} text`, () => {
    test.beforeEach(async ({ page }) => {
      await page.evaluate(watchForHarm);
      await importFiles(page, filesWith(text));
      await expect(page.getByRole('heading', { level: 1 })).toContainText(shown);
    });

    test.afterEach(async ({ page }) => {
      expect(await page.evaluate(() => [...self.harm])).toEqual([]);
      for (const scope of [page, ...page.workers()])
        expect(await scope.evaluate(() => Object.keys(Object.prototype))).toEqual([]);
    });

    const inDialog = async (page: Page, open: () => Promise<unknown>) => {
      await open();
      await expect(page.getByRole('dialog')).toContainText(shown);
      await page.keyboard.press('Escape');
      await expect(page.getByRole('dialog')).toHaveCount(0);
    };

    test('in every view and in the pane', async ({ page }) => {
      await palette(page, 'Unfold all');
      for (const view of ['map', 'run', 'outline']) {
        await page.getByTestId(`view-${view}`).click();
        await expect(page.locator('[data-number="1"]').first()).toContainText(shown);
        if (view === 'run') await palette(page, 'arguments and output');
        await page.evaluate(() => (window.print = () => (document.body.dataset.printed = '')));
        await fromMenu(page, 'session-menu', 'Print');
        await expect(page.locator('body')).toHaveAttribute('data-printed');
        await page.evaluate(() => delete document.body.dataset.printed);
        await page.pdf();
      }

      await goToNode(page, '3', 'Read');
      const transcript = page.getByTestId('transcript');
      await expect(transcript).toContainText(shown);
      const folded = transcript.locator('button[aria-expanded=false]');
      while (await folded.count()) await folded.first().dispatchEvent('click');
      await detailPane(page).getByRole('tab', { name: 'Files' }).click();
      await expect(page.getByTestId('changes')).toContainText(shown);
      for (const kind of ['decision', 'option', 'subagent']) {
        await page.locator(`[data-testid=node][data-kind=${kind}]`).first().click();
        const tab = kind === 'subagent' ? 'Read' : 'Options';
        await detailPane(page).getByRole('tab', { name: tab }).click();
        await expect(detailPane(page).getByRole('tabpanel')).toContainText(shown);
      }
    });

    test('in every dialog and page', async ({ page }) => {
      for (const command of ['import’s report', 'List the decisions', 'Delete session'])
        await inDialog(page, () => palette(page, command));
      await importFiles(page, filesWith(text).slice(-1), 'failed');
      await expect(page.getByTestId('import-status')).toContainText(shown);
      await inDialog(page, async () => {
        await page.keyboard.press('ControlOrMeta+k');
        await page.keyboard.type('Left');
      });
      await goToNode(page, '3');
      await inDialog(page, async () => {
        await palette(page, 'Compare with another');
        await page.getByRole('option', { name: /^2/ }).click();
        await page.getByRole('button', { name: 'Copy as Markdown' }).click();
        await expect(page.getByText(/^Copied/)).toBeVisible();
        expectInertMarkdown(await page.evaluate(() => navigator.clipboard.readText()), shown);
      });

      await palette(page, 'Add a topic');
      await page.getByRole('dialog').getByLabel('Name').fill(text);
      await page.keyboard.press('Enter');
      await expect(page.getByRole('dialog')).toHaveCount(0);
      await detailPane(page).getByRole('button', { name: 'Star', exact: true }).click();
      await page.getByRole('link', { name: 'Picks' }).click();
      await expect(page.getByRole('main')).toContainText(shown);
      await page.keyboard.press('ControlOrMeta+Shift+f');
      await page.getByTestId('search-input').fill(shown);
      await expect(page.getByTestId('search-hit').first()).toContainText(shown);
      await page.evaluate(() => (location.hash = '#/'));
      await page.getByRole('treegrid').press('End');
      await expect(page.getByRole('treegrid')).toContainText(shown);
    });

    test('in every export', async ({ page }) => {
      const save = (testId: string) => download(page, () => page.getByTestId(testId).click());
      for (const command of ['Copy Outline', 'Copy Run', 'session as Markdown']) {
        await palette(page, command);
        await expect(page.getByTestId('export-text')).toBeVisible();
        for (const more of await page.getByRole('dialog').getByRole('checkbox').all())
          await more.check();
        const exported = await save('export-download');
        if (command.includes('Markdown')) expectInertMarkdown(exported, shown);
        else
          expect
            .soft([exported.includes(shown), exported.includes(OVERRIDE)])
            .toEqual([true, false]);
        await page.keyboard.press('Escape');
      }
      const picture = await download(page, () => palette(page, 'Map as SVG'));
      await expectInertDocument(page, picture, 'image/svg+xml', shown);

      for (const mode of ['continue', 'fork']) {
        await palette(page, `3 ${mode}`);
        const button = page.getByRole('button', { name: 'Download the brief' });
        expectInertMarkdown(await download(page, () => button.click()), shown);
      }
      for (const agent of ['claude-code', 'pi', 'codex']) {
        await page.getByTestId('fork-file').click();
        const lines = (await save(`fork-file-${agent}`)).trimEnd().split('\n');
        expect(JSON.stringify(lines.map((line) => JSON.parse(line)))).toContain(shown);
        await expect(page.getByTestId('fork-command')).toContainText(agent.split('-')[0]);
        for (const command of await detailPane(page).locator('code[data-testid]').allTextContents())
          expectInertCommand(command);
      }

      await page.getByTestId('share').click();
      const button = page.getByRole('button', { name: 'Download web page' });
      await expectInertDocument(
        page,
        await download(page, () => button.click()),
        'text/html',
        shown,
      );
      const shared = await save('share-download');
      await page.keyboard.press('Escape');
      await importFiles(page, logFile(shared, 'shared.json'));
      await goToNode(page, '1', 'Read');
      await expect(page.getByTestId('transcript')).toContainText(shown);
    });
  });
