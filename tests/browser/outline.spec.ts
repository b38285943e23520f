import { ClaudeLog } from '../support/claude-log';
import {
  detailPane,
  expect,
  fromMenu,
  expectAccessible,
  goToNode,
  importText,
  nodeNumbered,
  openSample,
  palette,
  test,
} from './support';
import { boxOf, fold, longLog, nodesOf, selectedNode } from './views-support';

async function showOutline(page) {
  await page.getByTestId('view-outline').click();
  const outline = page.getByRole('tree', { name: 'Outline' });
  await expect(outline).toBeVisible();
  return outline;
}

const expectNumbers = (page, numbers) =>
  expect
    .poll(() =>
      page
        .locator('[data-number]')
        .evaluateAll((nodes) => nodes.map((node) => node.dataset.number).join(' ')),
    )
    .toBe(numbers);

test('the Outline is an ARIA tree that the keyboard drives', async ({ page }) => {
  await openSample(page);
  const outline = await showOutline(page);
  await palette(page, 'Fold all');
  await outline.focus();
  for (const key of ['Right', 'Down', 'Down', 'Right', 'Down'])
    await page.keyboard.press(`Arrow${key}`);
  await expect(selectedNode(page)).toHaveAttribute('data-number', '2.1');
  await expect(selectedNode(page)).toHaveAttribute('aria-level', '3');
  await page.keyboard.press('Enter');
  await expect(detailPane(page)).toContainText('2.1');
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page);
  for (const key of ['ArrowLeft', 'Space']) await page.keyboard.press(key);
  await expect(nodeNumbered(page, '2')).toHaveAttribute('aria-expanded', 'false');
  for (const key of ['Home', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
  await expect(selectedNode(page)).toContainText('turns 1–3');
});

test('the summary leads to its nodes, and two keys fork before the next trouble', async ({
  page,
}) => {
  await openSample(page);
  await showOutline(page);
  await page
    .getByTestId('summary')
    .getByRole('button', { name: /#41 Check refund amounts/ })
    .click();
  await expect(selectedNode(page)).toContainText('Opened PR #41');
  await page.keyboard.press('t');
  await expect(selectedNode(page)).toContainText('failed 3 times');
  await page.keyboard.press('b');
  await expect(page.getByTestId('resume-text')).toHaveValue(/three review findings/);
  await expect(page.getByTestId('resume-text')).not.toHaveValue(/deadlock/);
});

test('filters keep the numbers, and subagents nest, flatten or hide', async ({ page }) => {
  await openSample(page);
  await showOutline(page);
  await page.getByRole('searchbox', { name: 'Filter' }).fill('redis');
  await expect(nodeNumbered(page, '5')).toBeVisible();
  await expect(nodeNumbered(page, '1')).toHaveCount(0);
  await palette(page, 'Clear filters');
  await fromMenu(page, 'show', 'Prompts only');
  await expectNumbers(page, '1 2 3 4 5 6 7 8 9 10 11 12 13');
  await palette(page, 'Clear filters');

  await goToNode(page, '7.2.1');
  await expect(selectedNode(page)).toHaveAttribute('aria-level', '4');
  await palette(page, 'Flatten subagents');
  await expect(selectedNode(page)).toHaveAttribute('aria-level', '3');
  await palette(page, 'Hide subagents');
  await expect(nodeNumbered(page, '7.2')).toHaveCount(0);
  await expect(nodeNumbered(page, '7.3')).toBeVisible();
});

test('repeated work on one file is a group', async ({ page }) => {
  const log = new ClaudeLog().prompt('Tidy the cart');
  for (const step of [1, 2, 3]) log.say(`Change ${step}.`).edit('/shop/cart.ts');
  await importText(page, String(log.reply('Done.')));
  await showOutline(page);
  await palette(page, 'Unfold all');
  await fold(page.getByRole('treeitem', { name: 'Worked on cart.ts' }));
  await expectNumbers(page, '1 1.4');
});

test('a long Outline draws only what is on screen, and stays still when rows come above it', async ({
  page,
}) => {
  await importText(page, String(longLog(600)));
  const outline = await showOutline(page);
  await goToNode(page, '300');
  const before = await boxOf(nodeNumbered(page, '300'));
  await palette(page, 'Unfold all');
  await expect(nodeNumbered(page, '300')).toHaveAttribute('aria-expanded', 'true');
  expect(await boxOf(nodeNumbered(page, '300'))).toEqual(before);
  await outline.press('End');
  await expect(nodeNumbered(page, '600.2')).toBeInViewport({ ratio: 1 });
  expect(await nodesOf(page).count()).toBeLessThan(50);
  await outline.evaluate((element) => element.scrollTo(0, 0));
  await expect(nodeNumbered(page, '1')).toBeInViewport();
  await expect(selectedNode(page)).toBeAttached();
});

test('the timeline goes to a failure by pointer, and to any step by keyboard', async ({ page }) => {
  await importText(page, String(longLog(15)));
  const timeline = page.getByRole('slider', { name: 'Timeline' });
  await timeline.hover();
  await expect(page.getByText('Context, up to 1k tokens')).toBeVisible();
  const dot = await boxOf(timeline.locator('.failed'));
  await page.mouse.click(dot.x + dot.width / 2, dot.y + dot.height / 2);
  await expect(nodeNumbered(page, '10.1')).toHaveAttribute('aria-selected', 'true');
  await expect(nodeNumbered(page, '10.1')).toBeInViewport({ ratio: 1 });
  await expect(timeline.locator('.selection')).toBeVisible();
  for (const key of ['End', 'ArrowLeft']) await timeline.press(key);
  await expect(timeline).toHaveAttribute('aria-valuetext', /15\.1 Ran make part15/);
  await timeline.press('Enter');
  await expect(selectedNode(page)).toHaveAttribute('data-number', '15.1');
});

test('without token counts the timeline shows calls, and compactions', async ({ page }) => {
  const log = longLog(4).compact('So far.').turn('Go on');
  for (const record of log.records) delete record.message?.usage;
  await importText(page, String(log));
  await page.getByRole('slider', { name: 'Timeline' }).hover();
  await expect(page.getByText(/^\s*Calls ·/)).toBeVisible();
  await expect(page.getByRole('slider').locator('.compacted')).toHaveAttribute('d', /^M[^M]+$/);
});

test('a phase is starred, noted, resumed from and shared', async ({ page }) => {
  await openSample(page);
  const outline = await showOutline(page);
  const pick = async () => {
    await page.getByRole('searchbox', { name: 'Filter' }).fill('Check refund amounts');
    await outline
      .locator('[data-kind=phase]')
      .getByText(/^Check refund amounts/)
      .first()
      .click();
    await detailPane(page).getByRole('tab', { name: 'Notes' }).click();
  };
  const star = detailPane(page).getByRole('button', { name: 'Star', exact: true });
  await pick();
  await expect(selectedNode(page)).toContainText(/12\.1–12\.\d/);
  await page.getByLabel('Private note').fill('Ask about partial refunds');
  await star.click();
  await expect(star).toHaveAttribute('aria-pressed', 'true');
  await page.reload();
  await pick();
  await expect(star).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByLabel('Private note')).toHaveValue('Ask about partial refunds');

  await detailPane(page).getByRole('tab', { name: 'Resume' }).click();
  await expect(page.getByTestId('resume-text')).toHaveValue(/#41/);
  await expect(page.getByTestId('resume-text')).not.toHaveValue(/#42/);

  await page.getByTestId('share').click();
  await page.getByRole('radio', { name: /branch/i }).click();
  const leaving = page.getByRole('region', { name: 'What will leave' });
  await expect(page.getByText(/From 12\.1–12\.\d+ Check refund/)).toBeVisible();
  await expect(leaving).toContainText(/refund/i);
  await expect(leaving).not.toContainText(/deadlock/i);
});
