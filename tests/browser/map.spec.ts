import { readFile } from 'node:fs/promises';
import { ClaudeLog } from '../support/claude-log';
import {
  detailPane,
  expect,
  expectAccessible,
  goToNode,
  importText,
  nodeNumbered,
  openSample,
  palette,
  test,
} from './support';
import { boxOf, fold, longLog, nodesOf, selectedNode } from './views-support';

const zoomOf = (page) => page.getByRole('button', { name: /^Reset from/ });
const laidOut = (page) =>
  expect(page.locator('[data-layout]')).toHaveAttribute('data-layout', 'elk');

/** Turns without chapters, so that all stand on the trunk. */
async function openTurns(page, turns = 9) {
  await importText(page, String(longLog(turns)));
  await expect(nodeNumbered(page, '1')).toBeVisible();
  await palette(page, 'Fold all');
  await expect(nodeNumbered(page, '1')).toHaveAttribute('aria-expanded', 'false');
  await laidOut(page);
}

async function exported(page, type) {
  const download = page.waitForEvent('download');
  await palette(page, `Export the Map as ${type}`);
  return {
    name: (await download).suggestedFilename(),
    bytes: await readFile(await (await download).path()),
  };
}

test('the Map opens filling the window, with a branch beside the turn that it left', async ({
  page,
}) => {
  await openSample(page);
  await expect(zoomOf(page)).toContainText('100%');
  await expect(nodeNumbered(page, '13')).toContainText('latest');
  expect((await boxOf(nodesOf(page).last())).y).toBeGreaterThan(500);

  await goToNode(page, '6');
  await expect(nodeNumbered(page, '6')).toContainText('abandoned branch');
  await fold(nodeNumbered(page, '5'));
  await expect(nodeNumbered(page, '5.1')).toHaveCount(0);
  await laidOut(page);
  const [left, branch] = [
    await boxOf(nodeNumbered(page, '5')),
    await boxOf(nodeNumbered(page, '6')),
  ];
  expect([branch.y, branch.x > left.x + left.width]).toEqual([left.y, true]);

  const turn = nodeNumbered(page, '7');
  await turn.dblclick();
  await expect(detailPane(page)).toBeVisible();
  await expect(nodeNumbered(page, '7.1')).toBeVisible();
  await page.keyboard.press('s');
  await expect(turn.getByRole('img', { name: 'Starred' })).toBeVisible();
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page);
});

test('drag and wheel pan; pinch, buttons and keys zoom; far out only legible names remain', async ({
  page,
}) => {
  await openTurns(page);
  const turn = nodeNumbered(page, '4');
  const start = await boxOf(turn);
  await page.mouse.move(start.x + 50, start.y + 20);
  await page.mouse.down();
  await page.mouse.move(start.x + 150, start.y - 30, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => boxOf(turn)).toMatchObject({ x: start.x + 100, y: start.y - 50 });
  await expect(selectedNode(page)).toHaveCount(0);
  await page.mouse.wheel(0, 70);
  await expect.poll(() => boxOf(turn)).toMatchObject({ y: start.y - 120 });
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await expect(zoomOf(page)).toContainText('123%');

  await page.keyboard.press('0');
  await expect.poll(() => boxOf(turn)).toEqual(start);
  await page.getByRole('button', { name: 'Zoom out' }).click();
  await expect(turn).toContainText('1 call');
  for (let step = 0; step < 3; step++) await page.keyboard.press('-');
  await expect(turn).toHaveText(/^\s*4\s+Request 4 about the exporter\s*$/);
  expect((await boxOf(turn.locator('bdi'))).height).toBeGreaterThan(11);

  await page.getByRole('button', { name: 'Fit', exact: true }).click();
  for (const node of await nodesOf(page).all()) await expect(node).toBeInViewport({ ratio: 0.99 });
});

test('unfolding keeps the clicked node in place, and so does coming back from another view', async ({
  page,
}) => {
  await openTurns(page);
  await fold(nodeNumbered(page, '2'));
  await expect(nodeNumbered(page, '2.1')).toBeVisible();
  const turn = nodeNumbered(page, '3');
  const before = await boxOf(turn);
  await fold(turn);
  await expect(nodeNumbered(page, '3.1')).toBeInViewport();
  expect(await boxOf(turn)).toEqual(before);
  await page.getByTestId('view-outline').click();
  await page.getByTestId('view-map').click();
  await expect(page.getByRole('tree', { name: 'Map' })).toBeVisible();
  await expect.poll(() => boxOf(turn)).toEqual(before);
  await fold(turn);
  await expect(nodeNumbered(page, '3.1')).toHaveCount(0);
  expect(await boxOf(turn)).toEqual(before);
});

