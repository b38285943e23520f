import { mkdirSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { agentOn, turnToolsOn } from '../browser/agent-support';
import { ClaudeLog } from '../support/claude-log';
import { sharedPath } from '../support/shared';
import { command, download, input, longLog, report, testId, timeImport, withApp } from './harness';

/** 5,000 turns, 400 of them with a subagent. */
function writeWideSession(folder: string) {
  mkdirSync(`${folder}/session-1/subagents`, { recursive: true });
  const log = new ClaudeLog();
  for (let turn = 0; turn < 5000; turn++) {
    log.prompt(`Tidy module ${turn} and test it`).edit(`/shop/module-${turn % 300}.ts`);
    if (turn % 10 === 0 && turn < 4000) {
      const agentId = `a${turn}`;
      log
        .call('Agent', { description: 'Find callers', prompt: agentId })
        .result('None.', { details: { agentId } });
      const helper = new ClaudeLog('session-1', { isSidechain: true, agentId })
        .prompt(agentId)
        .run('rg module')
        .reply('None.');
      writeFileSync(`${folder}/session-1/subagents/agent-${agentId}.jsonl`, String(helper));
    }
    log.run('npm test', '12 passed').reply('The tests pass.');
  }
  writeFileSync(`${folder}/session-1.jsonl`, String(log));
}

/** Times each feature through its buttons and keys. Driving the browser adds some 50 ms a step. */
async function timeFeatures(page: Page, name: string, floor: number) {
  const time = async <Result>(feature: string, action: () => Promise<Result>) => {
    await page.waitForTimeout(500);
    const start = performance.now();
    const result = await action();
    report(`${name}: ${feature}`, performance.now() - start, floor);
    return result;
  };
  const prompts = await page.getByTestId('stat-prompts').getAttribute('value');
  await time('brief', async () => {
    await command(page, prompts!);
    await page.waitForFunction(
      (selector) => document.querySelector<HTMLTextAreaElement>(selector)?.value,
      testId('resume-text'),
    );
  });
  await page.getByTestId('fork-file').click();
  await time('session file', () =>
    download(page, () => page.getByTestId('fork-file-codex').click()),
  );
  await page.keyboard.press('Escape');
  await command(page, 'Compare with another node');
  await time('compare', async () => {
    await page.getByRole('dialog').getByRole('option').nth(1).click();
    await page.getByRole('button', { name: 'Copy as Markdown' }).click({ trial: true });
  });
  await page.keyboard.press('Escape');
  await time('find', async () => {
    await page.keyboard.press('Control+f');
    await page.getByTestId('find-input').fill('test');
    await page.getByTestId('find-status').filter({ hasText: /\d/ }).waitFor();
  });
  await page.keyboard.press('Escape');
  await time('print to PDF', async () => {
    // A large session's pages are prepared only when Coppice is asked to print.
    await page.evaluate('window.print = () => (document.body.dataset.printed = "")');
    await page.keyboard.press('Control+p');
    await page.locator('body[data-printed]').waitFor({ timeout: 120_000 });
    await page.pdf();
  });
  await time('share', async () => {
    await page.getByTestId('share').click();
    await download(page, () => page.getByTestId('share-download').click());
  });
  await page.keyboard.press('Escape');
  await turnToolsOn(page);
  await page.goBack();
  const tools = { search: { query: 'test' }, get_tree: {}, get_brief: { node: prompts } };
  for (const [tool, args] of Object.entries(tools))
    await time(`agent tool ${tool}`, () => agentOn(page).text(tool, args));
  const backup = await time('backup', () =>
    download(page, () => command(page, 'Back up the library')),
  );
  await command(page, 'Delete session');
  await time('delete', async () => {
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await page.getByRole('button', { name: 'Try a sample session' }).waitFor();
  });
  report(`${name}: restore`, (await timeImport(page, backup)).whole, floor);
}

export async function benchFeatures(floor: number) {
  const sessions = {
    'Pi, 1 MB': [sharedPath('samples/pi/pi-mono/large-session.jsonl'), 'open-files'],
    'Claude Code, 100 MB': [await longLog(100), 'open-files'],
    '5,000 turns, 400 subagents': [await input('wide', writeWideSession), 'open-folder'],
  };
  for (const [name, [path, inputId]] of Object.entries(sessions)) {
    await withApp(async (page) => {
      page.setDefaultTimeout(60_000);
      report(`${name}: import`, (await timeImport(page, path, inputId)).whole, floor);
      await timeFeatures(page, name, floor);
    });
  }
}
