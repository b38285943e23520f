import { describe, expect, it } from 'vitest';
import { factsOf } from '$lib/core/facts/calls';
import type { ClaudeLog } from '../../support/claude-log';
import { eventsOf, start } from './support';

async function written(log: ClaudeLog) {
  const last = (await eventsOf(log)).findLast(({ entry }) => entry.kind === 'call')!;
  return factsOf(last).changes.map(({ path }) => path.replace('/home/dev/shop/', ''));
}

describe('a command’s folder after a `cd` in an earlier call', () => {
  const folders = async (log: ClaudeLog) =>
    (await eventsOf(log))
      .filter(({ entry }) => entry.kind === 'call')
      .map((call) => factsOf(call).commands.at(-1)?.folder);

  it('is unknown while the log goes on recording the old one, unless the command names it', async () => {
    const log = start()
      .run('cd src && ls')
      .run('npm test')
      .run('cd /home/dev/shop/web && npm test')
      .reply('Done.')
      .prompt('Go on')
      .run('npm test');
    expect(await folders(log)).toEqual([
      '/home/dev/shop/src',
      undefined,
      '/home/dev/shop/web',
      '/home/dev/shop',
    ]);
  });
});

describe('a shell write after a `cd` in an earlier call', () => {
  const moved = () => start().run('pwd && cd src && ls');

  it('is placed in the folder that the log then records', async () => {
    const log = moved();
    const before = log.records.length - 1;
    log.run('echo x >> a.ts');
    for (const record of log.records.slice(before)) record.cwd = '/home/dev/shop/src';
    expect(await written(log)).toEqual(['src/a.ts']);
  });

  it('is left out where the log goes on recording the old folder', async () => {
    expect(await written(moved().run('ls').run('echo x >> a.ts'))).toEqual([]);
  });

  it.each(['echo x >> /home/dev/shop/src/a.ts', 'cd /home/dev/shop/src && echo x >> a.ts'])(
    'is placed by its own absolute path: %s',
    async (command) => expect(await written(moved().run(command))).toEqual(['src/a.ts']),
  );

  it.each([
    ['has come back', () => moved().run('cd /home/dev/shop && ls')],
    ['began a new turn', () => moved().reply('Done.').prompt('Go on')],
    ['failed', () => start().run('cd src && make', 'Exit code 2', true)],
    ['left the project', () => start().run('cd /tmp && ls')],
  ])('is in the recorded folder where the shell %s', async (_, log) => {
    expect(await written(log().run('echo x >> a.ts'))).toEqual(['a.ts']);
  });
});