test('a Map that was panned is in the same place after a reload and after Back', async ({
  page,
}) => {
  await openTurns(page);
  await palette(page, 'Unfold all');
  await goToNode(page, '6');
  await laidOut(page);
  const turn = nodeNumbered(page, '6');
  await expect(turn).toBeInViewport();
  await expect(nodeNumbered(page, '1')).not.toBeInViewport();
  const before = await boxOf(turn);
  const staysPut = async () => {
    await laidOut(page);
    // A second move would come a few frames after the Map is drawn.
    for (let frame = 0; frame < 10; frame++)
      await page.evaluate(() => new Promise(requestAnimationFrame));
    expect(await boxOf(turn)).toEqual(before);
  };
  await page.reload();
  await staysPut();
  await page.getByRole('link', { name: 'Library' }).click();
  await page.goBack();
  await staysPut();
});

test('the keyboard walks the Map and opens a node', async ({ page }) => {
  await openTurns(page);
  const map = page.getByRole('tree', { name: 'Map' });
  await map.focus();
  for (const key of ['Down', 'Right', 'Right']) await page.keyboard.press(`Arrow${key}`);
  await expect(selectedNode(page)).toHaveAttribute('data-number', '2.1');
  await expect(map).toHaveAttribute(
    'aria-activedescendant',
    (await selectedNode(page).getAttribute('id'))!,
  );
  for (const key of ['ArrowLeft', 'ArrowLeft', 'End']) await page.keyboard.press(key);
  await expect(nodeNumbered(page, '2')).toHaveAttribute('aria-expanded', 'false');
  await expect(nodeNumbered(page, '9')).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Enter');
  await expect(detailPane(page).getByText('Answer 9.').last()).toBeInViewport();
});

test('a large tree is drawn in part, and the palette and minimap reach all of it', async ({
  page,
}) => {
  await importText(page, String(longLog(600)));
  await palette(page, 'Unfold all');
  await laidOut(page);
  await goToNode(page, '590.1');
  await expect(nodeNumbered(page, '590.1')).toBeInViewport({ ratio: 1 });
  expect(await nodesOf(page).count()).toBeLessThan(50);
  await expect(page.getByRole('navigation', { name: 'Containers above' })).toBeInViewport();
  await page.getByTestId('minimap').click({ position: { x: 4, y: 0 } });
  await expect(nodeNumbered(page, '1')).toBeInViewport();
  await palette(page, 'Export the Map as PNG');
  await expect(page.getByText('too large for a legible PNG')).toBeVisible();
  await palette(page, 'Fold all');
  await expect(page.getByRole('treeitem', { name: /turns 1–/ }).first()).toBeInViewport();
});

test('a session that grows does not move the view, even when it gains chapters', async ({
  page,
}) => {
  await openTurns(page);
  await nodeNumbered(page, '5').click();
  await page.mouse.wheel(0, 60);
  await expect(nodeNumbered(page, '1')).not.toBeInViewport({ ratio: 1 });
  const { y } = await boxOf(nodeNumbered(page, '5'));
  await importText(page, String(longLog(25)));
  await expect(page.getByTestId('stat-prompts')).toHaveText('25 prompts');
  await expect.poll(() => boxOf(nodeNumbered(page, '5'))).toMatchObject({ y });
});

test('pictures of the Map are masked, and log text stays text in them', async ({ page }) => {
  const markup = '</text><script>alert(1)</script> & \uFFFF';
  const log = new ClaudeLog().turn('Write to quill@fenmail.org').turn(markup);
  await importText(page, String(log));
  const svg = await exported(page, 'SVG');
  expect(svg.name + svg.bytes).not.toMatch(/quill|fenmail/);
  const parsed = await page.evaluate((text) => {
    const picture = new DOMParser().parseFromString(text, 'image/svg+xml');
    const all = (selector) =>
      [...picture.querySelectorAll(selector)].map((element) => element.textContent.trim());
    return { broken: all('parsererror, script'), texts: all('text') };
  }, String(svg.bytes));
  expect(parsed.broken).toEqual([]);
  expect(parsed.texts).toContain('</text><script>alert(1)</script> &');

  const { bytes } = await exported(page, 'PNG');
  expect(bytes.toString('latin1', 1, 4)).toBe('PNG');
  expect(bytes.readUInt32BE(16)).toBe(2 * Number(/width="(\d+)"/.exec(String(svg.bytes))![1]));
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

  test('turns are whole on screen, unfolding shows the steps, and two fingers zoom', async ({
    page,
  }) => {
    await importText(page, String(longLog(9)));
    await page.getByTestId('view-map').click();
    await palette(page, 'Fold all');
    await expect(nodeNumbered(page, '1')).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
    await nodeNumbered(page, '1').locator('[data-fold]').tap();
    await expect(nodeNumbered(page, '1.1')).toBeInViewport({ ratio: 1 });

    const input = await page.context().newCDPSession(page);
    const fingers = (apart) => [-1, 1].map((side) => ({ x: 195 + side * apart, y: 520 }));
    await input.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(100) });
    await input.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(50) });
    await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect(zoomOf(page)).toContainText('50%');
  });
});
