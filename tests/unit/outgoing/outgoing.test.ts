import { expect, it } from 'vitest';
import { EXITS } from '$lib/core/exits/registry';
import { ROOT_ID } from '$lib/core/model/tree';
import { Masker } from '$lib/core/outgoing/masker';
import { parseNumbers } from '$lib/core/share/numbers';
import { Review } from '$lib/core/share/review';
import { captionsIn } from '$lib/core/view/sheet';
import { ClaudeLog } from '../../support/claude-log';
import { allOnShow, outgoingOf } from '../../support/outgoing';
import { readSession } from '../../support/read';
import { numberedIn, richLog, shareOf } from '../share/support';

it('reads no event for the user’s agent, and each event once for others', async () => {
  const read = await readSession(richLog());
  let loaded = 0;
  const load: typeof read.load = (wanted) => ((loaded += wanted.length), read.load(wanted));
  expect((await outgoingOf({ ...read, load }, 'agent')).session).toBe(read.session);
  expect(loaded).toBe(0);
  const masker = new Masker('others', {});
  await masker.read(read.session, load);
  await masker.read(read.session, load);
  expect(loaded).toBe(read.session.events.size);
});

it('keeps the ids and numbers on screen, though a word breaks up a decision', async () => {
  const read = await readSession(richLog());
  const { nodes } = await outgoingOf(read, 'others', {
    words: ['Which do you prefer?', '2. Redis'],
  });
  const places = (all: typeof nodes) => all.map(({ id, parent, number }) => [id, parent, number]);
  expect(places(nodes)).toEqual(places(read.session.nodes));
});

it('takes no turn along for a star on the session', async () => {
  const read = await readSession(String(new ClaudeLog().turn('First').turn('Second')));
  const part = { kind: 'selection' as const, nodes: [ROOT_ID, ...numberedIn(read.session, '2')] };
  expect((await shareOf(read, { part })).json).not.toContain('First');
});

it('shares a phase by its range, and nothing of the steps after it', async () => {
  const log = new ClaudeLog().prompt('Do it all');
  for (const name of ['alpha', 'bravo', 'charlie']) {
    for (let step = 0; step < 12; step++)
      log.say(`Now for ${name} part ${step}.`).edit(`/home/dev/shop/${name}/${step}.ts`);
    log.run(`git commit -m "Add ${name}"`, `[main a41f0c${name.length}] Add ${name}`);
  }
  const read = await readSession(String(log.reply('Done.')));
  const phase = read.session.nodes.find(({ kind }) => kind === 'phase')!;
  const { nodes } = parseNumbers(phase.steps!.join('-'), read.session.nodes);
  const { file, json } = await shareOf(read, {
    part: { kind: 'selection', nodes },
    level: 'tools',
  });
  expect(file.nodes[1]).toMatchObject({ kind: 'phase', label: phase.label, steps: phase.steps });
  expect(json).not.toMatch(/bravo|charlie|Do it all/);
});

it('makes no label from tool output, at any level', async () => {
  const log = new ClaudeLog().prompt('Fix it');
  for (let run = 0; run < 4; run++)
    log.say('Again.').run('npm test', 'Error: outputcanary\nTests: 1 failed', true);
  const read = await readSession(String(log.reply('Stuck.')));
  for (const level of ['outline', 'conversation'] as const) {
    const { json, out } = await shareOf(read, { level });
    expect(json + (await EXITS.sharePage.make(out, { styles: '' }))).not.toContain('outputcanary');
  }
  const { file, json } = await shareOf(read, { level: 'tools' });
  expect(json).toContain('outputcanary');
  expect(JSON.stringify(file.nodes)).not.toContain('outputcanary');
});

it('shows a prompt once in the review', async () => {
  const log = new ClaudeLog()
    .turn('Explain how the webhook handler works')
    .turn('Add retries.\n\nKeep the queue as it is.');
  const review = new Review((await shareOf(await readSession(String(log)))).file);
  expect(review.count('Add retries').matches).toBe(1);
});

it('puts the summary and subagents’ work in Markdown, and Detail in print', async () => {
  const out = await outgoingOf(await readSession(richLog()), 'others');
  const markdown = await EXITS.markdown.make(out, { node: ROOT_ID, full: true });
  expect(markdown).toMatch(/\*\*Asked\*\*[^]*\n## 1 /);
  expect(markdown.match(/src\/app\.ts:handler/g)).toHaveLength(1);
  const onShow = allOnShow(out.session, { view: 'run', detail: true });
  const { pieces } = await EXITS.print.make(out, { onShow });
  expect(pieces.flatMap(captionsIn).flatMap(({ body = [] }) => body)).toContain(
    'src/app.ts:handler',
  );
});
