import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import {
  detailPane,
  expect,
  expectAccessible,
  goToNode,
  importText,
  nodeNumbered,
  palette,
  test,
} from './support';

async function copyRequest(page: Page, command: string) {
  await palette(page, command);
  await expect(page.getByRole('dialog')).toContainText(/About \d+ tokens/);
  await page.getByRole('button', { name: 'Copy request' }).click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toContain('JSON');
  return copied();
}

const paste = (page: Page, reply: string) => page.getByLabel('Your model’s reply').fill(reply);

test('labels from a model show as its own, yield to the user’s, and undo at once', async ({
  page,
}) => {
  const log = new ClaudeLog()
    .turn('mail ana@harbour.dev about it')
    .turn('and the cart')
    .turn('now ship');
  await importText(page, String(log));
  await goToNode(page, '3');
  await page.keyboard.press('r');
  await page.getByRole('dialog').getByRole('textbox').fill('My release');
  await page.keyboard.press('Enter');
  await expect(nodeNumbered(page, '3')).toContainText('My release');

  const request = await copyRequest(page, 'Improve labels');
  expect(request).toContain('and the cart');
  expect(request).not.toMatch(/ana@|now ship/);
  await paste(page, '{"nodes":[{"id":"1","label":"Cut');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('cut short');
  const ids = [...request.matchAll(/^\{"id":"(\w+)"/gm)].map(([, id]) => id);
  const third = /node=(\w+)/.exec(page.url())![1];
  const nodes = [...ids, third, '9'].map((id, at) => ({
    id,
    label: `Better ${at + 1}`,
    summary: `Summary ${at + 1}`,
  }));
  await paste(page, `Sure!\n\`\`\`json\n${JSON.stringify({ nodes })}\n\`\`\`\nAnything {else}?`);
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('“9” is not a node');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Apply to 3 nodes' }).click();

  await expect(nodeNumbered(page, '1')).toContainText(/Better 1.*by a model/s);
  await expect(nodeNumbered(page, '3')).toContainText('My release');
  await goToNode(page, '2', 'Read');
  await expect(detailPane(page)).toContainText(/model.*Summary 2/s);
  await palette(page, 'Outline');
  await expect(nodeNumbered(page, '2')).toContainText(/Better 2.*by a model/s);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(nodeNumbered(page, '2')).toContainText('and the cart');
  await page.keyboard.press('ControlOrMeta+y');
  await expect(nodeNumbered(page, '1')).toContainText('Better');
  await page.reload();
  await expect(nodeNumbered(page, '1')).toContainText('Better');
  await palette(page, 'Remove the model');
  await expect(nodeNumbered(page, '1')).not.toContainText('Better');
  await expect(nodeNumbered(page, '3')).toContainText('My release');
});

test('a model explains the options, and may change its mind', async ({ page }) => {
  const options = ['Postgres', 'Redis'].map((label) => ({ label, description: `Use ${label}.` }));
  const log = new ClaudeLog()
    .prompt('Make it safe to retry')
    .call('AskUserQuestion', { questions: [{ question: 'Where to store events?', options }] });
  await importText(page, String(log));
  await goToNode(page, '1.1', 'Options');
  const card = (name: string) => page.getByRole('article', { name });

  for (const best of ['Postgres', 'Redis']) {
    const request = await copyRequest(page, 'Explain the options');
    expect(request).toContain('Make it safe to retry');
    expect(request).not.toContain('coppice origin');
    const explained = [...request.matchAll(/"id":"([^"]+)","option":"(\w+)"/g)].map(
      ([, id, name]) => ({
        id,
        consequences: `${name} needs care.`,
        recommended: name === best,
      }),
    );
    await paste(page, JSON.stringify({ options: explained }));
    await page.getByRole('button', { name: 'Apply to 2 options' }).click();
    await expect(card(best)).toContainText(/Recommended by your model.*needs care/s);
    await expect(page.getByText('Recommended by your model')).toHaveCount(1);
  }
  await expectAccessible(page);
});
