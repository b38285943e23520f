import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { isSafeName } from '$lib/core/files/names';
import { filesPatch } from '$lib/core/files/restore';
import { checkoutOf } from '$lib/core/session-files/site';
import { worktreeCommands } from '$lib/core/session-files/worktree';
import { cutAt } from '$lib/core/tree/cut';
import { ClaudeLog } from '../../support/claude-log';
import { outgoingOf } from '../../support/outgoing';
import { jsonl } from '../formats/support';
import { Agent, env, folderWith, gitApplied, opened, treeIn } from './support';

const TEXT = 'one\n\ttwo\n\tthree\nfour\nfive\nsix\nseven\neight\n';
const started = () => new Agent({ 'a.go': TEXT }).turn('Rename two').edit('a.go', 'two', 'TWO');
const EDITED = TEXT.replace('two', 'TWO');

function piLog(...steps: (string | [name: string, args: object, output?: string])[]) {
  const messages = steps.flatMap((step, at): object[] =>
    typeof step === 'string'
      ? [{ role: 'user', content: step }]
      : [
          {
            role: 'assistant',
            content: [{ type: 'toolCall', id: `c${at}`, name: step[0], arguments: step[1] }],
          },
          {
            role: 'toolResult',
            toolCallId: `c${at}`,
            content: [{ type: 'text', text: step[2] ?? 'ok' }],
          },
        ],
  );
  return jsonl([
    {
      type: 'session',
      version: 3,
      id: 's',
      timestamp: '2026-06-01T09:00:00Z',
      cwd: '/home/dev/shop',
    },
    ...messages.map((message, at) => ({
      type: 'message',
      id: `e${at}`,
      parentId: at ? `e${at - 1}` : null,
      message,
    })),
  ]);
}
const piEdit = (oldText: string, newText: string): [string, object] => [
  'edit',
  { path: 'a.go', oldText, newText },
];

