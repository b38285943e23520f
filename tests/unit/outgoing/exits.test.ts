/** Sends planted texts through every exit of the registry, so a new exit is tested by being listed. */

import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { EXITS, LIBRARY_EXITS } from '$lib/core/exits/registry';
import type { Mark } from '$lib/core/model/mark';
import type { Session } from '$lib/core/model/session';
import { ROOT_ID } from '$lib/core/model/tree';
import type { Redacted } from '$lib/core/redact/redactor';
import { exits, libraryExits } from '$lib/services/exits';
import { saveMarks } from '$lib/storage/marks';
import { writeSetting } from '$lib/storage/settings';
import { allOnShow } from '../../support/outgoing';
import { readSession, type MemoryLibrary } from '../../support/read';
import { jsonl } from '../formats/support';

const TOKEN = `ghp_${'Zq7Lm2Xv9Rb4Tn6Kc1Wd8Hs3Jf5Gy0Pa2Ue7'}`;
/** Longer than any label, so that what follows it is cut in the middle somewhere. */
const padding = (length: number) => 'so,'.repeat(100).slice(0, length - 1) + ',';

const PLANTED = {
  secret: /Zq7Lm2|oldrules/i,
  word: /blueb/i,
  note: /notecanary/i,
  hidden: /hiddencanary/i,
  edited: /editedcanary/i,
  personal: /quill|fenmail|mkowalski/i,
  excluded: /outsidecanary/i,
};
type Kind = keyof typeof PLANTED;

/** `oldrules` becomes a token after the import, as if the rules of that day had missed it. */
const SAID = 'oldrules Bluebird-Holdings quillmarsh@fenmail.org mkowalski';

function plantedLog() {
  const user = (content: string) => ({ role: 'user', content });
  const agent = (...content: object[]) => ({ role: 'assistant', content, stopReason: 'toolUse' });
  const reply = (text: string) => ({ ...agent({ type: 'text', text }), stopReason: 'stop' });
  let calls = 0;
  const call = (name: string, args: object, output: string, isError = false) => [
    agent({ type: 'toolCall', id: `c${++calls}`, name, arguments: args }),
    { role: 'toolResult', toolCallId: `c${calls}`, toolName: name, content: output, isError },
  ];
  const work = (text: string) => [
    agent({ type: 'thinking', thinking: text }, { type: 'text', text }),
    ...call('bash', { command: `npm test -- ${text}` }, `Error: ${text}\nTests: 1 failed`, true),
    ...call('write', { path: `/home/mkowalski/shop/${text}.ts`, content: text }, 'ok'),
    ...call('bash', { command: `git commit -m "${text}"` }, `[main a41f0c2] ${text}`),
  ];
  const records = [
    user(`editedcanary goes first, and would be the title`),
    reply('Noted.'),
    user(`outsidecanary ${SAID}`),
    ...work('outsidecanary'),
    reply('Finished outsidecanary.'),
    {
      role: 'bashExecution',
      command: 'cat hiddencanary',
      output: 'hiddencanary',
      excludeFromContext: true,
    },
    user(`Visible request ${SAID}`),
    ...work(`Visible ${SAID}`),
    { type: 'compaction', summary: `Earlier: outsidecanary. ${SAID}`, tokensBefore: 900 },
    agent({ type: 'text', text: 'editedcanary' }),
    { type: 'context_edit', targetId: 'e0', replacement: null },
    { type: 'context_edit', targetId: 'e21', replacement: null },
    reply(
      `Visible choice ${SAID}\n\n1. Visible left\n2. Right Bluebird-Holdings\n\nWhich do you prefer?`,
    ),
    user('outsidecanary, take the left one'),
    reply('Taken, outsidecanary.'),
    ...[152, 232].flatMap((length) =>
      ['Bluebird-Holdings', 'quillmarsh@fenmail.org'].flatMap((text) => [
        user(`Visible ${padding(length - 8)}${text}`),
        reply(`Visible ${padding(length - 8)}${text}`),
      ]),
    ),
  ];
  return jsonl([
    {
      type: 'session',
      version: 3,
      id: 's',
      timestamp: '2026-06-01T09:00:00Z',
      cwd: '/home/mkowalski/shop',
    },
    ...records.map((record, at) => ({
      id: `e${at}`,
      parentId: at ? `e${at - 1}` : null,
      timestamp: new Date(Date.UTC(2026, 5, 1, 9, at)).toJSON(),
      ...('role' in record ? { type: 'message', message: record } : record),
    })),
  ]);
}

let session: Session;
let library: MemoryLibrary;
let stored: string;
const numbered = (wanted: string) => session.nodes.find(({ number }) => number === wanted)!.id;

