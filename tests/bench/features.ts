import type { Page } from '@playwright/test';
import { agentOn, turnToolsOn } from '../browser/agent-support';
import { sharedPath } from '../support/shared';
import {
  command,
  download,
  input,
  isChosen,
  longLog,
  testId,
  timeAction,
  timeImport,
  withApp,
  type Timing,
} from './harness';
import { SHAPES } from './make-shapes';

/** Resolves when something matches, nothing on the page is loading, and that has been painted. */
const shown = (page: Page, selector = testId('node')) =>
  page.evaluate(async (wanted) => {
    const painted = () =>
      new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const deadline = performance.now() + 60_000;
    do {
      if (performance.now() > deadline) throw new Error(`${wanted} was not shown`);
      await painted();
    } while (!document.querySelector(wanted) || document.querySelector('[aria-busy="true"]'));
  }, selector);

const filled = (page: Page, id: string) =>
  page.waitForFunction(
    (selector) => document.querySelector<HTMLTextAreaElement>(selector)?.value,
    testId(id),
  );

/** Scrolls the reader by 60 pixels in each of 120 frames. At full frame rate that takes 2 seconds. */
const scroll = (page: Page) =>
  page.getByTestId('transcript').evaluate(async (reader) => {
    reader.dispatchEvent(new WheelEvent('wheel', { bubbles: true }));
    for (let frame = 0; frame < 120; frame++) {
      reader.scrollTop += 60;
      await new Promise(requestAnimationFrame);
    }
  });

/** Uses each feature through its buttons and keys. Driving the browser adds some 30 ms a step. */
async function timeFeatures(name: string, path: string, inputId: string) {
  const timings = new Map<string, Timing>();
  await withApp(async (page) => {
    page.setDefaultTimeout(60_000);
    const time = async (feature: string, action: () => Promise<unknown>) =>
      timings.set(feature, await timeAction(page, `${name} ${feature}`, action));
    const press = (id: string) => page.getByTestId(id).click();
    const button = (label: string) => page.getByRole('button', { name: label, exact: true });
    const run = (title: string, selector?: string) =>
      command(page, title).then(() => shown(page, selector));
    // With nothing else to close, Escape would close the pane.
    const close = async () => {
      if (await page.locator('dialog, [role=search]').count()) await page.keyboard.press('Escape');
    };
    const toTop = () => page.getByTestId('transcript').press('Home');

    await time('import', () => timeImport(page, path, inputId));
    await page.waitForTimeout(1500);
    await time('reload', () => page.reload().then(() => shown(page, '[data-row][data-index="1"]')));
    await time('scroll 120 frames', () => scroll(page));
    await time('end of the reader', () =>
      page
        .getByTestId('transcript')
        .press('End')
        .then(() => shown(page)),
    );
    // A list ignores the pointer for a moment after it scrolls, and the driver would then retry its
    // click after pauses of up to half a second. So the row is brought on screen before the clock starts.
    const key = await page
      .getByTestId('calls')
      .last()
      .evaluate((calls) => {
        calls.dispatchEvent(new WheelEvent('wheel', { bubbles: true }));
        calls.scrollIntoView({ block: 'center' });
        return calls.closest<HTMLElement>('[data-row]')!.dataset.row;
      });
    const row = page.locator(`[data-row="${key}"]`);
    await row.getByTestId('calls').click({ trial: true });
    await time('unfold a call', async () => {
      await row.getByTestId('calls').click();
      await row.getByTestId('call').first().getByRole('button').first().click();
      await shown(page);
    });
    await toTop();
    await time('filter', () =>
      page
        .getByPlaceholder('Filter')
        .fill('e')
        .then(() => shown(page)),
    );
    await run('Clear filters');
    await time('unfold the Map', () => run('Unfold all'));
    await time('Map as SVG', () => download(page, () => command(page, 'Export the Map as SVG')));
    await time('Run', () => press('view-run').then(() => shown(page)));
    await time('Outline', () => press('view-outline').then(() => shown(page)));
    await time('star', () => run('Star or unstar'));
    await time('text tree', () =>
      command(page, 'Copy Run as a text tree').then(() => filled(page, 'export-text')),
    );
    await close();
    await time('prepare to print', async () => {
      await page.evaluate('window.print = () => (document.body.dataset.printed = "")');
      await page.keyboard.press('Control+p');
      await page.locator('body[data-printed]').waitFor();
    });
    // This is the browser's own work, and its trace would be hundreds of megabytes.
    if (!process.env.BENCH_TRACES) await time('browser prints', () => page.pdf());
    await run('Fold as at first');
    await time('decisions', () => run('List the decisions'));
    await close();
    await time('what was removed', () => run('Show what was removed', 'dialog'));
    await close();
    await time('brief', () =>
      button('Resume')
        .click()
        .then(() => filled(page, 'resume-text')),
    );
    await press('fork-file');
    await time('session file', () => download(page, () => press('fork-file-codex')));
    await time('files so far', async () => {
      await press('tab-changes');
      await page.getByRole('radio', { name: /^(So far|Whole session)$/ }).click();
      await shown(page, testId('changes'));
    });
    const whole = page.getByRole('radio', { name: 'Whole file' }).last();
    if (await whole.count())
      await time('whole file', () => whole.click().then(() => shown(page, testId('whole-file'))));
    await press('node-files');
    await time('files as a zip', () =>
      press('node-files-zip').then(() => shown(page, testId('node-files-outcome'))),
    );
    await time('compare', async () => {
      await command(page, 'Compare with another node');
      await page.getByRole('dialog').getByRole('option').nth(1).click();
      await page.getByRole('dialog').getByText('Copy as Markdown').click({ trial: true });
    });
    await close();
    await time('find', async () => {
      await page.keyboard.press('Control+f');
      await page.getByTestId('find-input').fill('test');
      await page.getByTestId('find-status').filter({ hasText: /\d/ }).waitFor();
    });
    await close();
    await time('Markdown', async () => {
      await command(page, 'Export the session as Markdown');
      await download(page, () => press('export-download'));
    });
    await time('share', () =>
      press('share').then(() => download(page, () => press('share-download'))),
    );
    await time('share as a page', () => download(page, () => button('Download web page').click()));
    await close();
    await turnToolsOn(page);
    await page.goBack();
    const tools = { search: { query: 'test' }, get_tree: {}, get_brief: { node: '2' } };
    for (const [tool, args] of Object.entries(tools))
      await time(`agent tool ${tool}`, () => agentOn(page).text(tool, args));
    let backup = '';
    await time('backup', async () => {
      backup = await download(page, () => command(page, 'Back up the library'));
    });
    await command(page, 'Delete session');
    await time('delete', () =>
      button('Delete')
        .click()
        .then(() => button('Try a sample session').waitFor()),
    );
    await time('restore', () => timeImport(page, backup));
  });
  return timings;
}

