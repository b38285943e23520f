import { expect, it } from 'vitest';
import { decisionCards, listDecisions } from '$lib/core/resume/decision-cards';
import { ClaudeLog } from '../../../support/claude-log';
import { askStore, open, STORES } from '../../resume/support';

const REPLY = `## Option A: Polling
- Pros: simple
- Cons: slow

## Option B: Sockets
Pushes each change.

I recommend option B. Which do you prefer?`;

const decided = () =>
  askStore(new ClaudeLog().prompt('Add a cart'), 'SQLite')
    .call('ExitPlanMode', { plan: '# Cart\nBuild it.' })
    .deny('Too big')
    .call('AskUserQuestion', STORES)
    .deny()
    .reply(REPLY)
    .turn('A, but keep it small', 'Want me to commit?');

async function cardsAt(number: string) {
  const { session, load, id } = await open(decided());
  return (await decisionCards(session, load, id(number)))!;
}

it('gives a card for each option of a question tool', async () => {
  expect((await cardsAt('1.1')).questions).toMatchObject([
    {
      answer: 'SQLite',
      options: [
        {
          label: 'Redis',
          description: 'Fast.',
          pros: ['shared.'],
          cons: ['a server.'],
          recommended: true,
          taken: false,
        },
        { label: 'SQLite', recommended: false, taken: true },
      ],
    },
  ]);
});

it('gives a plan with the reason for its rejection', async () => {
  expect(await cardsAt('1.2')).toMatchObject({
    kind: 'plan',
    context: '# Cart\nBuild it.',
    questions: [
      { answer: 'Too big', options: [{ taken: false }, { label: 'Reject', taken: true }] },
    ],
  });
});

it('reads cards out of a reply', async () => {
  expect((await cardsAt('1.4')).questions).toMatchObject([
    {
      answer: 'A, but keep it small',
      options: [
        { label: 'Polling', pros: ['simple'], cons: ['slow'], taken: true, recommended: false },
        { label: 'Sockets', description: 'Pushes each change.', recommended: true },
      ],
    },
  ]);
});

it('has no cards for other nodes', async () => expect(await cardsAt('1')).toBeUndefined());

it('lists decisions, and counts the sessions that explore an option', async () => {
  const first = await open(decided());
  const option = listDecisions(first.session)[3]!.options[1]!.id;
  const resumed = new ClaudeLog('session-2')
    .wait(60)
    .turn(await first.brief(option))
    .turn('More');
  const rows = listDecisions((await open(decided(), resumed)).session);
  expect(rows.map(({ number, kind, state, answer }) => [number, kind, state, answer])).toEqual([
    ['1.1', 'question', 'answered', 'SQLite'],
    ['1.2', 'plan', 'answered', undefined],
    ['1.3', 'question', 'declined', undefined],
    ['1.4', 'reply', 'answered', 'A, but keep it small'],
    ['2.1', 'reply', 'open', undefined],
  ]);
  expect(rows[3]!.options.map(({ explored }) => explored)).toEqual([0, 1]);
});