beforeAll(async () => {
  const read = await readSession(plantedLog());
  ({ session, library } = read);
  for (const part of ['entries', 'talk', 'work'] as const)
    library.tamper(part, (json) => json.replaceAll('oldrules', TOKEN));
  for (const thread of library.threads.values()) thread.rules = 0;
  for (const row of library.records<{ title: string }>('sessions').values())
    row.title = row.title.replaceAll('oldrules', TOKEN);
  const thread = session.summary.id;
  const marks: Mark[] = [
    ...session.nodes.map(({ id }) => ({
      thread,
      node: id,
      note: 'notecanary',
      star: true as const,
    })),
    {
      thread,
      node: 'mine',
      parent: numbered('4'),
      added: { kind: 'insight', time: 1 },
      label: 'Visible Bluebird-Holdings',
    },
  ];
  await library.run(async () => {
    await saveMarks(marks as Redacted<Mark>[]);
    await writeSetting('words', ['Bluebird-Holdings']);
  });
  stored = library.dump() + JSON.stringify(marks);
});

/** Requests with the fields of every exit. An exit that needs another field adds it here. */
function requests() {
  const [turn, last] = [numbered('4'), numbered('9')];
  const decision = session.nodes.find(({ kind }) => kind === 'decision')!.id;
  const hits = [...session.events.keys()].flatMap((event) =>
    ['Visible', 'canary', 'Bluebird'].map((text) => ({
      event,
      text,
      ranges: [[0, text.length]],
      label: 'Reply',
    })),
  );
  const common = {
    ...{ a: turn, b: last, decision, hits, name: '4', nodes: session.nodes.map(({ id }) => id) },
    ...{ budget: 32_000, offset: 0, limit: 1000, size: 'long', language: 'en', styles: '' },
    ...{ style: 'unicode', full: true, thinking: true, triedNext: true },
    ...{ goal: `Visible ${TOKEN}`, markdown: `Visible ${TOKEN} Bluebird-Holdings` },
  };
  const view = (view: string) => allOnShow(session, { view, detail: true });
  return [
    { node: ROOT_ID, mode: 'continue', level: 'tools', target: 'pi', onShow: view('run') },
    {
      node: turn,
      mode: 'fork',
      level: 'outline',
      target: 'codex',
      onShow: view('map'),
      format: 'json',
    },
    {
      node: decision,
      mode: 'continue',
      level: 'conversation',
      target: 'claude-code',
      onShow: view('outline'),
      a: decision,
      b: turn,
    },
  ].map((own) => ({ ...common, ...own }));
}

async function textOf(value: unknown): Promise<string> {
  if (value instanceof Blob) return value.text();
  if (value instanceof Uint8Array && value[0] === 0x50 && value[1] === 0x4b)
    return textOf(unzipSync(value));
  if (ArrayBuffer.isView(value)) return new TextDecoder().decode(value);
  if (typeof value !== 'object' || !value) return String(value);
  const parts = value instanceof Map || value instanceof Set ? [...value] : Object.entries(value);
  return (await Promise.all(parts.flat().map(textOf))).join('\n');
}

const leaksIn = (text: string, kinds: Kind[]) =>
  kinds.flatMap((kind) => {
    const at = text.search(PLANTED[kind]);
    return at < 0 ? [] : `${kind}: ${text.slice(Math.max(0, at - 60), at + 40)}`;
  });

const keptFrom = (audience: string): Kind[] => [
  ...(['secret', 'word', 'note', 'hidden', 'edited'] as const),
  ...(audience === 'others' ? (['personal'] as const) : []),
];

const through = (name: string, more = {}) =>
  library.run(async () => {
    const answers = requests().map((request) =>
      exits[name](session.summary.id, { ...request, ...more }),
    );
    return textOf(await Promise.all(answers));
  });

it('finds every planted text in what is stored, so the checks below can fail', () => {
  const all = Object.keys(PLANTED) as Kind[];
  expect(leaksIn(stored, all)).toHaveLength(all.length);
  expect(stored).toMatch(/Blueb\w*…/);
  expect(stored).toMatch(/quill\w*…/);
});

/** These answer with a place or an id, and no words of the session. */
const WORDLESS = { site: /shop/, toolFind: /^[\d\n]+[\da-f]{16}/ };

describe.each(Object.entries(EXITS))('%s', (name, { audience }) => {
  const expected = WORDLESS[name] ?? /Visible/;

  it('lets out nothing secret or private', async () => {
    const text = await through(name);
    expect(text).toMatch(expected);
    expect(leaksIn(text, keptFrom(audience))).toEqual([]);
  });

  it('lets out nothing of the turns outside a part', async () => {
    const part = { kind: 'selection', nodes: ['4', '6', '9'].map(numbered) };
    const text = await through(name, { part });
    expect(text).toMatch(expected);
    expect(leaksIn(text, [...keptFrom(audience), 'excluded'])).toEqual([]);
  });
});

it.each(Object.entries(LIBRARY_EXITS))(
  '%s lets out nothing secret or private',
  async (name, { audience }) => {
    const text = await textOf(await library.run(() => libraryExits[name](requests()[0])));
    expect(text).toContain(session.summary.id);
    expect(leaksIn(text, keptFrom(audience))).toEqual([]);
  },
);

it('sees what an exit is allowed to let out', async () => {
  const found = leaksIn(await through('shareFile', { notes: true }), [
    'note',
    'hidden',
    'edited',
    'excluded',
  ]);
  expect(found).toHaveLength(4);
  expect(leaksIn(await through('brief'), ['personal'])).toHaveLength(1);
});
