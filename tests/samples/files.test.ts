/**
 * Compares rebuilt files with repositories that publish their logs. `COPPICE_REPOSITORIES` names a
 * file with one line for each log: its repository's git folder, a tab, and the log's path.
 */

import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { factsOf } from '$lib/core/facts/calls';
import { differenceOf, legsBetween, pathsOn } from '$lib/core/files/difference';
import { versionAt } from '$lib/core/files/history';
import { folderAt, nameIn } from '$lib/core/files/names';
import { isDamaged, patchAlong } from '$lib/core/files/patch';
import { endOf, type Point } from '$lib/core/files/timeline';
import { readSessions, sourceAt } from '../support/read';

const list = process.env.COPPICE_REPOSITORIES;

const blobOf = (text: string) =>
  createHash('sha1')
    .update(`blob ${Buffer.byteLength(text)}\0${text}`)
    .digest('hex');

it.skipIf(!list)('rebuilds the blobs of real repositories', { timeout: 600_000 }, async () => {
  const scratch = mkdtempSync(join(tmpdir(), 'coppice-blobs-'));
  const counts: Record<string, number> = {};
  const misses: string[] = [];
  for (const line of readFileSync(list!, 'utf8').trim().split('\n')) {
    const [repository, log] = line.split('\t');
    const env = { ...process.env, GIT_DIR: repository, GIT_INDEX_FILE: join(scratch, 'index') };
    const git = (args: string[], input = '') =>
      spawnSync('git', args, { cwd: scratch, env, input, encoding: 'utf8' });
    const idOf = (name: string) =>
      /^\w{40}(?= \w+ \d)/.exec(git(['cat-file', '--batch-check'], `${name}\n`).stdout)?.[0];

    for (const { session, load } of await readSessions([sourceAt(log)])) {
      const count = (key: string, miss?: string) => {
        counts[key] = (counts[key] ?? 0) + 1;
        if (miss)
          misses.push([key, line, miss, session.summary.agent, session.summary.start].join('\t'));
      };
      const end = endOf(session);
      const { timeline } = end;
      for (const path of timeline.changes.keys()) {
        const name = nameIn(path, folderAt(end));
        if (!name) continue;
        const { text, gap } = await versionAt(end, load, path);
        if (text === undefined) count(gap ? `end: unknown (${gap.cause})` : 'end: in parts');
        else if (text === null) count('end: deleted');
        else if (isDamaged(text)) count('end: has a placeholder');
        else if (idOf(blobOf(text))) count('end: exact, a blob');
        else count('end: exact, no blob', name);
      }

      let last: Point | undefined;
      for (const event of timeline.events) {
        const acts =
          event.call?.result === event
            ? factsOf(event.call).git.filter(({ action }) => action !== 'push')
            : [];
        if (!acts.length) continue;
        const commit =
          acts.length === 1 &&
          acts[0].action === 'commit' &&
          acts[0].hash &&
          idOf(`${acts[0].hash}^{commit}`);
        const point = { timeline, event };
        if (commit) {
          const committed = git([
            'diff-tree',
            '-r',
            '--name-only',
            '--no-commit-id',
            commit,
          ]).stdout.split('\n');
          const legs = legsBetween(last ?? { timeline }, point);
          for (const path of pathsOn(legs)) {
            const name = nameIn(path, folderAt(point));
            if (!name || !committed.includes(name)) continue;
            const { after, trail } = await differenceOf(legs, load, path, true);
            if (typeof after.text === 'string' && !isDamaged(after.text)) {
              const isEqual = idOf(`${commit}:${name}`) === blobOf(after.text);
              count(
                `commit: exact, ${isEqual ? 'equal' : 'differs'}`,
                isEqual ? undefined : `${commit}:${name}`,
              );
            } else if (after.text === undefined && trail?.from === path && last) {
              const patch = patchAlong({ ...trail, from: name, to: name });
              if (typeof patch === 'string') count(`commit: hunks, left out (${patch})`);
              else {
                git(['read-tree', `${commit}^`]);
                const applies = !git(['apply', '--cached', '--check'], patch.text).status;
                count(
                  `commit: hunks ${applies ? 'apply' : 'refused'}`,
                  applies ? undefined : `${commit}:${name}`,
                );
              }
            } else count('commit: not given');
          }
        }
        last = point;
      }
    }
  }
  rmSync(scratch, { recursive: true });
  console.log(
    `${misses.join('\n')}\n${Object.entries(counts)
      .sort()
      .map((one) => one.join('\t'))
      .join('\n')}`,
  );
  expect(counts['commit: exact, differs'] ?? 0).toBeLessThan(counts['commit: exact, equal'] / 20);
});
