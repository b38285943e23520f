import { expect, it } from 'vitest';
import { recapOf } from '$lib/core/tree/recap';
import { asideOf } from '$lib/core/view/badges';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';

const sessionOf = async (log: ClaudeLog) => (await readSession(log.toString())).session;
const CART = '/home/dev/shop/cart.ts';

it.each([
  ['<command-name>/context</command-name>', [undefined, undefined, undefined, undefined]],
  ['Use Redis', [undefined, 'abandoned', 'abandoned', undefined]],
])('goes on past %s, sent twice, to a prompt beside it', async (prompt, asides) => {
  const log = new ClaudeLog().turn('Add a cache');
  const fork = log.last;
  log.prompt(prompt).from(fork).prompt(prompt).from(fork).turn('Test it');
  const turns = (await sessionOf(log)).nodes.filter(({ kind }) => kind === 'turn');
  expect(turns.map(({ number, aside }) => [number, aside]).sort()).toEqual(
    asides.map((aside, index) => [`${index + 1}`, aside]),
  );
});

it.each([
  [['a', 'a', 'a', 'a'], undefined],
  [['a', 'a', 'b', 'c'], 3],
])('counts failed edits from the requests %j as tries', async (requests, count) => {
  const log = new ClaudeLog().prompt('Rename it');
  for (const id of requests)
    log
      .call('Edit', { file_path: CART, old_string: 'a', new_string: 'b' }, { id })
      .result('File has not been read yet.', { error: true });
  const { trouble } = (await sessionOf(log)).nodes[0];
  expect(trouble?.find(({ kind }) => kind === 'struggle')?.count).toBe(count);
});

it.each([
  ['Add a cart', 300, 'Changed cart.ts.'],
  ['Add a cart', 3, 'Fixed a type error in the total.'],
  ['Fix the build', 300, 'Fixed a type error in the total.'],
])('sums up “%s” with %i new lines as “%s”', async (prompt, lines, hint) => {
  const log = new ClaudeLog().prompt(prompt).edit(CART, 'a', 'b\n'.repeat(lines));
  const { nodes } = await sessionOf(log.reply('Fixed a type error in the total.'));
  expect(nodes.find(({ kind }) => kind === 'turn')?.hint).toBe(hint);
});

it.each([
  ['git commit --no-verify -m Cart', ['Git hooks were skipped with --no-verify']],
  ['HUSKY=0 git commit -m Cart', ['Git hooks were skipped']],
  ['git commit -m "Drop --no-verify"', []],
])('tells of the hooks of %s', async (command, told) => {
  const log = new ClaudeLog().prompt('Commit').run(command, '[main a41f0c2] Cart');
  const texts = recapOf(await sessionOf(log)).trouble.map(({ text }) => text);
  expect(texts.filter((text) => text.includes('hooks'))).toEqual(told);
});

it('does not take a message from another session for the user’s', async () => {
  const message =
    'Another Claude session sent a message:\n<teammate-message teammate_id="a">\nDone\n</teammate-message>';
  const { nodes } = await sessionOf(new ClaudeLog().turn('Add a cart').turn(message));
  expect(nodes.filter(({ kind }) => kind === 'turn')).toHaveLength(1);
});

it.each([
  ['git status', ['#7']],
  ['git switch -c cart', []],
])('after reading a review and `%s`, works on the pull requests %j', async (command, refs) => {
  const log = new ClaudeLog().prompt('Fix it').run('gh pr view 7 --comments', 'Too slow');
  log.run(command).run('git commit -m Cart', '[cart a41f0c2] Cart');
  const { shipped } = recapOf(await sessionOf(log));
  expect(shipped.flatMap(({ ref }) => (ref?.startsWith('#') ? ref : []))).toEqual(refs);
});

it('goes on past a client command to a notice that was sent beside it', async () => {
  const log = new ClaudeLog().turn('Add a cache');
  const fork = log.last;
  log.prompt('<command-name>/context</command-name>').from(fork);
  log.prompt('<session-start-hook>Resumed</session-start-hook>').turn('Test it');
  expect((await sessionOf(log)).nodes.filter(({ aside }) => aside)).toEqual([]);
});

it.each([
  ['ran beside it', -1, 0],
  ['followed a rewind', 1, 1],
])('knows whether a turn is left, where a client command %s', async (_, minutes, left) => {
  const log = new ClaudeLog().turn('Add a cache');
  const fork = log.last;
  log.turn('Commit it').from(fork).wait(minutes).prompt('<command-name>/context</command-name>');
  const { nodes } = await sessionOf(log);
  expect(nodes.filter(({ aside, kind }) => aside && kind === 'turn')).toHaveLength(left);
});

it.each([
  ['<command-name>/context</command-name>', undefined],
  ['Use Redis', 'abandoned branch'],
])('knows what to call %s, left beside the agent’s work', async (prompt, words) => {
  const log = new ClaudeLog().turn('Add a cache');
  const fork = log.last;
  log.prompt(prompt).from(fork).turn('Test it');
  const turn = (await sessionOf(log)).nodes.find(({ number }) => number === '2')!;
  expect(asideOf({ ...turn, aside: 'abandoned' })).toBe(words);
});

it('abandons no turn for a notice that another process wrote beside it', async () => {
  const log = new ClaudeLog().turn('Add a cache');
  const fork = log.last;
  log.turn('Test it').from(fork);
  log.assistant({ type: 'text', text: 'No response requested.' }, { model: '<synthetic>' });
  const { nodes } = await sessionOf(log);
  expect(nodes.filter(({ aside, kind }) => aside && kind === 'turn')).toEqual([]);
});
