import { appendFileSync, mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import fc from 'fast-check';
import { connect, pickFromDisk } from '../support/live';
import {
  AgentFolder,
  libraryRow,
  nodeSaying,
  openFromLibrary,
  runningLog,
  stored,
} from './live-support';
import {
  detailPane,
  expect,
  expectAccessible,
  goToNode,
  importEnds,
  importText,
  nodeNumbered,
  palette,
  test,
} from './support';

const expectPrompts = (page: Page, count: number) =>
  expect(page.getByTestId('stat-prompts')).toHaveAttribute('value', `${count}`);

const storedText = (page: Page) => stored(page, 'sessions', 'threads', 'entries', 'talk', 'work');

/** Follows a folder with one session of one turn, and opens it. */
async function followOne(page: Page, title = 'Fix the cart total') {
  const folder = new AgentFolder(page);
  const log = runningLog('one').turn(title);
  await folder.grow('shop/one.jsonl', log);
  await folder.connect();
  await openFromLibrary(page, title);
  return { folder, log, grow: () => folder.grow('shop/one.jsonl', log) };
}

/** Changes are read in their order, so once a new session shows, what came before it was handled. */
async function settle(page: Page, folder: AgentFolder, name: string) {
  for (const step of ['first', 'second']) {
    await folder.write(`other/${name}-${step}.jsonl`, runningLog(name + step).turn(name + step));
    await expect.poll(() => stored(page, 'sessions')).toContain(name + step);
  }
}

test('a log that grows in random pieces ends as the same tree as one import', async ({
  page,
  browser,
}) => {
  const log = runningLog('pieces').turn('장바구니 합계를 고쳐 주세요 🛒');
  const branchPoint = log.last;
  log.prompt('Try integers').say('Looking.').run('npm test', '2 failed', true);
  log.edit('/home/dev/shop/cart.ts').reply('That broke rounding.');
  log.from(branchPoint).prompt('Use a decimal type instead').run('npm test', '9 passed');
  log.reply('Passing.').compact('The cart uses decimals now.').turn('Write the changelog');
  log.raw({ type: 'ai-title', aiTitle: 'Cart totals', sessionId: 'pieces' });
  log.turn('Ship it', 'Shipped.');
  const size = Buffer.byteLength(`${log}`);
  const cuts = fc.sample(fc.integer({ min: 1, max: size }), { seed: 7, numRuns: 24 });
  // One cut falls inside a character, and one between a record and its newline.
  cuts.push(Buffer.from(`${log}`).indexOf('🛒') + 2, Buffer.from(`${log}`).indexOf('\n'), size);

  const folder = new AgentFolder(page);
  await folder.connect();
  for (const cut of cuts.sort((a, b) => a - b)) {
    await folder.grow('shop/pieces.jsonl', log, cut);
    await page.waitForTimeout(170);
  }
  await expect.poll(() => stored(page, 'sessions')).toContain('Shipped.');
  await openFromLibrary(page, 'Cart totals');

  const whole = await browser.newPage();
  await whole.goto(page.url().split('#')[0]);
  await importText(whole, `${log}`, 'pieces.jsonl');
  const describe = async (tab: Page) => {
    await tab.getByTestId('view-outline').click();
    await palette(tab, 'Unfold all');
    await expect(nodeNumbered(tab, '3.1')).toBeVisible();
    const [summary] = JSON.parse(await stored(tab, 'sessions'));
    const [{ problems }] = JSON.parse(await stored(tab, 'threads'));
    const rows = await tab.getByTestId('node').allTextContents();
    return { ...summary, revision: '', problems, rows };
  };
  expect(await describe(page)).toEqual(await describe(whole));
  await whole.close();
});

test('the open tree grows in place, and Follow keeps the newest turn in view', async ({ page }) => {
  const { log, grow } = await followOne(page);
  log.prompt('Run the checks').call('Bash', { command: 'npm test' });
  await grow();
  await expectPrompts(page, 2);
  await goToNode(page, '2', 'Read');
  await expect(detailPane(page)).toContainText(/running/i);
  log.result('41 checks went well').reply('All good.');
  await grow();
  await expect(detailPane(page)).toContainText('All good.');
  await expect(detailPane(page)).not.toContainText(/running/i);

  // The session gets its first chapters, which must not fold the selected turn away.
  const url = page.url();
  for (let turn = 3; turn <= 35; turn++) log.turn(`Polish detail ${turn}`);
  await grow();
  await expectPrompts(page, 35);
  await expect(nodeNumbered(page, '3')).toBeInViewport();
  await nodeNumbered(page, '2').hover();
  const place = await nodeNumbered(page, '2').boundingBox();
  for (let turn = 36; turn <= 40; turn++) log.turn(`Polish detail ${turn}`);
  await grow();
  await expectPrompts(page, 40);
  await nodeNumbered(page, '2').hover();
  await expect.poll(() => nodeNumbered(page, '2').boundingBox()).toEqual(place);
  await expect(nodeNumbered(page, '40')).not.toBeInViewport();

  await page.getByRole('button', { name: 'Follow', exact: true }).click();
  await expect(nodeNumbered(page, '40')).toBeInViewport();
  for (let turn = 41; turn <= 70; turn++) log.turn(`Polish detail ${turn}`);
  await grow();
  await expect(nodeNumbered(page, '70')).toBeInViewport();
  expect(page.url()).toBe(url);
  await expectAccessible(page);
});

test('a secret that was named before a reload stays out of all later text', async ({ page }) => {
  const secret = ['plum', 'Orbit', '7', 'gravel'].join('');
  const { folder, log, grow } = await followOne(page);
  log.prompt('Look at the settings').run('cat .env', `DB_PASSWORD=${secret}`).reply('Seen.');
  await grow();
  await expectPrompts(page, 2);

  await page.reload();
  log.turn(`Is ${secret} long enough`);
  await grow();
  await expect(nodeSaying(page, 'long enough')).toBeVisible();
  const agent = runningLog('one', { isSidechain: true, agentId: 'a1' });
  await folder.write(
    'shop/one/subagents/agent-a1.jsonl',
    agent.turn('Audit', `Saw ${secret} twice`),
  );
  await folder.write('shop/one/tool-results/toolu_1.txt', `then ${secret} in stored output`);
  await expect.poll(() => storedText(page)).toMatch(/twice/);
  await expect.poll(() => storedText(page)).toMatch(/in stored output/);
  expect(await storedText(page)).not.toContain(secret);
});

test('shortened, replaced, compressed and removed files lose nothing', async ({ page }) => {
  const { folder, log, grow } = await followOne(page);
  log.turn('Second ask');
  await grow();
  await expectPrompts(page, 2);

  log.records.splice(0, 3);
  await folder.write('shop/one.jsonl', log.prompt('Short'));
  await expectPrompts(page, 3);

  const other = runningLog('two').turn('Another session').turn('in the same file').turn('longer');
  await folder.write('shop/one.jsonl', other);
  await expect.poll(() => stored(page, 'sessions')).toContain('Another session');

  const packed = runningLog('three').turn('Packed');
  const first = gzipSync(`${packed}`);
  await folder.write('shop/three.jsonl.gz', first);
  await expect.poll(() => stored(page, 'sessions')).toContain('Packed');
  await folder.write('shop/three.jsonl.gz', gzipSync(`${packed.turn('Packed again')}`));
  await expect.poll(() => stored(page, 'sessions')).toContain('Packed again');

  const document = runningLog('four').turn('One document');
  for (const title of ['Its first end', 'Its second end']) {
    await folder.write('shop/four.json', JSON.stringify(document.turn(title).records, null, 2));
    await expect.poll(() => stored(page, 'sessions')).toContain(title);
  }

  await folder.write('shop/one.jsonl', null);
  await settle(page, folder, 'after');
  await expectPrompts(page, 3);
  expect(await stored(page, 'sessions')).toContain('Another session');
  // Reading on in a file that was written anew would begin in the middle of a line.
  expect(await stored(page, 'threads')).not.toContain('broken');
});

test('a session that the user deleted does not come back', async ({ page }) => {
  const { folder, log, grow } = await followOne(page);
  await palette(page, 'Delete session');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect.poll(() => stored(page, 'sessions')).toBe('[]');

  log.turn('Still about the cart');
  await grow();
  await folder.write('shop/one/tool-results/toolu_1.txt', 'cart output');
  await page.waitForTimeout(1000);
  await settle(page, folder, 'before');
  await page.reload();
  await settle(page, folder, 'after');
  expect(await storedText(page)).not.toContain('cart');
});

test('one tab follows a folder, both show it, and the other takes over', async ({ page }) => {
  const { folder, log, grow } = await followOne(page);
  const second = await page.context().newPage();
  await second.goto(page.url());
  const folderLocks = () =>
    second.evaluate(async () => {
      const { held, pending } = await navigator.locks.query();
      return [held!, pending!].map((all) => all.filter(({ name }) => /folder/.test(name!)).length);
    });
  await expect.poll(folderLocks).toEqual([1, 1]);
  log.turn('Seen in both');
  await grow();
  for (const tab of [page, second]) await expectPrompts(tab, 2);

  await page.reload();
  log.turn('Read by the second tab');
  await grow();
  for (const tab of [page, second]) await expectPrompts(tab, 3);

  await page.getByRole('button', { name: /^Live/ }).click();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Disconnect projects' }).click();
  await expect.poll(folderLocks).toEqual([0, 0]);
  await page.keyboard.press('Escape');
  await folder.connect();
  await expect.poll(folderLocks).toEqual([1, 1]);
});

test('erasing the library ends the following', async ({ page }) => {
  const { log, grow } = await followOne(page);
  await palette(page, 'Erase everything');
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('button', { name: 'Erase everything' }).click(),
  ]);
  await expect(page.getByRole('button', { name: 'Try a sample session' })).toBeVisible();
  log.turn('Too late');
  await grow();
  await expect(page.getByRole('button', { name: /^Live/ })).toBeHidden();
  await expect
    .poll(() => page.evaluate(async () => JSON.stringify(await navigator.locks.query())))
    .not.toContain('folder');
  expect(await storedText(page)).toBe('[]');
});