/** One line for each feature: at each size, its time and any page task of over 50 ms. */
function print(columns: Map<string, Map<string, Timing>>, floor: number) {
  const cell = (timing?: Timing) =>
    timing
      ? `${timing.ms.toFixed(0)} ms, ${(timing.ms / floor).toFixed(1)} floors` +
        (timing.longestTask ? `, task of ${timing.longestTask} ms` : '')
      : '';
  const line = (label: string, cells: string[]) =>
    console.log(label.padEnd(24) + cells.map((text) => text.padEnd(42)).join(''));
  line('', [...columns.keys()]);
  for (const feature of new Set([...columns.values()].flatMap((column) => [...column.keys()])))
    line(
      feature,
      [...columns.values()].map((column) => cell(column.get(feature))),
    );
}

/** On a small real log and on the 100 MB one. */
export async function benchFeatures(floor: number) {
  const logs = {
    'Pi, 1 MB': sharedPath('samples/pi/pi-mono/large-session.jsonl'),
    'Claude Code, 100 MB': await longLog(100),
  };
  const columns = new Map<string, Map<string, Timing>>();
  for (const [name, path] of Object.entries(logs))
    if (isChosen(name)) columns.set(name, await timeFeatures(name, path, 'open-files'));
  print(columns, floor);
}

/** On sessions that are large in one way each, at a usual size and at ten times it. */
export async function benchShapes(floor: number) {
  for (const [counted, [write, usual]] of Object.entries(SHAPES)) {
    const columns = new Map<string, Map<string, Timing>>();
    for (const size of [usual, 10 * usual]) {
      const name = `${size} ${counted}`;
      if (!isChosen(name)) continue;
      const folder = await input(`shape-${size}-${counted}`, (path) => write(path, size));
      columns.set(name, await timeFeatures(name, folder, 'open-folder'));
    }
    if (columns.size) print(columns, floor);
  }
}
