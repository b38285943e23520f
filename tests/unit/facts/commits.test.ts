import { expect, it } from 'vitest';
import { shippedIn } from '$lib/core/facts/shipped';
import { eventsOf, start } from './support';

type Step = [command: string, output?: string];
const commit = (hash: string, subject: string): Step => [
  `git commit -m "${subject}"`,
  `[main ${hash}] ${subject}`,
];
const TWO = [commit('aaaaaa1', 'Add cart'), commit('bbbbbb2', 'Add tax')];

async function standing(...steps: Step[]) {
  const log = start();
  for (const [command, output] of steps) log.run(command, output);
  const { commits } = shippedIn(await eventsOf(log));
  return commits.map(({ hash, subject }) => `${hash ?? '?'} ${subject}`);
}

it.each<[Step, string[]]>([
  [['git reset --soft HEAD~1'], ['aaaaaa1 Add cart']],
  [['git reset --hard HEAD~2', 'HEAD is now at 0000abc Start'], []],
  [['git reset --hard aaaaaa1', 'HEAD is now at aaaaaa1 Add cart'], ['aaaaaa1 Add cart']],
  [
    ['git rebase origin/main', 'Successfully rebased'],
    ['? Add cart', '? Add tax'],
  ],
  [
    [
      'git commit --amend -F /tmp/msg --no-edit >/dev/null && git log -1 --format=%B | head -3 && rm /tmp/msg',
      'Add tax',
    ],
    ['aaaaaa1 Add cart', '? Add tax'],
  ],
  [
    ['git pull', 'Merge made by ort'],
    ['aaaaaa1 Add cart', 'bbbbbb2 Add tax'],
  ],
])('after %j, the commits that stand are %j', async (step, expected) => {
  expect(await standing(...TWO, step)).toEqual(expected);
});

it('keeps pushed commits when their branch is begun anew', async () => {
  expect(
    await standing(...TWO, ['git push'], ['git checkout -q -B main origin/main']),
  ).toHaveLength(2);
});

it('tells a rebuilt history in place of the old one and its drafts', async () => {
  const loop =
    'for n in $(git rev-list draft); do git cherry-pick -n $n; git commit -q -F /tmp/msg$n; done';
  expect(
    await standing(
      ...TWO,
      ['git checkout -q -B draft $BASE && git commit -q -m "WIP g1"'],
      [
        `git checkout -q -B final $BASE\n${loop}\ngit log --oneline $BASE..final`,
        'dddddd4 Document the cart\ncccccc3 Add a cart with tax',
      ],
      ['git checkout -q main && git reset -q --hard final'],
    ),
  ).toEqual(['cccccc3 Add a cart with tax', 'dddddd4 Document the cart']);
});

it.each([
  ['Rebasing (1/2)\rStopped at aaaaaa1...  # Add cart', 'Add a basket'],
  ['Once you are satisfied with your changes, run', 'Add cart'],
])('replaces the older commit that a rebase amends, after %j', async (stop, subject) => {
  const commits = await standing(
    ...TWO,
    ['git rebase -i HEAD~2 2>&1 | tail -6', stop],
    [`git commit --amend -m "${subject}"`, `[detached HEAD cccccc3] ${subject}`],
    ['git rebase --continue', 'Successfully rebased and updated refs/heads/main.'],
  );
  expect(commits.sort()).toEqual([`? ${subject}`, '? Add tax']);
});
