import { appendFileSync, copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ClaudeLog } from '../support/claude-log';
import { connect, pickFromDisk } from '../support/live';
import { isChosen, longLog, median, report, RUNS, testId, timeAction, withApp } from './harness';

/** A writer of turns that go on from the log's last record. */
function sequelTo(path: string) {
  const lines = readFileSync(path).subarray(-1e6).toString().split('\n').slice(1, -1);
  const last = lines
    .map((line) => JSON.parse(line))
    .findLast((record) => record.uuid && record.sessionId && !record.isSidechain);
  return new ClaudeLog(last.sessionId, { timestamp: last.timestamp }).from(last.uuid);
}

/** From the write to a log on disk until the new turn is drawn, so noticing it is included. */
async function timeAppends(megabytes: number) {
  const folder = mkdtempSync(join(tmpdir(), 'coppice-live-'));
  const path = join(folder, 'session.jsonl');
  copyFileSync(await longLog(megabytes), path);
  const sequel = sequelTo(path);
  try {
    return await withApp(async (page) => {
      await pickFromDisk(page, folder);
      await connect(page);
      await page.getByTestId('library-row').getByRole('link').first().click();
      await page.getByRole('button', { name: 'Follow', exact: true }).click();
      const times: number[] = [];
      for (let run = 0; run < 2 * RUNS + 1; run++) {
        await page.waitForTimeout(2500);
        const label = `Appended turn ${run}`;
        const drawn = await page.evaluateHandle(
          ([selector, text]) => ({
            at: new Promise<number>((resolve) => {
              const observer = new MutationObserver(() => {
                const nodes = [...document.querySelectorAll(selector)];
                if (!nodes.some((node) => node.textContent.includes(text))) return;
                observer.disconnect();
                resolve(Date.now());
              });
              observer.observe(document, { subtree: true, childList: true, characterData: true });
            }),
          }),
          [testId('node'), label],
        );
        sequel.records.length = 0;
        sequel.prompt(label).run('npm test', '12 passed').reply('The tests pass.');
        await timeAction(page, `live ${megabytes} MB`, async () => {
          const written = Date.now();
          appendFileSync(path, `${sequel}`);
          times.push((await drawn.evaluate(({ at }) => at)) - written);
        });
      }
      return median(times);
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function benchLive(floor: number) {
  for (const [megabytes, goal] of [
    [100, 'goal 0.25'],
    [1, 'about the same'],
  ] as const) {
    const name = `Live: a turn appended to ${megabytes} MB is drawn`;
    if (isChosen(name)) report(name, await timeAppends(megabytes), floor, goal);
  }
}