test('polls where the browser has no observer', async ({ page }) => {
  await page.addInitScript(() => {
    // Workers are made from blobs, which is the only way into them before they start.
    window.Blob = class extends Blob {
      constructor(parts: BlobPart[], options?: BlobPropertyBag) {
        const isScript = options?.type?.includes('javascript');
        super(isScript ? ['delete self.FileSystemObserver;', ...parts] : parts, options);
      }
    };
  });
  await page.reload();
  const { folder, log, grow } = await followOne(page);
  for (const worker of page.workers().filter((each) => each.url().startsWith('blob:')))
    expect(await worker.evaluate(() => 'FileSystemObserver' in self)).toBe(false);
  log.turn('Found by polling');
  await grow();
  await expectPrompts(page, 2);
  await folder.write('new/two.jsonl', runningLog('two').turn('Found by a scan'));
  await expect.poll(() => stored(page, 'sessions')).toContain('Found by a scan');
});

test('asks for one click when the permission has lapsed', async ({ page }) => {
  const { log, grow } = await followOne(page);
  await page.addInitScript(() => {
    let state: PermissionState = 'prompt';
    FileSystemHandle.prototype.queryPermission = async () => state;
    FileSystemHandle.prototype.requestPermission = async () => (state = 'granted');
  });
  await page.reload();
  log.turn('While Coppice was away');
  await grow();
  await expectPrompts(page, 1);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Reconnect' }).click();
  await expectPrompts(page, 2);
});