describe('a change that the log does not spell out', () => {
  it.each([
    ['gofmt -w .', /formatter/],
    ['make fmt', /formatter/],
    ["sed -i 's/a/b/' a.go", /shell command/],
    ["grep -rl one . | xargs sed -i 's/one/1/'", /shell command/],
    ['rm *.go', /shell command/],
    ["python3 - <<EOF\nopen('a.go', 'w').write('x')\nEOF", /shell command/],
    ['git checkout -- a.go', /Git/],
    ['git checkout other', /Git/],
    ['git reset --hard', /Git/],
    ['git stash', /Git/],
  ])('makes the file unknown after %s', async (command, reason) => {
    const files = await opened(started().turn('Tidy').run(command).log);
    expect((await files.zip('1')).files).toEqual({ 'a.go': EDITED });
    expect(await files.zip('2')).toEqual({
      files: {},
      leftOut: { 'a.go': expect.stringMatching(reason) },
    });
    expect(await files.patch('undo', '1 fork')).toMatchObject({
      content: '',
      leftOut: [{ name: 'a.go' }],
    });
    expect(await files.changed('end')).toMatchObject([
      { certainty: 'unknown', diff: expect.stringContaining('+\tTWO') },
    ]);
  });

  it.each([
    ['go test ./...'],
    ['gofmt -l .'],
    ['npx prettier --write .'],
    ['gofmt -w other.go'],
    ['git checkout -b new'],
    ['git checkout -- other.go'],
    ['git add -A && git commit -m x && git push'],
    ['git stash', 'go test ./...', 'git stash pop'],
    ['git checkout other', 'git pull', 'git checkout main'],
  ])('is not suspected after %s', async (...commands) => {
    const agent = started();
    for (const command of commands) agent.run(command);
    expect((await (await opened(agent.log)).zip('end')).files).toEqual({ 'a.go': EDITED });
  });

  it('is suspected of a script that has shown that it runs a formatter', async () => {
    const agent = new Agent().turn('Go').write('a.ts', 'a\n');
    agent.run(
      'npm run check',
      undefined,
      '> biome check --write .\nChecked 2 files. No fixes applied.',
    );
    const files = await opened(agent.turn('Again').run('npm run check | grep error').log);
    expect((await files.zip('1')).files).toEqual({ 'a.ts': 'a\n' });
    expect((await files.zip('2')).leftOut['a.ts']).toMatch(/formatter.*npm run check/);
  });

  it('is suspected of a subagent without a log, if its report names the file', async () => {
    const after = async (subagent_type: string) => {
      const { log } = started();
      log.call('Task', { prompt: 'Fix it', subagent_type }).result('I updated a.go.');
      return (await (await opened(log)).zip('1')).leftOut;
    };
    expect(await after('general-purpose')).toEqual({ 'a.go': expect.stringMatching(/subagent/) });
    expect(await after('Explore')).toEqual({});
  });

  it('is suspected of a generator that lists the file', async () => {
    const agent = started().write('b.go', 'b\n');
    agent.run(
      'bin/rails generate model Cart',
      undefined,
      '       force  a.go\n      create  db.go',
    );
    agent.run('npx prisma generate && ls', undefined, 'a.go b.go');
    const { files, leftOut } = await (await opened(agent.log)).zip('end');
    expect([files, leftOut]).toEqual([
      { 'b.go': 'b\n' },
      { 'a.go': expect.stringMatching(/rails/) },
    ]);
  });

  it('is found by the client’s notice, from the prompt before that on', async () => {
    const agent = started().run('go test ./...').turn('I changed it. Commit');
    const attachment = {
      type: 'edited_text_file',
      filename: '/home/dev/shop/a.go',
      snippet: '1\tI',
    };
    agent.log.record({ type: 'attachment', attachment }).reply('I see.');
    const files = await opened(agent.log);
    expect((await files.zip('1')).files).toEqual({ 'a.go': EDITED });
    for (const where of ['2 fork', 'end'])
      expect((await files.zip(where)).leftOut).toEqual({
        'a.go': expect.stringMatching(/^You or/),
      });
  });

  it('is not filled in from the text of a branch that the user switched to', async () => {
    const agent = started().run('gofmt -w .').turn('Look');
    agent.log.reply('Done.').prompt('Go on', { gitBranch: 'other' });
    agent.tree['a.go'] = 'other\n';
    const files = await opened(agent.read('a.go').log);
    expect((await files.zip('1')).files).toEqual({});
  });

  it('is ruled out by a later text that agrees', async () => {
    const files = await opened(
      started().run('gofmt -w .').turn('More').edit('a.go', 'six', '6').log,
    );
    expect((await files.zip('1')).files).toEqual({ 'a.go': EDITED });
  });

  it('is found by a later text that differs, and leaves the time between unknown', async () => {
    const agent = started().turn('Think');
    agent.tree['a.go'] += 'mine\n';
    const files = await opened(agent.turn('More').edit('a.go', 'six', '6').log);
    expect((await files.zip('1')).files).toEqual({ 'a.go': EDITED });
    expect((await files.zip('2')).leftOut['a.go']).toMatch(/You or another program/);
    expect((await files.zip('3 fork')).files).toEqual({ 'a.go': `${EDITED}mine\n` });
    const { runs, authors } = (await files.whole('3', 'a.go'))!;
    expect(
      runs.map(({ from, author }) => [from + 1, authors[author].prompt ?? authors[author].kind]),
    ).toEqual([
      [1, 'earlier'],
      [2, 'Rename two'],
      [3, 'earlier'],
      [6, 'More'],
      [7, 'earlier'],
      [9, 'outside'],
    ]);
  });

  it('leaves the file exact at the step that showed it whole, even if no command follows', async () => {
    const agent = started();
    agent.log.reply('Thinking.').call('Grep', { pattern: 'six' }).result('a.go');
    agent.tree['a.go'] += 'mine\n';
    const files = await opened(agent.edit('a.go', 'six', '6').log);
    const [edit, search] = files.session.nodes.filter(({ number }) => number?.includes('.'));
    expect((await files.zip(edit.number!)).files).toEqual({ 'a.go': EDITED });
    expect(await files.changed(edit.number!)).toMatchObject([{ certainty: 'exact', added: 1 }]);
    expect((await files.zip(search.number!)).leftOut['a.go']).toMatch(/You or another program/);
  });

  it('may be the work of any command since the last whole text', async () => {
    const agent = started().run('go generate ./...');
    agent.tree['a.go'] += 'mine\n';
    const files = await opened(agent.turn('More').edit('a.go', 'six', '6').log);
    expect((await files.zip('1.1')).files).toEqual({ 'a.go': EDITED });
    expect((await files.zip('1')).leftOut['a.go']).toMatch(/You or another program/);
  });

  it('is found by an edit that does not fit', async () => {
    const files = await opened(
      piLog(
        'Go',
        ['read', { path: 'a.go' }, TEXT],
        piEdit('two', '2'),
        'On',
        piEdit('mine', 'yours'),
      ),
    );
    expect((await files.zip('1')).files).toEqual({ 'a.go': TEXT.replace('two', '2') });
    expect((await files.zip('2')).files).toEqual({});
  });
});

