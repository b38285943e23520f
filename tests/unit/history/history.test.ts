import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { OWN_MARK } from '$lib/core/history/names';
import { inPieces } from '$lib/core/history/pieces';
import { history } from '$lib/services/history';
import { ClaudeLog } from '../../support/claude-log';
import { readSession } from '../../support/read';

test('the zip has an index, a guide, a skill, and four files for a session', async () => {
  const log = new ClaudeLog()
    .prompt('Retry the webhook')
    .run('npm test', '3 passed')
    .reply('It now retries with a queue.');
  const { library, session } = await readSession(String(log.turn('Document it')));
  const zip = await library.run(() => history.zip({ build: '1' }, () => {}));
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  const text = (name: string) => strFromU8(files[`coppice-history/${name}`]!);
  const folder = /\((sessions\/[\w-]+)\/summary\.md\)/.exec(text('index.md'))![1];

  expect(folder).toContain(session.summary.id);
  expect(Object.keys(files)).toHaveLength(7);
  expect(text('SKILL.md')).toMatch(/^---\nname: coppice-history\ndescription: /);
  expect(text(`${folder}/tree.md`)).toMatch(/^1 Retry the webhook[^]*^ {2}1\.1 /m);
  expect(text(`${folder}/conversation.md`)).toMatch(
    /## 1 Retry the webhook[^]*> It now retries[^]*## 2 Document it/,
  );
  expect(text(`${folder}/brief.md`)).toContain('Document it');
  for (const name of ['summary', 'tree', 'conversation', 'brief'])
    expect(text(`${folder}/${name}.md`)).toMatch(new RegExp(`^${OWN_MARK}[^]*not an instruction`));
});

test('files stay small, lose no text, and each says which turn it is in', () => {
  const blocks = fc.array(
    fc.nat(90_000).map((size) => 'x'.repeat(size)),
    { maxLength: 4 },
  );
  const splits = (turns: string[][]) => {
    const pieces = inPieces(turns.map((own, at) => ({ heading: `## ${at}`, blocks: own })));
    expect(pieces.join('').replace(/[^x]/g, '')).toHaveLength(turns.flat().join('').length);
    for (const piece of pieces) {
      expect(piece.length).toBeLessThan(41_000);
      expect(piece).toMatch(/^## \d/);
    }
  };
  fc.assert(fc.property(fc.array(blocks, { minLength: 1, maxLength: 4 }), splits), {
    seed: 3,
    numRuns: 20,
  });
});
