import { expect, it } from 'vitest';
import { EXITS } from '$lib/core/exits/registry';
import { LEVELS } from '$lib/core/model/field';
import { ROOT_ID } from '$lib/core/model/tree';
import { Masker } from '$lib/core/outgoing/masker';
import { outgoingRows } from '$lib/core/outgoing/rows';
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

it('lists no session by the first word of a listed phrase', async () => {
  const { summary } = (await readSession(String(new ClaudeLog().turn('Go')))).session;
  const rows = [
    { ...summary, title: 'Draft the yearly report for our client Bluebird Holdings …' },
  ];
  const [row] = outgoingRows(rows, new Masker('agent', { words: ['Bluebird Holdings Group'] }));
  expect(row.title).toMatch(/^Draft the yearly report for [^B]*…$/);
});

it('exports what was pasted into a prompt', async () => {
  const read = await readSession(String(new ClaudeLog().turn('Explain this')));
  const material = [{ source: 'pasted', text: 'a stack trace for kim@fenmail.org' }];
  const load: typeof read.load = async (wanted) =>
    (await read.load(wanted)).map((event) =>
      event.kind === 'prompt' ? { ...event, material } : event,
    );
  const out = await outgoingOf({ ...read, load }, 'others');
  const masked = 'a stack trace for [REDACTED:email#1]';
  expect(await EXITS.markdown.make(out, { node: ROOT_ID, full: false })).toContain(masked);
  const pageAt = async (level) =>
    String(
      await EXITS.sharePage.make((await shareOf({ ...read, load }, { level })).out, { styles: '' }),
    );
  expect(await pageAt('conversation')).toContain(masked);
  expect(await pageAt('outline')).not.toContain('stack trace');
});

it('moves the star of a vanished step to its turn, and keeps it out of a part without that turn', async () => {
  const read = await readSession(richLog());
  const [first, second] = numberedIn(read.session, '1', '2');
  const marks = [
    { thread: read.session.summary.id, node: `${second}.gone`, star: true as const, note: 'Mine' },
  ];
  const whole = await shareOf(read, { marks, notes: true });
  expect(whole.file.nodes.filter(({ starred }) => starred)).toMatchObject([{ number: '2' }]);
  expect(whole.json).toContain('Mine');
  const part = { kind: 'selection' as const, nodes: [first] };
  expect((await shareOf(read, { marks, notes: true, part })).json).not.toMatch(/starred|Mine/);
});

it('gives a share’s nodes the fields that other programs rely on', async () => {
  const read = await readSession(richLog());
  const names = 'kind number label hint tip taken calls check contextTokens'.split(' ');
  const fieldsOf = (nodes) =>
    nodes.map((node) => [
      nodes.findIndex(({ id }) => id === node.parent),
      ...names.map((name) => node[name]),
    ]);
  for (const level of LEVELS) {
    const { nodes } = JSON.parse((await shareOf(read, { level })).json);
    expect(fieldsOf(nodes)).toEqual(fieldsOf(read.session.nodes));
    for (const name of names)
      expect(
        nodes.some((node) => node[name]),
        name,
      ).toBe(true);
  }
});

it('judges a stopped command and a background check in a share as on screen', async () => {
  const log = new ClaudeLog().prompt('Test it').run('make all', 'Command aborted', true);
  log.prompt('Again').call('Bash', { command: 'npm test', run_in_background: true });
  log.result('Command running in background with ID: b1', { details: { backgroundTaskId: 'b1' } });
  const summary = 'Background command "reportcanary" completed (exit code 0)';
  const id = /"tool_use_id":"([^"]+)"[^\n]*\n$/.exec(`${log}`)![1];
  log.prompt(
    `<task-notification><task-id>b1</task-id><tool-use-id>${id}</tool-use-id><status>completed</status><summary>${summary}</summary></task-notification>`,
  );
  const read = await readSession(String(log.reply('Green.')));
  const { file, json } = await shareOf(read);
  expect(file.nodes.find(({ number }) => number === '2')!.check).toMatchObject({ ok: true });
  expect(file.nodes.find(({ number }) => number === '1.1')!.label).toBe('Ran make all');
  expect(json).not.toContain('reportcanary');
});