test('tells once that a turn ended, with masked text, and not of a retry or a compaction', async ({
  page,
}) => {
  await page.evaluate(() => {
    const shown: string[] = [];
    const badges: number[] = [];
    function Recorded(title: string, { body }: NotificationOptions) {
      shown.push(`${title} | ${body}`);
    }
    Recorded.requestPermission = async () => 'granted';
    Object.assign(window, { shown, badges, Notification: Recorded });
    navigator.setAppBadge = async (count) => void badges.push(count!);
  });
  const { log, grow } = await followOne(page);
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('switch', { name: 'Notify me' }).check();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Library' }).click();

  log.compact('Summary so far.');
  await grow();
  await expect.poll(() => stored(page, 'sessions')).toContain('"compactions":1');
  log.prompt('Mail the report').record({ type: 'system', subtype: 'api_error' });
  await grow();
  await expect(libraryRow(page, 'cart')).toContainText('working');
  log.reply('Sent to ada.quinn@shopmail.io today.');
  await grow();
  await expect(libraryRow(page, 'cart')).toContainText('finished');
  await expect.poll(() => page.evaluate('shown.length')).toBe(1);
  expect(await page.evaluate('badges.at(-1)')).toBe(1);

  const questions = [{ question: 'Which day?', options: [{ label: 'Mon' }, { label: 'Tue' }] }];
  log.prompt('Schedule it').call('AskUserQuestion', { questions });
  await grow();
  await expect(libraryRow(page, 'cart')).toContainText('waiting');
  await expect
    .poll(() => page.evaluate('shown'))
    .toEqual([
      expect.stringMatching(/^Claude Code finished: Fix the cart total \| Sent to [^@]+ today/),
      expect.stringMatching(/^Claude Code is waiting for you: /),
    ]);

  await page.getByRole('button', { name: 'Live: 1 session to look at' }).click();
  await page.getByRole('dialog').getByRole('link', { name: 'Fix the cart total' }).click();
  await expect.poll(() => page.evaluate('badges.at(-1)')).toBe(0);
});

