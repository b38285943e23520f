import type { Page } from '@playwright/test';
import { timeFloor } from './floor';
import {
  BEFORE,
  input,
  median,
  noteTask,
  report,
  RUNS,
  testId,
  timeImport,
  timeReload,
  withApp,
} from './harness';
import { makeLibrary, needleOf } from './make-library';

/** In a new page, from typing the query until conversations are searched, and until tool output shows. */
async function timeSearch(page: Page, query: string) {
  await page.evaluate(() => (location.hash = '#/search'));
  await timeReload(page, testId('search-input'));
  return page.evaluate(async (text) => {
    const state = (name: string) => `[data-testid="search-status"][data-state="${name}"]`;
    const field = document.querySelector<HTMLInputElement>('[data-testid="search-input"]')!;
    // About the time that typing a word takes.
    await new Promise((resolve) => setTimeout(resolve, 500));
    const start = performance.now();
    field.value = text;
    field.dispatchEvent(new Event('input', { bubbles: true }));
    const firstTool = appears(`[data-testid="search-hit"][data-part="work"], ${state('done')}`);
    const talk = await appears(`${state('work')}, ${state('done')}`);
    const done = await appears(`${state('done')}, ${state('stopped')}`);
    return { talk: talk - start, firstTool: (await firstTool) - start, done: done - start };
  }, query);
}

const MORE_IDS_FROM = 1e8;

/** An import's times are against the floor of its own files, and the rest against that of 100 MB. */
export async function benchLibrary(floor: number, sessions: number, megabytes: number) {
  const name = `${sessions} sessions, ${megabytes} MB`;
  const folder = await input(`library-${sessions}-${megabytes}`, (path) =>
    makeLibrary(path, sessions, megabytes),
  );
  const more = await input('library-600-250-more', (path) =>
    makeLibrary(path, 600, 250, MORE_IDS_FROM),
  );
  const importOf = (page: Page, path: string) => timeImport(page, path, 'open-folder');
  const before = BEFORE && (await withApp((page) => importOf(page, folder), BEFORE));
  await withApp(async (page) => {
    const ownFloor = await timeFloor(page, folder);
    const { tree, whole, longestTask } = await importOf(page, folder);
    report(`${name}: floor of these files`, ownFloor, ownFloor);
    report(`${name}: first rows`, tree, ownFloor, 'goal 0.4');
    report(`${name}: import the folder`, whole, ownFloor, 'goal 2.5');
    if (before) report(`${name}: the earlier build`, before.whole, ownFloor);
    noteTask(name, longestTask);
    report(`${name}: import it again`, (await importOf(page, folder)).whole, ownFloor);
    const [open, talk, done, firstTool]: number[][] = [[], [], [], []];
    for (let run = 0; run < RUNS; run++) {
      await page.evaluate(() => (location.hash = '#/library'));
      open.push(await timeReload(page, testId('library-row')));
      const rare = await timeSearch(page, needleOf(run));
      talk.push(rare.talk);
      done.push(rare.done);
      // Every directory listing has these, and no conversation.
      firstTool.push((await timeSearch(page, 'drwxr-xr-x')).firstTool);
    }
    report(`${name}: library opens`, median(open), floor, 'goal 0.5');
    report(`${name}: conversations searched`, median(talk), floor, 'goal 1');
    report(`${name}: first hit in tool output`, median(firstTool), floor, 'goal 1');
    report(`${name}: everything searched`, median(done), floor);
    await page.evaluate(() => (location.hash = '#/library'));
    const moreFloor = await timeFloor(page, more);
    report(`${name}: import 600 more`, (await importOf(page, more)).whole, moreFloor, 'goal 2.5');
  });
}