it('works backwards from a later read, and keeps CRLF through an edit in LF', async () => {
  const crlf = (text: string) => text.replaceAll('\n', '\r\n');
  const read = crlf(TEXT.replace('four', '4\n4b'));
  const files = await opened(
    piLog(
      'Go',
      piEdit('four', '4\n4b'),
      'On',
      ['read', { path: './a.go' }, read],
      piEdit('five\nsix', '5\n6'),
    ),
  );
  expect((await files.zip('1 fork')).files).toEqual({ 'a.go': crlf(TEXT) });
  expect((await files.zip('2')).files).toEqual({
    'a.go': read.replace('five', '5').replace('six', '6'),
  });
});

it('places an edit by a partial read, and leaves out one that nothing places', async () => {
  const part = `${TEXT.slice(4, -7)}\n\n[1 more lines in file. Use offset=8 to continue.]`;
  const placed = await opened(
    piLog('Go', ['read', { path: 'a.go', offset: 2, limit: 6 }, part], piEdit('our', 'ive!')),
  );
  expect(gitApplied({ 'a.go': TEXT }, (await placed.patch('redo', '1')).content)).toEqual({
    'a.go': TEXT.replace('four', 'five!'),
  });
  expect(await placed.changed('1')).toMatchObject([{ certainty: 'parts' }]);
  const bare = await opened(piLog('Go', piEdit('our', 'ive!')));
  expect(await bare.patch('redo', '1')).toMatchObject({ content: '', leftOut: [{ name: 'a.go' }] });
});

it('does not guess what events of format 1 leave open', async () => {
  const log = new ClaudeLog().prompt('Go');
  const edit = {
    file_path: '/home/dev/shop/a.go',
    old_string: 'a\nb\nc\nd\ne\n',
    new_string: 'a\nb\nC\nd\ne\n',
  };
  log.call('Edit', { ...edit, replace_all: true }).result('Updated.');
  const { library, id } = await opened(log);
  library.tamper('work', (json) => json.replace(',"replaceAll":true', ''));
  const [stored] = await library.sessions();
  expect(
    await filesPatch(stored, cutAt(stored.session, id('1'), 'continue'), 'redo'),
  ).toMatchObject({ content: '', leftOut: [{ reason: expect.stringMatching(/does not hold/) }] });
});

it('names a file known in parts whose old name was taken again', async () => {
  const agent = Object.assign(new Agent({ 'a.go': TEXT }), { hasOriginals: false }).turn('Go');
  agent.edit('a.go', '\ttwo', '\t2').run('mv a.go b.go', (tree) => delete tree['a.go']);
  const moved = await opened(agent.log);
  expect(gitApplied({ 'a.go': TEXT }, (await moved.patch('redo', '1')).content)).toEqual({
    'b.go': TEXT.replace('two', '2'),
  });
  const again = await opened(agent.write('a.go', 'new\n').log);
  expect((await again.patch('redo', '1')).leftOut).toMatchObject([
    { name: 'a.go' },
    { name: 'b.go' },
  ]);
});

it('leaves a moved folder out of a patch, so that git applies the rest', async () => {
  const start = { 'a.go': TEXT, 'tools/b.go': TEXT };
  const agent = new Agent({ ...start }).turn('Go').edit('a.go', '\ttwo', '\t2');
  const { content, leftOut } = await (
    await opened(agent.run('git mv tools kit').log)
  ).patch('redo', '1');
  expect(gitApplied(start, content)).toEqual({ ...start, 'a.go': TEXT.replace('two', '2') });
  expect(leftOut).toMatchObject([{ name: 'kit', reason: expect.stringMatching(/folder/) }]);
});

