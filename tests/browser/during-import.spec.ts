import { ClaudeLog } from '../support/claude-log';
import { LARGE_TURNS } from '../support/large-log';
import {
  holdAt,
  importEarlierSession,
  importUntil,
  title,
  watchWorkers,
  writeLargeLog,
} from './reliability-support';
import { expect, importEnds, logFile, palette, test } from './support';

const logOf = (id: string, prompt: string) =>
  logFile(String(new ClaudeLog(id).turn(prompt)), `${id}.jsonl`);
const SEVERAL = [logOf('one', 'Paint the fence'), logOf('two', 'Mend the gate')];

test('`1 fork` waits for the session being imported', async ({ page, appUrl }) => {
  await importEarlierSession(page);
  const hold = await holdAt('late', page, appUrl);
  await page.getByTestId('open-files').setInputFiles(logOf('new', 'Paint the fence'));
  await hold.reached();
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('1 fork');
  await expect(page.getByRole('group', { name: 'Brief' }).getByRole('option')).toHaveText([
    /in the session being imported/,
    /Kept from before/,
  ]);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByTestId('resume-text')).toBeHidden();
  await hold.release();
  await expect(page.getByTestId('resume-text')).toHaveValue(
    /still open\.\s+User:\s+> Paint the fence/,
  );
});

test('a turn that the preview has not reached opens when it is read', async ({ page, appUrl }) => {
  await watchWorkers(page);
  await page.reload();
  const hold = await importUntil('middle', page, appUrl, writeLargeLog());
  await palette(page, `${LARGE_TURNS} fork`);
  await expect(page.getByRole('dialog')).toBeHidden();
  await hold.release();
  await expect(page.getByTestId('resume-text')).toHaveValue(
    new RegExp(`still open[^]+> Measure sensor ${LARGE_TURNS} `),
  );
});

test('`1 fork` guesses no session when the import brings several', async ({ page, appUrl }) => {
  await importEarlierSession(page);
  const hold = await holdAt('late', page, appUrl);
  await page.getByTestId('open-files').setInputFiles(SEVERAL);
  await palette(page, '1 fork');
  await expect(page.getByRole('dialog')).toBeHidden();
  await hold.release();
  await expect(page.getByText('The import brought 2 sessions. Open one first.')).toBeVisible();
  await expect(title(page)).toHaveText('Library');
});

test('a session opened during an import of several stays on show', async ({ page, appUrl }) => {
  await importEarlierSession(page);
  await page.getByRole('link', { name: 'Library' }).click();
  const hold = await holdAt('late', page, appUrl);
  await page.getByTestId('open-files').setInputFiles(SEVERAL);
  await palette(page, 'Kept from before');
  await expect(title(page)).toHaveText('Kept from before');
  await palette(page, '1 fork');
  await expect(page.getByTestId('resume-text')).toHaveValue(/Kept from before/);
  await hold.release();
  await importEnds(page);
  await expect(title(page)).toHaveText('Kept from before');
});
