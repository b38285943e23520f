import { expect, it } from 'vitest';
import { isCorrection } from '$lib/core/facts/corrections';
import { endingOf } from '$lib/core/facts/ending';
import { placeAfter } from '$lib/core/facts/place';
import { setbacksIn } from '$lib/core/facts/setbacks';
import { shippedIn } from '$lib/core/facts/shipped';
import { todosIn } from '$lib/core/facts/todos';
import { eventsOf, start } from './support';

const FAILS = 'Exit code 1\n--- FAIL: TestSum';

it('follows one failure over its tries to the run that put it right', async () => {
  const log = start();
  for (const flags of ['', ' -v', ' -count=1']) log.run(`go test${flags} ./cart`, FAILS, true);
  log.run('go test ./stock').run('go test ./cart | grep x').run('go test ./...');
  const [chase, ...others] = setbacksIn(await eventsOf(log));
  expect(chase).toMatchObject({ kind: 'chase', text: '--- FAIL: TestSum' });
  expect(chase!.fixedBy?.entry.gist).toBe('go test ./...');
  expect(others).toEqual([]);
});

it('leaves a failure of all tests open when only some pass later', async () => {
  const log = start().run('go test ./...', FAILS, true).run('go test ./stock');
  expect(setbacksIn(await eventsOf(log)).map(({ fixedBy }) => fixedBy)).toEqual([undefined]);
});

it('marks corrections and reverted work', async () => {
  const log = start()
    .edit('/home/dev/shop/a.ts')
    .reply('Done.')
    .prompt("No, that's not what I asked")
    .run('git restore .');
  expect(setbacksIn(await eventsOf(log)).map(({ kind }) => kind)).toEqual([
    'correction',
    'reverted',
  ]);
});

it('marks work that the user says they undid', async () => {
  const log = start().reply('Done.').prompt('Awful. I undid your changes, try again');
  expect(setbacksIn(await eventsOf(log))).toMatchObject([
    { kind: 'correction' },
    { kind: 'reverted', text: 'I undid your changes' },
  ]);
});

it.each([
  'would it pass if I reverted your change?',
  'no',
  'No, push it later',
  'what is wrong here?',
  'revert the March release',
  'stop the server',
])('%j is no correction', (text) => expect(isCorrection(text)).toBe(false));

const committed = () => start().run('git commit -m Sum', '[main 1a2b3c4] Sum');

it.each([
  ['cd /tmp/try && git commit -m One', '[try 9999999] One', 'main', '1a2b3c4'],
  ['git commit -qm Two', '', 'main', undefined],
  ['git reset --hard HEAD~1', 'HEAD is now at 5555555 Old', 'main', '5555555'],
  ['git switch -c sum', '', 'sum', '1a2b3c4'],
  ['git checkout release', '', 'release', undefined],
  ['git status -sb', '## tax...origin/tax [ahead 1]', 'tax', undefined],
  ['git status', 'On branch main', 'main', '1a2b3c4'],
  ['git -C ../lib status', 'On branch tax', 'main', '1a2b3c4'],
])('knows the branch and commit after %s', async (command, output, branch, commit) => {
  const place = placeAfter(await eventsOf(committed().run(command, output).turn('Go on')));
  expect([place.branch, place.commit]).toEqual([branch, commit]);
});

it("ships a worktree's commits, an amended commit once, and no scratch commit", async () => {
  const log = committed()
    .run('git commit --amend --no-edit', '[main 2222222] Sum')
    .run('git worktree add -b fix /tmp/fix')
    .run('git -C /tmp/fix commit -m Fix', '[fix 3333333] Fix')
    .run('git -C /srv/other worktree add /srv/spare')
    .run('git -C /srv/spare commit -m Other', '[spare 8888888] Other')
    .run('git -C /tmp/try commit -m One', '[main 9999999] One');
  expect(shippedIn(await eventsOf(log)).commits.map(({ hash }) => hash)).toEqual([
    '2222222',
    '3333333',
  ]);
});

it('gives a quiet commit the branch that was checked out', async () => {
  const log = committed().run('git switch -q try && git commit -qm Try');
  const { commits } = shippedIn(await eventsOf(log));
  expect(commits.map(({ branch }) => branch)).toEqual(['main', 'try']);
});

it('keeps finished todos, and drops open ones that a new list leaves out', async () => {
  const log = start();
  const write = (...items: string[][]) =>
    log
      .call('TodoWrite', { todos: items.map(([content, status]) => ({ content, status })) })
      .result('ok');
  write(['Sum', 'in_progress'], ['Tax', 'pending']);
  write(['Sum', 'completed'], ['Tax', 'pending']);
  write(['Docs', 'pending']);
  expect(todosIn(await eventsOf(log)).map(({ text, status }) => `${text} ${status}`)).toEqual([
    'Sum done',
    'Tax removed',
    'Docs pending',
  ]);
});

it.each([
  ['answered', start().reply('Done.')],
  ['asked', start().reply('Should I push it?')],
  ['unfinished', start().run('ls')],
  ['denied', start().call('Bash', { command: 'rm x' }).deny()],
  ['interrupted', start().run('ls').prompt('[Request interrupted by user]')],
])('tells that a turn ended %s', async (state, log) => {
  expect(endingOf(await eventsOf(log))?.state).toBe(state);
});