it('keeps branches apart, and patches from one to the other', async () => {
  const agent = new Agent({ 'a.go': TEXT }).turn('Start').write('b.txt', 'b\n');
  const [fork, kept] = [agent.log.reply('Done.').last, { ...agent.tree }];
  agent.turn('One way').edit('a.go', 'two', 'TWO').write('c.txt', 'c\n');
  const [tried, next] = [agent.tree, new Agent(kept, agent.log.reply('Done.').from(fork))];
  next.log.prompt('Another way');
  const files = await opened(
    next.edit('a.go', 'six', '6').edit('b.txt', 'b', 'B').log.reply('Done.'),
  );
  expect((await files.zip('1')).files).toEqual(kept);
  expect((await files.zip('2')).files).toEqual(tried);
  expect((await files.zip('3')).files).toEqual(next.tree);
  expect(gitApplied(next.tree, (await files.patch('undo', '2')).content)).toEqual(tried);
  expect((await files.changed('3', '2')).map(({ name, action }) => `${action} ${name}`)).toEqual([
    'update a.go',
    'update b.txt',
    'delete c.txt',
  ]);
});

it('counts a subagent’s edits in its turn, and none that failed', async () => {
  const main = started().turn('Delegate');
  const inner = new Agent(
    main.tree,
    new ClaudeLog('session-1', { isSidechain: true, agentId: 'x1' }).wait(1),
  );
  main.log
    .call('Task', { prompt: 'Fix six', description: 'Fix' })
    .wait(5)
    .result('Fixed.', { details: { agentId: 'x1' } });
  main.log
    .call('Edit', { file_path: '/home/dev/shop/b.ts', old_string: 'x', new_string: 'y' })
    .deny();
  const files = await opened(main.log, inner.turn('Fix six').edit('a.go', 'six', '6').log);
  expect((await files.zip('1')).files).toEqual({ 'a.go': EDITED });
  expect((await files.zip('2')).files).toEqual(inner.tree);
  expect(await files.changed('2')).toMatchObject([{ name: 'a.go', certainty: 'exact', added: 1 }]);
  expect((await files.whole('2', 'a.go'))!.authors.at(-1)).toMatchObject({
    turn: '2',
    prompt: 'Delegate',
  });
});

it('shows the net diff of many edits, with whole text or without', async () => {
  for (const hasOriginals of [true, false]) {
    const agent = Object.assign(new Agent({ 'a.go': TEXT.replace('five', 'v0;') }), {
      hasOriginals,
    }).turn('Count');
    for (let count = 0; count < 500; count++)
      agent.edit('a.go', `\tthree\nfour\nv${count};`, `\tthree\nfour\nv${count + 1};`);
    const [file] = await (await opened(agent.log)).changed('1');
    expect(file).toMatchObject({
      edits: 500,
      added: 1,
      removed: 1,
      diff: expect.stringContaining('-v0;\n+v500;'),
    });
  }
});

it('never writes a placeholder, but patches a file around one', async () => {
  const secret = `token = "ghp_${'Zq7Lm2Xv9Rb4Tn6Kc1Wd8Hs3Jf5Gy0Pa2Ue7'}"\n`;
  const start = { 'a.go': secret + TEXT };
  const agent = new Agent(start).turn('Go').edit('a.go', 'two', '2').write('.env', secret);
  const files = await opened(agent.log);
  expect(await files.zip('1')).toMatchObject({
    leftOut: {
      'a.go': expect.stringMatching(/removed value/),
      '.env': expect.stringMatching(/removed value/),
    },
  });
  const { content, leftOut } = await files.patch('redo', '1');
  expect(leftOut).toMatchObject([{ name: '.env' }]);
  expect(gitApplied(start, content)).toEqual({ 'a.go': agent.tree['a.go'] });
});

it('lets no path leave the project’s folder', async () => {
  const names = [
    '../up',
    'a/../../up2',
    '../shop-two/x',
    '.git/hooks/pre-commit',
    'a/.GIT./config',
    '..\\up',
    'C:/x',
    'a\nb',
  ];
  const agent = new Agent().turn('Go').write('ok', 'x\n');
  for (const name of names) agent.write(name, 'x\n');
  const files = await opened(agent.log);
  const zip = await files.zip('1');
  expect([Object.keys(zip.files), Object.keys(zip.leftOut).length]).toEqual([['ok'], names.length]);
  expect((await files.patch('redo', '1')).names).toEqual(['ok']);
  expect(['/a', 'a//b', 'git~1/x', '.g\u200Cit/x', '.. /x'].filter(isSafeName)).toEqual([]);
});

