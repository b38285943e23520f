import { ClaudeLog } from '../support/claude-log';
import { expect, goToNode, importText, nodeNumbered, palette, test } from './support';

const LOG = String(new ClaudeLog().turn('One').turn('Two'));

test('a note typed at once after a load survives a reload, and no secret is left in storage', async ({
  page,
}) => {
  await importText(page, LOG);
  await page.reload();
  await nodeNumbered(page, '2').click();
  await page.keyboard.type('nslow');
  const note = page.getByLabel('Private note');
  await expect(note).toHaveValue('slow');

  // The page asks before it is left only while its redactor is still loading.
  await page.waitForLoadState('networkidle');
  await page.addInitScript(() => Object.assign(window, { left: JSON.stringify(localStorage) }));
  await page.keyboard.type(' DB_PASSWORD=kestrel-maple-77x end');
  await page.reload();
  await expect(note).toHaveValue(/^slow DB_PASSWORD=.+ end$/);
  const left = await page.evaluate('window.left');
  expect(left).toContain('DB_PASSWORD');
  expect(left).not.toContain('kestrel');
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).not.toContain('slow');
});

test('Undo on a “Deleted” message undoes that deletion, not a later star', async ({ page }) => {
  await importText(page, LOG);
  await goToNode(page, '1');
  const topics = page.getByTestId('node').filter({ hasText: 'Idea' });
  for (const [command, name] of [
    ['Add a topic…', 'Idea one'],
    ['Add a topic beside', 'Idea two'],
  ]) {
    await palette(page, command);
    await page.getByRole('textbox', { name: 'Name' }).fill(name);
    await page.keyboard.press('Enter');
    await expect(topics.last()).toContainText(name);
  }
  await expect(topics.last()).toHaveAttribute(
    'aria-level',
    (await topics.first().getAttribute('aria-level'))!,
  );
  await palette(page, 'Delete node');
  await expect(topics).toHaveCount(1);
  await nodeNumbered(page, '2').click();
  await page.keyboard.press('s');
  const star = page.getByRole('button', { name: 'Star', exact: true });
  await expect(star).toHaveAttribute('aria-pressed', 'true');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(topics).toHaveCount(2);
  await expect(star).toHaveAttribute('aria-pressed', 'true');
});
