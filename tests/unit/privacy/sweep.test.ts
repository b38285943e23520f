import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { keepRedacted } from '$lib/core/redact/keep';
import { unpackChunk } from '$lib/core/chunks/chunk';
import { byKind, countRemoved, removalsIn } from '$lib/core/privacy/removed';
import { trimSelection } from '$lib/core/privacy/selection';
import { Redactor, RULES_VERSION } from '$lib/core/redact/redactor';
import { ClaudeLog } from '../../support/claude-log';
import { FIXTURE_LOGS } from '../../support/fixtures';
import { source, sourceAt } from '../../support/read';
import { KeptLibrary } from '../../support/upkeep';

const TOKEN = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
const PHRASE = 'Quokka "Blue" Harbour';

async function libraryOf(log: ClaudeLog, name?: string) {
  const library = new KeptLibrary();
  await library.import([source(`${log}`, name)]);
  const [{ session }] = await library.sessions();
  return { library, session };
}

const everything = (library: KeptLibrary) => library.dump() + JSON.stringify(library.marks);

describe('redacting a selection', () => {
  const log = () =>
    new ClaudeLog()
      .turn(`Ask ${PHRASE} first`)
      .prompt('Go on')
      .run(
        'cat names',
        `${JSON.stringify({ name: PHRASE })}\n${btoa(PHRASE)}\nQuo\x1b[31mkka\x1b[0m${PHRASE.slice(6)}`,
      )
      .reply('Done with quokka "blue"\nharbour.');
  const sweep = { words: [PHRASE] };

  it('previews without changing anything, then removes every spelling', async () => {
    const { library, session } = await libraryOf(log(), `${PHRASE}.jsonl`);
    library.marks = [{ thread: session.summary.id, node: 'session', note: `See ${PHRASE}` }];
    const before = everything(library);
    const [{ places, examples }] = await library.preview(sweep);
    expect(places).toBe(5);
    expect(examples[0]).toMatchObject({ place: 'Prompt', before: 'Ask ', after: ' first' });
    expect(everything(library)).toBe(before);

    await library.sweep(sweep);
    expect((await library.sessions())[0].session.summary.title).toBe('Ask [REDACTED:word#1] first');
    expect(everything(library)).not.toMatch(/quokka|harbour/i);
    expect(everything(library)).not.toContain(btoa(PHRASE));
    expect(await library.preview(sweep)).toEqual([]);
  });

  it('stays redacted when the log is imported again', async () => {
    const text = `${log().raw({ type: 'custom-title', customTitle: `About ${PHRASE}` })}`;
    const library = new KeptLibrary();
    await library.import([source(text)]);
    expect(library.dump()).toContain('About Quokka');
    await library.sweep(sweep);
    await library.import([source(text)]);
    expect(library.dump()).not.toMatch(/quokka/i);
  });

  it('gives each new text a number that the session does not use', async () => {
    const { library } = await libraryOf(new ClaudeLog().turn('alpha').turn('bravo'));
    await library.sweep({ words: ['bravo'] });
    await library.sweep({ words: ['alpha'] });
    const [{ session }] = await library.sessions();
    expect(session.nodes.filter(({ kind }) => kind === 'turn').map(({ label }) => label)).toEqual([
      '[REDACTED:word#2]',
      '[REDACTED:word#1]',
    ]);
  });

  it('drops what a selection catches at its ends', () => {
    expect(trimSelection(' [REDACTED:password#1]tail… ')).toBe('tail');
    expect(trimSelection('[REDACTED:password#1]')).toBe('');
  });
});

it.each(FIXTURE_LOGS)('words that the model uses itself keep the tree of %s', async (path) => {
  const library = new KeptLibrary();
  await library.import([sourceAt(path)]);
  const shape = async () =>
    (await library.sessions()).map(({ session }) => [
      session.summary.stats,
      [...session.events.keys()],
    ]);
  const before = await shape();
  await library.sweep({ words: ['prompt', 'call', 'typed', 'error', 'session', 'edit', 'the'] });
  expect(await shape()).toEqual(before);
});

it('masks personal data, also before the place that gave the name away', async () => {
  const log = new ClaudeLog().turn('I am mkowalczyk, at mk@corp-mail.io');
  for (let turn = 0; turn < 3; turn++) log.prompt('More').run('ls', 'line\n'.repeat(150_000));
  const { library } = await libraryOf(log.turn('See /home/mkowalczyk/app'));
  expect(library.chunks.size).toBeGreaterThan(1);
  await library.sweep({ words: [], rules: { maskPersonal: true } });
  expect(library.dump()).not.toMatch(/mkowalczyk|corp-mail/);
});

it('applies newer rules to text that older ones let through, and records that', async () => {
  const { library } = await libraryOf(new ClaudeLog().turn('Use MISSED'));
  library.tamper('talk', (json) => json.replace('MISSED', TOKEN));
  for (const thread of library.threads.values()) thread.rules = 0;
  expect(await library.backup()).not.toContain(TOKEN);
  await library.sweep({ words: [], rules: { maskPersonal: false } });
  expect(library.dump()).not.toContain(TOKEN);
  expect([...library.threads.values()].map(({ rules }) => rules)).toEqual([RULES_VERSION]);
});

it('counts values once and places each', async () => {
  const log = new ClaudeLog().prompt(`Use ${TOKEN}`).run(`gh auth ${TOKEN}`, 'ok').reply('Done');
  const { library } = await libraryOf(log);
  const [chunk] = library.chunks.values();
  const entries = JSON.parse(chunk.entries);
  const marked = unpackChunk(chunk).filter((_, index) => entries[index].hasRemoved);
  expect(marked.map(({ kind }) => kind)).toEqual(['prompt', 'call']);
  const kinds = byKind(marked.flatMap(removalsIn));
  expect(kinds[0].removals.map(({ place }) => place)).toEqual(['Prompt', 'Tool call']);
  expect(countRemoved(kinds)).toEqual({ secrets: 1, others: 0 });
});

it('keeps a stored redaction of the same text, and takes a changed text', () => {
  const words = fc.array(fc.constantFrom('alpha', 'bravo', 'delta', 'a', '-'), { maxLength: 8 });
  fc.assert(
    fc.property(words, (parts) => {
      const title = parts.join(' ');
      const stored = new Redactor({ words: ['bravo', 'delta'] }).text(title);
      expect(keepRedacted({ title: stored }, { title })).toEqual({ title: stored });
    }),
    { seed: 1 },
  );
  expect(keepRedacted(['Fix [REDACTED:word#1] now'], ['Another title'])).toEqual(['Another title']);
});