it('does not vouch for a file that a shell in an unrecorded folder may have changed', async () => {
  const log = new ClaudeLog().prompt('Go');
  log.call('Write', { file_path: '/home/dev/shop/src/a.ts', content: 'a\n' }).result('Created.');
  log.run('cd src && ls');
  expect((await (await opened(log)).zip('1')).files).toEqual({ 'src/a.ts': 'a\n' });
  log.run("sed -i 's/a/b/' a.ts");
  expect((await (await opened(log)).zip('1')).files).toEqual({});
});

it('names files from a Windows project, and from a worktree', async () => {
  const windows = new ClaudeLog('session-1', { cwd: 'C:\\work\\shop' }).prompt('Go');
  windows
    .call('Write', { file_path: 'c:\\work\\shop\\src\\a.ts', content: 'a\n' })
    .result('Created.');
  expect((await (await opened(windows)).zip('1')).files).toEqual({ 'src/a.ts': 'a\n' });
  windows.run("cd /c/work/shop/src && sed -i 's/a/b/' *.ts");
  expect((await (await opened(windows)).zip('1')).files).toEqual({});
  const agent = new Agent({}, undefined, '/home/dev/shop.worktrees/fix')
    .turn('Go')
    .write('src/a.ts', 'a\n');
  expect((await (await opened(agent.log)).zip('1')).files).toEqual({ 'src/a.ts': 'a\n' });
});

const SHELLS = [
  { shell: 'posix', program: 'sh', flags: ['-c'], launch: 'pwd' },
  { shell: 'powershell', program: 'pwsh', flags: ['-NoProfile', '-Command'], launch: '$PWD.Path' },
] as const;

it.for(SHELLS)(
  'gets the code as it was with $program, where the project is a subfolder',
  { timeout: 60_000 },
  async ({ shell, program, flags, launch }, { skip }) => {
    if (spawnSync(program, [...flags, 'exit'], { env }).error) skip();
    const start = {
      'a.go': TEXT,
      'big.go': TEXT,
      "it's $(old).txt": 'old\n',
      "it's gone; [a].txt": 'x\n',
    };
    const home = folderWith({});
    const project = folderWith(start, join(home, "my repo's", 'app'));
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
        cwd: join(project, '..'),
        env,
        encoding: 'utf8',
      });
    git('init', '-q');
    git('add', '-A');
    git('commit', '-m', 'Start');
    const agent = new Agent(start, new ClaudeLog('session-1', { cwd: project }), project).turn(
      'Go',
    );
    folderWith(agent.edit('a.go', 'two', '2').write('never added.txt', 'new\n').tree, project);
    agent.run('git commit -am Two', undefined, git('commit', '-am', 'Two'));
    agent
      .edit('a.go', 'six', '6')
      .run(`rm "it's gone; [a].txt"`, (tree) => delete tree["it's gone; [a].txt"]);
    agent.hasOriginals = false;
    const then = { ...agent.edit('big.go', '\tthree', '\t3').tree };
    folderWith(agent.turn('Later').edit('a.go', 'one', '1').tree, project);
    git('commit', '-am', 'Later');

    const files = await opened(agent.log);
    const work = await checkoutOf(await outgoingOf(files, 'agent'), {
      node: files.id('2'),
      mode: 'fork',
    });
    writeFileSync(join(home, 'work.zip'), work.content);
    const commands = worktreeCommands({ ...work, name: '2', zip: '~/work.zip', launch }, shell)!;
    const run = () =>
      spawnSync(program, [...flags, commands], { env: { ...env, HOME: home }, encoding: 'utf8' });
    const before = treeIn(project);
    expect(treeIn(run().stdout.trim().split('\n').at(-1)!)).toEqual(then);
    expect([
      treeIn(project),
      readdirSync(home)
        .filter((name) => !name.startsWith('.'))
        .sort(),
    ]).toEqual([before, ['app-fork-2', "my repo's", 'work.zip']]);
    expect(run()).toMatchObject({ stdout: '', stderr: expect.stringMatching(/already exists/) });
  },
);
