import type { Page } from '@playwright/test';
import { input, median, report, RUNS, testId, timeImport, timeReload, withApp } from './harness';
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

export async function benchLibrary(floor: number, sessions: number, megabytes: number) {
  const folder = await input(`library-${sessions}-${megabytes}`, (path) =>
    makeLibrary(path, sessions, megabytes),
  );
  await withApp(async (page) => {
    const name = `${sessions} sessions, ${megabytes} MB`;
    report(
      `${name}: import the folder`,
      (await timeImport(page, folder, 'open-folder')).whole,
      floor,
    );
    report(
      `${name}: import it again`,
      (await timeImport(page, folder, 'open-folder')).whole,
      floor,
    );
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
  });
}
