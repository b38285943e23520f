/** Random sessions, whose zips and patches are compared with the true trees through real git. */

import { createPatch } from 'diff';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { jsonl } from '../formats/support';
import { Agent, gitApplied, opened, type Tree } from './support';

const NAMES = ['a.go', 'src/b c.txt', 'ü/"q\'.md', '-dash', 'deep/er/$x#;.ts'];
const numRuns = Number(process.env.FUZZ_RUNS ?? 12);
const style = fc.record({
  indent: fc.constantFrom('\t', '  ', ''),
  eol: fc.constantFrom('\n', '\r\n'),
  ends: fc.boolean(),
  lines: fc.integer({ min: 3, max: 24 }),
});
const action = fc.record({
  kind: fc.nat(9),
  file: fc.nat(99),
  line: fc.nat(99),
  how: fc.nat(3),
  style,
});
const script = fc.record({
  start: fc.array(style, { minLength: 2, maxLength: 3 }),
  turns: fc.array(fc.array(action, { minLength: 1, maxLength: 4 }), { minLength: 2, maxLength: 3 }),
});

/** Every line is unique, and some look like the lines of a patch. */
function writer() {
  let count = 0;
  const line = (indent: string) =>
    `${indent.repeat(++count % 3)}${['', '-- ', '++ ', '@@ '][count % 4]}line ${count};`;
  const text = ({ indent, eol, ends, lines }) =>
    Array.from({ length: lines }, () => line(indent)).join(eol) + (ends ? eol : '');
  /** Starts and ends inside a line, as agents' edits do. */
  function edit(old: string, { line: at, how }): [string, string] {
    const words = old.match(/line \d+;/g)!;
    const word = words[at % words.length];
    const [eol, indent] = [old.includes('\r') ? '\r\n' : '\n', /^\t|^ {2}/m.exec(old)?.[0] ?? ''];
    return [
      word,
      [
        line(''),
        word + eol + line(indent),
        `line ${++count};${eol}${indent}${word}`,
        `line ${++count};`,
      ][how],
    ];
  }
  return { text, edit };
}

async function check(log: unknown, trees: Tree[], mayLeaveOut: boolean) {
  const files = await opened(log as string);
  let checked = 0;
  for (let turn = 1; turn < trees.length; turn++) {
    const zip = await files.zip(`${turn}`);
    for (const [name, text] of Object.entries(zip.files)) expect(text).toBe(trees[turn][name]);
    for (const [way, from] of [
      ['redo', trees[0]],
      ['undo', trees.at(-1)!],
    ] as const) {
      const { content, leftOut, names } = await files.patch(way, `${turn}`);
      if (!mayLeaveOut) expect([leftOut, zip.leftOut]).toEqual([[], {}]);
      const expected = { ...trees[turn] };
      for (const { name } of leftOut)
        if (name in from) expected[name] = from[name];
        else Reflect.deleteProperty(expected, name);
      expect(gitApplied(from, content), content).toEqual(expected);
      checked += names.length;
    }
  }
  return checked;
}

it.each([true, false])(
  'patches Claude Code’s trees (originals: %s)',
  async (hasOriginals) => {
    let checked = 0;
    const property = fc.asyncProperty(script, async ({ start, turns }) => {
      const { text, edit } = writer();
      const agent = new Agent(Object.fromEntries(start.map((one, at) => [NAMES[at], text(one)])));
      agent.hasOriginals = hasOriginals;
      const trees = [{ ...agent.tree }];
      let made = 0;
      for (const actions of turns) {
        agent.turn('Go on');
        for (const one of actions) {
          const names = Object.keys(agent.tree);
          const name = names[one.file % names.length];
          const fresh = `${NAMES[one.file % NAMES.length]}${++made}.txt`;
          const word = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
          // The shell parser leaves names alone that a shell might expand.
          const isPlain = hasOriginals && !(name + fresh).includes('$');
          if (!name || one.kind === 0) agent.write(fresh, one.how ? text(one.style) : '');
          else if (!agent.tree[name] || (one.kind === 1 && hasOriginals))
            agent.write(name, text(one.style));
          else if (one.kind === 2 && isPlain)
            agent
              .read(name)
              .run(`rm ${word(`./${name}`)}`, (tree) => Reflect.deleteProperty(tree, name));
          else if (one.kind === 3 && isPlain && name.includes('.'))
            agent.read(name).run(`mv ${word(`./${name}`)} ${word(`./${fresh}`)}`, (tree) => {
              tree[fresh] = tree[name];
              Reflect.deleteProperty(tree, name);
            });
          else agent.edit(name, ...edit(agent.tree[name], one));
        }
        trees.push({ ...agent.tree });
      }
      checked += await check(agent.log.reply('Done.'), trees, !hasOriginals);
    });
    await fc.assert(property, { seed: 14, numRuns, endOnFailure: true });
    expect(checked).toBeGreaterThan(numRuns * 2);
  },
  200_000,
);

it('patches Codex’s trees, of which only hunks are known, moves included', async () => {
  const property = fc.asyncProperty(script, async ({ start, turns }) => {
    const { text, edit } = writer();
    const tree: Tree = Object.fromEntries(start.map((one, at) => [NAMES[at], text(one)]));
    const trees = [{ ...tree }];
    const records: [string, object][] = [
      ['session_meta', { id: 'thread-1', cwd: '/home/dev/shop', cli_version: '0.130.0' }],
    ];
    let calls = 0;
    for (const actions of turns) {
      records.push(['event_msg', { type: 'user_message', message: 'Go on' }]);
      for (const one of actions) {
        const names = Object.keys(tree);
        const call_id = `call-${++calls}`;
        const fresh = `${NAMES[one.file % NAMES.length]}${calls}`;
        const name = one.kind ? (names[one.file % names.length] ?? fresh) : fresh;
        const old = tree[name];
        let change: object;
        if (old === undefined) change = { type: 'add', content: (tree[name] = text(one.style)) };
        else {
          Reflect.deleteProperty(tree, name);
          const [before, after] = edit(old, one);
          const now = old.replace(before, after);
          const unified_diff = createPatch('', old, now, '', '', { context: 1 });
          if (one.kind === 1) change = { type: 'delete', content: old };
          else {
            tree[one.kind === 2 ? fresh : name] = now;
            change = {
              type: 'update',
              unified_diff,
              move_path: one.kind === 2 ? `/home/dev/shop/${fresh}` : null,
            };
          }
        }
        records.push(
          ['response_item', { type: 'custom_tool_call', name: 'apply_patch', call_id, input: '' }],
          [
            'event_msg',
            {
              type: 'patch_apply_end',
              call_id,
              success: true,
              changes: { [`/home/dev/shop/${name}`]: change },
            },
          ],
          ['response_item', { type: 'custom_tool_call_output', call_id, output: 'Success.' }],
        );
      }
      trees.push({ ...tree });
    }
    const log = jsonl(
      records.map(([type, payload], at) => ({
        timestamp: new Date(1e12 + at * 1000).toJSON(),
        type,
        payload,
      })),
    );
    const files = await opened(log);
    for (let turn = 1; turn < trees.length; turn++) {
      expect(gitApplied(trees[0], (await files.patch('redo', `${turn}`)).content)).toEqual(
        trees[turn],
      );
      expect(gitApplied(trees.at(-1)!, (await files.patch('undo', `${turn}`)).content)).toEqual(
        trees[turn],
      );
    }
  });
  await fc.assert(property, { seed: 14, numRuns, endOnFailure: true });
}, 200_000);
