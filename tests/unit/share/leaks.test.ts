import { expect, it } from 'vitest';
import { sharePage } from '../../../src/lib/core/share/page';
import { Review } from '../../../src/lib/core/share/review';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';
import { jsonl } from '../formats/support';
import { numberedIn, richLog, roundTrip, shareOf } from './support';

const TEXTS = {
  label: 'Add retries',
  secondLine: 'Which do you prefer',
  task: 'List the callers',
  thinking: 'queue is at fault',
  output: 'export const handler',
  failure: 'Tests: 2 failed',
  diff: 'retrying(listen)',
  note: 'Ask legal first',
  nativeId: 'session-1',
  userName: '/home/dev',
};

it.each([
  [{ level: 'outline', thinking: true }, ['label', 'secondLine']],
  [{}, ['label', 'secondLine', 'task']],
  [{ thinking: true, notes: true }, ['label', 'secondLine', 'task', 'thinking', 'note']],
  [{ level: 'tools' }, ['label', 'secondLine', 'task', 'output', 'failure', 'diff']],
] as const)('with %o holds only %o', async (choices, expected) => {
  const sent = await readSession(richLog());
  const [node] = numberedIn(sent.session, '2');
  const marks = [{ thread: sent.session.summary.id, node: node!, note: TEXTS.note }];
  const { json } = await shareOf(sent, { ...choices, marks });
  const held = Object.entries(TEXTS).flatMap(([name, text]) => (json.includes(text) ? name : []));
  expect(held).toEqual(expected);
  for (const id of [...sent.session.events.keys(), ...sent.session.summary.threads])
    expect(json).not.toContain(id);
});

it('leaves out a field that no table names', async () => {
  const sent = await readSession(richLog());
  const load: typeof sent.load = async (wanted) =>
    (await sent.load(wanted)).map((event) => ({ ...event, later: 'unlisted' }));
  expect((await shareOf({ ...sent, load }, { level: 'tools' })).json).not.toContain('unlisted');
});

it('says nothing of other turns through the title, a chapter or an answer', async () => {
  const log = new ClaudeLog().raw({
    type: 'custom-title',
    customTitle: 'Outside title',
    sessionId: 'session-1',
  });
  for (let turn = 1; turn <= 14; turn++) {
    if (turn === 8) log.wait(300);
    if (turn === 9) log.turn('Inside', 'Pick one:\n\n1. Left\n2. Right\n\nWhich do you prefer?');
    else log.prompt(`Outside request ${turn}`, { gitBranch: 'outside' }).reply('Outside reply');
  }
  const sent = await readSession(String(log));
  expect(sent.session.nodes.some(({ hint }) => hint?.includes('Outside request 10'))).toBe(true);
  expect(sent.session.nodes.some(({ kind }) => kind === 'chapter')).toBe(true);
  const part = { kind: 'branch' as const, nodes: numberedIn(sent.session, '9') };
  const { json, session } = await roundTrip(sent, { part, level: 'tools' });
  expect(json).not.toMatch(/outside/i);
  expect(session.summary.title).toBe('Inside');
});

it('masks before it shortens, and removes what it learned outside the scope', async () => {
  const log = new ClaudeLog()
    .turn(`${'word '.repeat(45)}Bluebird Holdings is the client`, 'Ask mkowalczyk about it.')
    .prompt('Look around')
    .run('pwd', '/Users/mkowalczyk/code');
  const sent = await readSession(String(log));
  expect(sent.session.nodes[1]!.label).toMatch(/Blueb\w*…$/);
  const part = { kind: 'branch' as const, nodes: numberedIn(sent.session, '1') };
  for (const choices of [{ words: ['Bluebird-Holdings'] }, { removed: ['bluebird-holdings'] }])
    expect((await shareOf(sent, { ...choices, part })).json).not.toMatch(/blueb|mkowalczyk/i);
});

it('keeps what the user hid from the model, unless notes are chosen', async () => {
  const message = (id: string, parentId: string | null, fields: object) => ({
    type: 'message',
    id,
    parentId,
    message: fields,
  });
  const records = [
    { type: 'session', version: 3, id: 's', timestamp: '2026-06-01T09:00:00Z', cwd: '/p' },
    message('a', null, {
      role: 'bashExecution',
      command: 'cat diary',
      output: 'Dear diary',
      excludeFromContext: true,
    }),
    message('b', 'a', { role: 'user', content: 'Go on' }),
  ];
  const sent = await readSession(jsonl(records));
  expect((await shareOf(sent, { level: 'tools' })).json).not.toContain('diary');
  const alone = await readSession(jsonl(records.slice(0, 2)));
  expect(JSON.stringify(alone.session.summary)).not.toContain('diary');
  expect((await shareOf(sent, { level: 'tools', notes: true })).json).toContain('Dear diary');
});

it('lists every text of the file in the review, and finds a text that two rows split', async () => {
  const sent = await readSession(richLog());
  const { file } = await shareOf(sent, { level: 'tools', thinking: true });
  const review = new Review(file);
  const shown = review
    .rows('', 0, Infinity)
    .flatMap(({ parts }) => parts)
    .join('\n')
    .toLowerCase();
  // A label that repeats the text under it, but for its capital, is listed once.
  JSON.stringify([file.session, file.nodes, file.events], (_, value) => {
    if (typeof value === 'string' && /[ /A-Z]/.test(value))
      expect(shown).toContain(value.toLowerCase());
    return value;
  });

  const long = await readSession(
    String(new ClaudeLog().turn('Go', `${'x'.repeat(1195)} db.corp.internal`)),
  );
  const split = new Review((await shareOf(long)).file);
  const marked = split
    .rows('DB.corp', 0, 9)
    .flatMap(({ parts }) => parts.filter((_, at) => at % 2));
  expect(marked).toEqual(['db.corp']);
  expect(split.suspects()).toContainEqual({
    text: 'db.corp.internal',
    reason: 'Internal host name',
    count: 1,
  });
});

it('heads a turn in the review with its prompt, and not with its outcome', async () => {
  const log = new ClaudeLog().prompt('Check the cart').run('ls').reply('The totals are right.');
  const { file } = await shareOf(await readSession(String(log)));
  const heading = new Review(file).rows('', 0, Infinity).find(({ title }) => title === 'turn');
  expect(heading?.parts).toEqual(['Check the cart']);
});

it('writes a page in which log text is only text', async () => {
  const attack =
    '</title><script>alert(1)</script> <img src=x> ![a](https://example.com/a.png) [b](javascript:c)';
  const log = new ClaudeLog()
    .prompt(attack)
    .run(attack, attack)
    .edit(attack, attack, attack + attack)
    .reply(attack);
  const { out } = await shareOf(await readSession(String(log)), { level: 'tools' });
  const page = (await sharePage(out, '')).join('');
  expect(page).toContain('&lt;script&gt;');
  expect(page).not.toMatch(/<(?:script|img|a(?! href="#n))\b/);
});