test('follows a folder on disk while a long log is written without a pause', async ({ page }, {
  outputDir,
}) => {
  const folder = `${outputDir}/projects`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/old.jsonl`, `${runningLog('old').turn('An earlier session')}`);
  utimesSync(`${folder}/old.jsonl`, 1e9, 1e9);
  const log = runningLog('busy').prompt('A busy session');
  for (let call = 0; call < 300; call++) log.run(`cat part-${call}`, 'some output\n'.repeat(2000));
  writeFileSync(`${folder}/busy.jsonl`, `${log}`);
  const writing = setInterval(() => appendFileSync(`${folder}/busy.jsonl`, '\n'), 10);
  try {
    await pickFromDisk(page, folder);
    await connect(page);
    await importEnds(page);
    await expect(libraryRow(page, 'An earlier session')).toBeVisible();
    await openFromLibrary(page, 'A busy session');
    log.records.length = 0;
    appendFileSync(`${folder}/busy.jsonl`, `${log.turn('One more')}`);
    await expectPrompts(page, 2);
  } finally {
    clearInterval(writing);
  }

  rmSync(folder, { recursive: true });
  await page.getByRole('button', { name: 'Live: stopped' }).click();
  await expect(page.getByRole('dialog')).toContainText('The folder was moved or removed.');
});

test('says so where the browser cannot follow, and offers the folder import', async ({ page }) => {
  await page.evaluate(() => delete window.showDirectoryPicker);
  await palette(page, 'Follow a folder');
  await expect(page.getByRole('dialog')).toContainText('This browser cannot follow a folder');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Import a folder' }).click();
  expect(await (await chooser).element().getAttribute('data-testid')).toBe('open-folder');
});
