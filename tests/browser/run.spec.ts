import { ClaudeLog } from '../support/claude-log';
import {
  detailPane,
  expect,
  fromMenu,
  expectAccessible,
  goToNode,
  importText,
  nodeNumbered,
  test,
} from './support';

function work() {
  const log = new ClaudeLog().prompt('Fix it').say('I will look first.');
  log
    .run('seq 8', '1\n2\n3\n4\n5\n6\n7\n8')
    .run('make', 'broken', true)
    .run('make', 'broken', true);
  return log.reply('It is broken.').prompt('Wait a while').call('Bash', { command: 'sleep 9' });
}

test('shows a run as rows with aligned columns, repeats and an open end', async ({ page }) => {
  await importText(page, String(work()));
  // The Map unfolds so short a session, and the views share their folds.
  await expect(nodeNumbered(page, '2.1')).toBeVisible();
  await page.getByTestId('view-run').click();
  const run = page.getByRole('tree', { name: 'Run' });
  await expect(run.getByRole('treeitem')).toHaveText([
    /1\s+Fix it/,
    /Understanding request\s*I will look first/,
    /Tool group\s*1\.1/,
    /Bash\s*seq 8.*completed\s*2 s/s,
    /Bash\s*make\s*✕ failed/,
    /Bash\s*make.*repeated/s,
    /Final answer\s*1\.2\s+It is broken/,
    /50 tokens out.*claude-test/,
    /2\s+Wait a while/,
    /Tool group\s*2\.1.*no result/s,
    /Bash\s*sleep 9.*no result/s,
    /the log ends here/,
  ]);
  const lefts = await run
    .locator('.status')
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().left));
  expect([lefts.length, new Set(lefts).size]).toEqual([7, 1]);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Detail', exact: true }).click();
  const call = run.locator('[data-line=call]').first();
  await expect(call).toContainText(/command: seq 8\s*1\s2\s3\s4\s5\s*… 3 more lines/);
  await page.getByLabel('Output shown').selectOption('All lines');
  await expect(call).toContainText(/7\s8\s*$/);
  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);
});

test('shares selection, folding and filters, by mouse and keyboard', async ({ page }) => {
  await importText(page, String(work()));
  await expect(nodeNumbered(page, '2.1')).toBeVisible();
  await page.getByTestId('view-run').click();
  await page.locator('[data-line=call]').first().click();
  await expect(nodeNumbered(page, '1.1')).toHaveAttribute('aria-selected', 'true');
  await expect(detailPane(page).locator('.found')).toContainText('seq 8');
  await page.keyboard.press('End');
  await expect(nodeNumbered(page, '2.1')).toContainText('no result');

  await page.getByTestId('view-outline').click();
  await expect(nodeNumbered(page, '2.1')).toHaveAttribute('aria-selected', 'true');
  await fromMenu(page, 'show', 'Errors');
  await page.getByTestId('view-run').click();
  await expect(page.getByRole('tree', { name: 'Run' }).getByTestId('node')).toHaveText([
    /Fix it/,
    /1\.1/,
  ]);
});

test('draws only the rows in view, and brings a far node there', async ({ page }) => {
  const log = new ClaudeLog().prompt('Go');
  for (let count = 0; count < 500; count++) log.run(`echo ${count}`);
  await importText(page, String(log.reply('Done.').turn('Last')));
  await page.getByTestId('view-run').click();
  await expect(nodeNumbered(page, '1.1')).toBeVisible();
  await goToNode(page, '2');
  await expect(nodeNumbered(page, '2')).toBeInViewport();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(100);
});
