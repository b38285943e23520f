import { describe, expect, it } from 'vitest';
import { isAssent } from '$lib/core/facts/decisions/taken';
import { isRule } from '$lib/core/resume/cues';
import { ClaudeLog } from '../../support/claude-log';
import { askStore, at, open, section, STORES } from './support';

const start = () => new ClaudeLog().prompt('Make the cart tests pass');
const briefOf = async (log: ClaudeLog, request = {}) => (await open(log)).brief('session', request);
const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n + 1)).join('\n');

describe('a summary', () => {
  const SUMMARY =
    '## Current work\n- Added request logging to the cart test.\n- The server runs on port 4000.';
  const announced = () => start().say('Let me add request logging to the cart test:');

  it('loses its claim of an edit that was only announced', async () => {
    const log = announced()
      .call('Read', { file_path: at('cart.ts') })
      .result('code');
    const told = section(await briefOf(log.compact(SUMMARY)), 'Summary');
    expect(told).toContain('unchecked');
    expect(told).toContain('No edit came between');
    expect(told).toContain('port 4000');
    expect(told).not.toContain('Added request logging');
  });

  it('loses its pending work once the agent has edited and reported', async () => {
    const log = start().compact('## Goal\n- A fast cart.\n## Pending tasks\n- Fix the totals.');
    expect(await briefOf(log.edit(at('cart.ts')))).toContain('Fix the totals');
    expect(await briefOf(log.reply('All is in.'))).not.toContain('Fix the totals');
  });

  it('keeps that claim when the edit followed', async () => {
    const told = await briefOf(announced().edit(at('cart.ts')).compact(SUMMARY));
    expect(told).toContain('Added request logging');
    expect(told).not.toContain('No edit came between');
  });
});

describe('failures', () => {
  it('are not listed once a part of the compound command has been redone', async () => {
    const log = start().run(
      'rm a.lock && git checkout main',
      'Exit code 1\nrm: a.lock: busy',
      true,
    );
    expect(await briefOf(log)).toContain('Recent failed calls');
    log.run('git checkout main', "Switched to branch 'main'");
    expect(await briefOf(log)).not.toContain('Recent failed calls');
  });

  it('leave out calls that were called off', async () => {
    const calledOff = '<tool_use_error>Sibling tool call errored</tool_use_error>';
    const log = start().call('WebFetch', { url: 'https://example.com/a' });
    log.result(calledOff, { error: true }).run('npm test', calledOff, true);
    expect(await briefOf(log)).not.toMatch(/Recent failed calls|npm test/);
  });
});

it('counts the checks of a commit hook', async () => {
  const log = (output: string) =>
    start()
      .run('bun test', ' 8 pass\n 0 fail')
      .edit(at('cart.ts'))
      .run('git commit -am "Fix cart"', `${output}[main abc1234] Fix cart`);
  const told = section(await briefOf(log(' 9 pass\n 0 fail\n')), 'Last test');
  expect(told).toContain('hooks: 9 passed');
  expect(told).not.toContain('Changed since');
  expect(await briefOf(log(''))).toContain('Changed since');
});

it('carries the steps of a slash command that is under way', async () => {
  const steps = lines(
    9,
    (n) => `## ${n}. Stage ${n}\n${'Read the notes of this stage. '.repeat(60)}`,
  );
  const log = new ClaudeLog()
    .prompt('<command-message>ship</command-message>\n<command-name>/ship</command-name>')
    .prompt(`${steps}\n## 10. Ask the checker\nNever skip the checker.`, { isMeta: true })
    .run('ls', 'a');
  const told = section(await briefOf(log), 'Instructions of `/ship`');
  expect(told).toContain('10. Ask the checker');
  expect(told).toContain('Never skip the checker.');
});

it('keeps what an earlier command forbids, without its steps', async () => {
  const log = new ClaudeLog()
    .prompt('<command-message>ship</command-message>\n<command-name>/ship</command-name>')
    .prompt('1. Stage the files.\n2. Write a message.\n3. Do not push.', { isMeta: true })
    .reply('Committed.')
    .turn('Now add a page for old orders');
  const told = section(await briefOf(log), 'Instructions of `/ship`');
  expect(told).toContain('3. Do not push.');
  expect(told).not.toContain('Stage');
});

it('says that plan mode is on until a plan is approved', async () => {
  const log = new ClaudeLog().prompt('Rework the cart', { permissionMode: 'plan' }).run('ls', 'a');
  expect(await briefOf(log)).toContain('plan mode');
  log.call('ExitPlanMode', { plan: '# Cart\nRework it.' }).result('User has approved your plan.');
  expect(await briefOf(log)).not.toContain('plan mode');
});

it('shortens a plan by its finished steps', async () => {
  const step = (n: number) =>
    `## Step ${n}: \`part${n}.ts\`\n${lines(25, (k) => `- Move helper ${k} of part ${n} into its own function`)}`;
  const plan = `Implement the following plan:\n\n# Cart\n\n${lines(8, step)}\n\n## Design decisions\n- Prices are whole cents.\n\n## Verification\nOpen the cart at 390 px.`;
  const log = new ClaudeLog().prompt(plan);
  for (let n = 1; n < 8; n++) log.edit(at(`part${n}.ts`));
  log.edit(at('part8.ts'));
  const told = await briefOf(log);
  expect(told).toContain('Open the cart at 390 px.');
  expect(told).toContain('Prices are whole cents.');
  expect(told).toContain('helper 25 of part 8');
  expect(told).not.toContain('helper 25 of part 7');
});

it('keeps a subagent’s report until the agent has used it', async () => {
  const log = start().call('Task', { description: 'Survey', prompt: 'Look' });
  log.result('Totals are rounded in price.ts.');
  for (let n = 0; n < 5; n++) log.run(`ls ${n}`, 'a');
  expect(await briefOf(log)).toContain('rounded in price.ts');
});

it('tells the packages that were added or removed', async () => {
  const log = start()
    .run('npm install', 'ok')
    .run('bun add zod', 'installed zod')
    .run('npm uninstall left-pad', 'removed 1 package')
    .run('bun add nope', 'Exit code 1\nerror: not found', true);
  expect(section(await briefOf(log), 'Done').match(/`.+`/g)).toEqual([
    '`bun add zod`',
    '`npm uninstall left-pad`',
  ]);
});

it('leaves out guesses and progress lines that say nothing alone', async () => {
  const log = start();
  for (const line of [
    'The bug is clear.',
    'The problem is probably that the cache of the cart keeps old totals.',
    'The root cause was a stale server process that lacked the CART_URL setting.',
    'Next file:',
  ])
    log.say(line).run('ls', 'a');
  const told = await briefOf(log);
  expect(told).toContain('stale server process');
  expect(told).not.toMatch(/bug is clear|probably/);
});

it('shortens a review to its bugs before its non-issues', async () => {
  const fine = lines(
    40,
    (n) => `${n}. Helper ${n} is unchanged and still works as it was designed to.`,
  );
  const review = `I read the diff. Here is the review.\n\n### Bug fixed: totals\nTax was added twice.\n\n### Non-issues\n${fine}`;
  const told = await briefOf(start().reply(review), { size: 'short' });
  expect(told).toContain('Tax was added twice.');
});

it.each([
  ['plan', true],
  ['default', false],
])('reads Codex’s %s mode', async (mode, isOn) => {
  const content = [{ type: 'input_text', text: 'Rework the cart' }];
  const records = [
    { type: 'session_meta', payload: { id: 'one', cwd: '/srv/shop' } },
    { type: 'turn_context', payload: { turn_id: 'a', collaboration_mode: { mode } } },
    { type: 'response_item', payload: { type: 'message', role: 'user', content } },
  ];
  const log = records.map((one) => JSON.stringify({ timestamp: '2026-01-01T10:00:00Z', ...one }));
  expect((await (await open(log.join('\n'))).brief()).includes('plan mode')).toBe(isOn);
});

describe('what a brief says of edits and checks', () => {
  const begun = () => new ClaudeLog().prompt('Speed up the cart');
  const told = async (log: ClaudeLog) => (await open(log.reply('Done.'))).brief();

  it('does not call edits uncommitted that a commit in another repository followed', async () => {
    const log = begun()
      .edit('/home/dev/site/docs.ts')
      .edit(at('cart.ts'))
      .run('cd /home/dev/site && git commit -am Docs', '[main 1a2b3c4] Docs');
    expect(section(await told(log), 'Files edited last').match(/\w+\.ts/g)).toEqual(['cart.ts']);
  });

  it.each(['./scripts/ship', 'jj describe -m Cart'])(
    'does not rule out a commit that %s may have made',
    async (command) =>
      expect(await told(begun().edit(at('cart.ts')).run(command))).toContain('may be uncommitted'),
  );

  it('does not tell a branch as made without its removal', async () => {
    const log = begun().run('git checkout -b spike').run('git branch').run('git branch -D spike');
    expect(section(await told(log), 'Done').match(/`.+`/g)).toEqual([
      '`git checkout -b spike`',
      '`git branch -D spike`',
    ]);
  });

  it('marks each commit that no push followed, unless the user pushed', async () => {
    const log = begun()
      .run('git commit -am Cart', '[main 1a2b3c4] Cart')
      .run('git commit -am Tax', '[main 2b3c4d5] Tax');
    expect((await told(log)).match(/no push seen/g)).toHaveLength(2);
    expect(await told(log.prompt('<bash-input>git push</bash-input>'))).not.toContain('no push');
  });

  it('sets the programs that worked long ago against a claim that it has no access', async () => {
    const log = begun();
    for (const page of ['a', 'b', 'c']) log.run(`flyctl cache purge /${page}`, 'Purged');
    for (let n = 0; n < 6; n++) log.reply('Done.').prompt(`Now restyle page ${n} of the shop`);
    const brief = await briefOf(log.reply('I don’t have access to the cache. Can you purge it?'));
    expect(section(brief, 'Last reply')).toContain('is its own claim');
    expect(section(brief, 'Commands')).toContain('`flyctl cache purge /c`');
  });

  it('does not offer the command of a test that is gone', async () => {
    const log = begun().run('bun test src/a.test.ts', '1 pass');
    log.edit(at('cart.ts')).run('rm src/a.test.ts').run('npm test', '2 passed');
    expect(await told(log)).not.toContain('bun test');
  });

  it('shows the failed test that led to the last edit, although a later run passed', async () => {
    const log = begun().say('All is well. The whole suite comes next.');
    log.run('npm test', 'Exit code 1\nFAIL cart\n3 passed, 1 failed', true).edit(at('cart.ts'));
    expect(section(await briefOf(log.run('npm test', '4 passed')), 'Its last calls')).toMatch(
      /`npm test` \(FAILED\).*\n.*cart\.ts.*\n- `npm test` \(passed\)/,
    );
  });

  it.each([
    ['/private/tmp/scratch/out.json', false],
    ['/home/dev/.claude/settings.json', false],
    ['/home/dev/site/docs.ts', true],
    [at('.github/ci.yml'), true],
  ])('takes an edit of %s to outdate a check: %s', async (path, isStale) => {
    const brief = await told(begun().run('npm test', '2 passed').edit(path));
    expect(brief.includes('Changed since')).toBe(isStale);
  });

  it('says which other suites passed on the code as it stands', async () => {
    const log = begun().run('npm run test:e2e', '1 passed').edit(at('cart.ts'));
    log.run('npm run test:api', '4 passed').run('npm test', '2 passed');
    const commands = section(await told(log), 'Commands');
    expect(commands).toContain('`npm run test:api`: passed\n');
    expect(commands).toContain('`npm run test:e2e`: passed earlier');
  });

  it('does not pass a linter on the strength of the tests beside it', async () => {
    const both = 'ruff check . 2>&1 | grep -c E5; pytest | tail -1';
    const log = begun().run(both, '/bin/ruff: No such file or directory\n12 passed in 3.1s');
    expect(await told(log)).not.toMatch(/ruff[^\n]*: passed/);
    const later = await told(log.edit(at('cart.py')).run('npm test', '2 passed'));
    expect(later).not.toContain('ruff');
  });

  it('does not blame both of two checks for a failure', async () => {
    const log = begun().run('npx tsc && npx eslint .', 'Exit code 1\ncart.ts: error', true);
    expect(await told(log)).toContain('`npx tsc`, `npx eslint .`: at least one FAILED');
  });

  it('names the tests of a long chain, and gives their count to no linter', async () => {
    const chain = 'black --check . && isort --check . && flake8 && mypy . && ruff check && pytest';
    expect(await told(begun().run(chain, '12 passed in 3.1s'))).toMatch(
      /`pytest`, and 2 more: passed \(the output counts 12 passed, 0 failed\)/,
    );
  });

  it('quotes the error of a command that printed results before it failed', async () => {
    const output = 'Exit code 5\njq: error: cannot add\ntitle=Cart\nstate=open\nlabels=\nsize=3';
    expect(await briefOf(begun().run('./issue 7 | jq .', output, true))).toContain('cannot add');
  });

  it('says on which call a turn ended, where the user spoke next', async () => {
    const log = begun().call('spawn_workers', { count: 8 }).result('0 of 8 complete');
    expect(await told(log.prompt('[Request interrupted by user]').prompt('try again'))).toMatch(
      /Its last call: `spawn_workers`.*`0 of 8 complete`[^]*try again/,
    );
  });

  it('tells the worktree and the branch that the work moved to', async () => {
    const log = begun().run('git worktree add ../cart -b fix/cart', 'Preparing worktree');
    const done = section(await told(log.run('git checkout -b no', 'Exit code 128', true)), 'Done');
    expect(done.match(/`.+`/g)).toEqual(['`git worktree add ../cart -b fix/cart`']);
  });

  it('doubts a commit’s hash after a rebase, but not after a merge', async () => {
    const log = () => begun().run('git commit -am Cart', '[main 1a2b3c4] Cart');
    const merged = log().run('git merge side', 'Updating 1a2b3c4..9f8e7d6\nFast-forward');
    const rebased = log().run(
      'git rebase side',
      'Successfully rebased and updated refs/heads/main.',
    );
    expect(section(await told(merged), 'Done')).toMatch(
      /^Done already\n- Commit `1a2b3c4`.*\n- Ran /,
    );
    expect(section(await told(rebased), 'Done')).toMatch(
      /rebase or pull.*\n- Commit “Cart”.*\n- Ran /,
    );
  });

  it('takes edits in a scratch folder to outdate a check that ran there', async () => {
    const log = begun().run('cd /tmp/spike && npm test', '2 passed').edit('/tmp/spike/a.ts');
    expect(await told(log)).toContain('Changed since: `a.ts`');
  });

  it('names what was set up for a check', async () => {
    const log = begun().run('export TZ=UTC && npm test', '2 passed');
    expect(await told(log)).toContain('`npm test` (after `export TZ=UTC`): 2 passed');
  });
});

it('gives a fork the body of the command that is still open, and nothing after it', async () => {
  const log = new ClaudeLog()
    .turn('Add a cart')
    .prompt('<command-message>ship</command-message><command-name>/ship</command-name>')
    .prompt([{ type: 'text', text: 'Commit, but never push.' }], { isMeta: true })
    .reply('Shipped.');
  const brief = await (await open(log)).brief('2', { mode: 'fork' });
  expect(section(brief, 'Instructions')).toContain('never push');
  expect(brief).not.toContain('Shipped');
});

it('takes a new question after an offer as the whole task', async () => {
  const offered = () =>
    new ClaudeLog().turn('Review the sync code', 'It looks sound. Want me to add a retry?');
  const task = async (message: string) =>
    section(await (await open(offered().turn(message, 'Done.'))).brief(), 'Your task');
  expect(await task('what test coverage do we have now for replicate?')).not.toContain(
    'Review the',
  );
  expect(await task('yes, with three tries')).toContain('Review the');
});

it('does not take a refusal with a reason for a stop', async () => {
  const log = new ClaudeLog()
    .prompt('Log the retries')
    .call('Edit', { file_path: at('sync.ts') })
    .deny('use our logger');
  const task = section(await (await open(log)).brief(), 'Your task');
  expect(task).toMatch(/was refused\. Follow the reason[^]*use our logger/);
  expect(task).not.toContain('stopped');
});

it('counts the edits before a message typed meanwhile as changes of the stopped turn', async () => {
  const log = start().edit(at('cart.ts'));
  log.record({
    type: 'attachment',
    attachment: { type: 'queued_command', prompt: 'rename it too' },
  });
  const brief = await briefOf(log.prompt('[Request interrupted by user]').prompt('no, undo that'));
  expect(brief).toContain('User, after an interruption:');
});

it('does not take the client’s recap for what set the agent going', async () => {
  const log = start().reply('The run has begun, and I will report when it ends.');
  log.record({ type: 'system', subtype: 'away_summary', content: 'Fixing the cart tests.' });
  log
    .prompt('<task-notification><summary>Run ended</summary></task-notification>')
    .reply('It ended.');
  expect(await briefOf(log)).not.toContain('then sent');
});

it('keeps the points at which a shortened procedure waits for the user', async () => {
  const part = (title: string) => `## ${title}\n${'Read the notes of this stage. '.repeat(200)}`;
  const log = new ClaudeLog()
    .prompt('<command-message>ship</command-message>\n<command-name>/ship</command-name>')
    .prompt(['Step 1', 'Step 2', 'GATE 1', 'Step 3'].map(part).join('\n'), { isMeta: true })
    .run('ls', 'a');
  expect(section(await briefOf(log), 'Instructions')).toMatch(/Step 2[^]*GATE 1[^]*Step 3/);
});

it('shows a question that got no answer', async () => {
  const log = start().call('AskUserQuestion', STORES).result('No response after 300s');
  expect(section(await briefOf(log), 'Your task')).toMatch(/“Which store\?”.* No answer was found/);
});

it('does not call a todo open or in progress after the agent has worked on and replied', async () => {
  const todos = [{ content: 'Cache the totals', status: 'in_progress' }];
  const log = start().call('TodoWrite', { todos }).result('ok').edit(at('cart.ts'));
  expect(section(await briefOf(log), 'Open todos')).toContain('in progress');
  expect(section(await briefOf(log.reply('Cached.')), 'Todos that were open')).toMatch(/totals”\n/);
});

describe('where the work stands', () => {
  it('names the last folder beside the one from which paths start', async () => {
    const log = start()
      .run('cd web')
      .reply('Done.', { cwd: at('web') });
    log.prompt('Go on', { cwd: at('web') }).reply('Done.', { cwd: at('web') });
    expect(await briefOf(log)).toContain(
      'Paths start at `/home/dev/shop`. At the log’s start: branch `main`. Last logged: folder `web`',
    );
  });

  it('names a commit in another repository with its folder', async () => {
    const log = start().run('cd ../docs && git commit -m Guide', '[main a41f0c2] Guide');
    expect(section(await briefOf(log.reply('Done.')), 'Done already')).toMatch(/Guide.*docs/);
  });

  it('gives the end of a long output that the agent has not told yet', async () => {
    const log = start().run('./migrate', `${lines(200, (n) => `row ${n} moved`)}\n3 rows left`);
    expect(section(await briefOf(log), 'Its last calls')).toContain('3 rows left');
  });

  it('drops a failed check that ran again without a known outcome', async () => {
    const log = start().run('npm test', 'Exit code 1\nFAIL cart.test.ts', true);
    expect(await briefOf(log.run('npm test | grep -c cart', '2'))).not.toContain('Recent failed');
  });

  it('does not offer a check whose folder was deleted', async () => {
    const log = start().edit(at('spike/a.ts')).run('cd spike && npm test', 'Tests  3 passed (3)');
    expect(await briefOf(log)).toContain('npm test');
    expect(await briefOf(log.run(`rm -r ${at('spike')}`).reply('Gone.'))).not.toContain('npm test');
  });
});

it('lists a failed edit that the agent took for made', async () => {
  const log = start()
    .call('Write', { file_path: at('tax.ts'), content: 'export {};' })
    .result('PreToolUse:Write hook error: unsafe call', { error: true })
    .edit(at('cart.ts'));
  expect(section(await briefOf(log.reply('Both are written.')), 'Recent failed')).toContain(
    'tax.ts',
  );
  expect(await briefOf(log.edit(at('tax.ts')).reply('Now it is.'))).not.toContain('Recent failed');
});

it('names no folder that the shell computed', async () => {
  const log = start().run('cd "$(mktemp -d)" && npm test', 'Tests  3 passed (3)');
  expect(section(await briefOf(log), 'Last test')).toContain('(in another folder)');
});

it('keeps the lines of a list that has no marks', async () => {
  const list = [
    'selecting a method should work with up and down like the other steps',
    'the token should be shown in the terminal output so that it can be copied and then confirmed by the user',
    'skipping should move on to the next step!',
  ];
  const brief = await briefOf(new ClaudeLog().turn(list.join('\n')));
  expect(brief).toContain(list.map((line) => `> ${line}`).join('\n'));
});

it('quotes an offer without a question mark above the yes that takes it', async () => {
  const report = lines(
    60,
    (n) => `Part ${n} of the cart now rounds its own totals to whole cents.`,
  );
  const log = start().reply(`${report}\n\nIf you want, I can drop the old table too.`);
  log.turn('yes do that').turn('Now rename the module, and update every import of it');
  expect(await briefOf(log, { size: 'short' })).toMatch(/drop the old table too\.\s+User:\s+> yes/);
});

it.each([
  ['pnpm -C web test', '`pnpm -C web test`: '],
  ['cd app && pnpm -C web test', '`pnpm -C web test` (in `app`): '],
])('says where to type %s', async (command, told) => {
  expect(await briefOf(start().run(command, 'Tests  3 passed (3)'))).toContain(told);
});

it('offers no command that publishes', async () => {
  const thrice = (command: string) =>
    briefOf(start().run(command).run(command).run(command).reply('Done.'));
  expect(await thrice('twine check dist')).toContain('Commands that');
  expect(await thrice('twine upload dist')).not.toContain('Commands that');
});

it('gives no hash from before the history was filtered', async () => {
  const log = start().run('git commit -m Tax', '[main a41f0c2] Tax');
  const done = section(await briefOf(log.run('git filter-repo --force').reply('Done.')), 'Done');
  expect(done).toContain('Commit “Tax”');
});

it('keeps the verification of a committed plan, and not the titles of its finished steps', async () => {
  const steps = lines(
    30,
    (n) => `### Step ${n}: rewrite \`part${n}.ts\` for the new totals\nRound each line.\n`,
  );
  const plan = `# Totals\nRound once.\n\n${steps}\n## Verification\n1. The linter has no warnings`;
  const log = start().call('ExitPlanMode', { plan }).result('Approved');
  for (let n = 1; n <= 30; n++) log.edit(at(`part${n}.ts`));
  log.run('git commit -am Totals', '[main a41f0c2] Totals').reply('Done.');
  for (let n = 1; n <= 13; n++)
    log.turn(
      `Explain part ${n} of it`,
      lines(12, (k) => `Part ${n} rounds figure ${k} of the cart before tax.`),
    );
  const told = section(await briefOf(log), 'Approved plan');
  expect(told).toContain('The linter has no warnings');
  expect(told).not.toContain('Step 29');
});

it('names the worktree that the edits went to, where the log keeps the first folder', async () => {
  const log = start().run('git worktree add ../tax -b tax').edit('/home/dev/tax/cart.ts');
  expect(await briefOf(log)).toContain('in another checkout: `/home/dev/tax`');
  expect(await briefOf(log.edit(at('cart.ts')))).not.toContain('another checkout');
});

describe('a command’s body', () => {
  const ship = (log: ClaudeLog, body: string) =>
    log
      .prompt('<command-message>ship</command-message>\n<command-name>/ship</command-name>')
      .prompt(body, { isMeta: true })
      .reply('Here is the changelog.');

  it('still binds after a reply, if it stops for approval', async () => {
    const told = async (body: string) =>
      section(await briefOf(ship(new ClaudeLog(), body), { size: 'short' }), 'Instructions');
    expect(await told('1. Draft it.\n2. Wait for approval.\n3. Publish.')).toContain('Publish.');
  });

  it('counts where the agent ran the command for the user', async () => {
    const told = async (skill: string) => {
      const log = new ClaudeLog()
        .prompt('/deliver the cart')
        .call('Skill', { skill })
        .result('Launching');
      log
        .prompt('NEVER write the code yourself.', { isMeta: true, sourceToolUseID: log.lastCall })
        .reply('Delegated.');
      return briefOf(log.turn('Now list what is left of the cart'));
    };
    expect(await told('deliver')).toContain('NEVER write the code');
    expect(await told('lint')).not.toContain('NEVER write the code');
  });

  it('keeps its limits for good, if the user ran it more than once', async () => {
    const log = ship(ship(new ClaudeLog(), 'Never push.'), 'Never push.');
    for (let n = 1; n <= 10; n++) log.turn(`Rename part ${n} of the cart`);
    expect(section(await briefOf(log), 'Instructions')).toContain('Never push.');
  });
});

it('keeps a last reply that ends in a colon', async () => {
  const log = start().say('Perfect! Let me update the diagram:').edit(at('diagram.md'));
  expect(section(await briefOf(log), 'Last reply')).toContain('update the diagram');
});

it('lists the files of a scratch clone that the work has moved to', async () => {
  const log = start().edit('/tmp/clone/cart.ts');
  expect(await briefOf(log.reply('Done.'))).not.toContain('cart.ts');
  expect(await briefOf(log.reply('Done.', { cwd: '/tmp/clone' }))).toContain(
    '`/tmp/clone/cart.ts`',
  );
});

const ran = (log: ClaudeLog, command: string, output: string) =>
  log.call('Bash', { command }).result(output);

it('tells of a test that was run by name, until more is edited', async () => {
  const log = start().edit(at('cart.go'));
  ran(log, 'go test -run TestCheckout ./e2e', 'ok  \tshop/e2e\t7.5s');
  ran(log, 'go test ./cart', 'ok  \tshop/cart\t0.1s');
  expect(await briefOf(log.reply('Done.'))).toContain('`go test -run TestCheckout ./e2e`: passed');
  expect(await briefOf(log.edit(at('tax.go')).reply('Done.'))).not.toContain('TestCheckout');
});

it.each([
  ["Merge made by the 'ort' strategy.\n a.ts | 1 +\n 1 file changed, 1 insertion(+)", true],
  [' create mode 100644 a.ts', true],
  ['Already up to date.', false],
  ['CONFLICT (content): Merge conflict in a.ts\nAutomatic merge failed; fix conflicts', false],
])('counts a merge as done only where git shows it: %s', async (output, isDone) => {
  const log = ran(start(), 'git merge origin/main 2>&1 | tail -15', output);
  expect((await briefOf(log.reply('Next.'))).includes('Ran `git merge origin/main`')).toBe(isDone);
});

it('takes no other command’s list of files for a merge’s', async () => {
  const log = ran(start(), 'git merge side | tail -1; git show --stat', ' 1 file changed');
  expect(await briefOf(log.reply('Next.'))).not.toContain('Ran `git merge');
});

it('lists what is done in the order in which it was done', async () => {
  const log = ran(start(), 'git commit -m "Add tax"', '[main 1a2b3c4] Add tax\n 1 file changed');
  ran(log, 'git checkout -b docs', "Switched to a new branch 'docs'");
  ran(log, 'git commit -m "Tell of tax"', '[docs 5d6e7f8] Tell of tax\n 1 file changed');
  ran(log, 'gh pr create --title "Tax"', 'https://github.com/dev/shop/pull/7');
  expect(section(await briefOf(log.reply('Done.')), 'Done already')).toMatch(
    /Add tax[^]*checkout -b docs[^]*Tell of tax[^]*#7/,
  );
});

it.each([
  ['implement plan', true],
  ['implement the plan in docs/other.md', false],
  ['Implement the other plan', false],
])('takes a plan that was sent back as approved after “%s”: %s', async (message, isApproved) => {
  const log = start()
    .call('ExitPlanMode', { plan: '# Tax\n\nRound each line.' })
    .deny()
    .prompt(message);
  const brief = await briefOf(log);
  expect(section(brief, 'Approved plan').includes('Round each line')).toBe(isApproved);
  expect(brief.includes('Plans sent back')).toBe(!isApproved);
});

it('names the options that an answer in the user’s own words leans on', async () => {
  const told = (answer: string) => briefOf(askStore(start(), answer).reply('Fine.'));
  expect(await told('probably 2, I would say?')).toContain('2. “SQLite”');
  expect(await told('Postgres')).not.toContain('SQLite');
});

it('says how old a list of todos is', async () => {
  const todos = [{ content: 'Round the tax', status: 'pending' }];
  const log = start().call('TodoWrite', { todos }).result('ok').edit(at('tax.ts')).reply('So far.');
  const brief = await briefOf(log.turn('Rename the cart').turn('Now rename the basket'));
  expect(brief).toMatch(/At least 2 messages came after it\.\n- “Round the tax”/);
});

describe('a branch that a script switched to', () => {
  const SWITCHED = "Switched to a new branch '001-cart'";

  it('is told as the script’s word, until git shows another', async () => {
    const log = ran(start(), './scripts/new-feature.sh cart', SWITCHED);
    expect(await briefOf(log)).toContain(
      'branch `main`. The last word on the branch is a script’s, which printed that git switched to `001-cart`.',
    );
    expect((await open(log)).session.summary.branch).toBeUndefined();
    ran(log, 'git checkout main', "Switched to branch 'main'");
    expect(await briefOf(log)).not.toContain('a script’s');
  });

  it.each(['cat notes.txt', 'npm test'])('is not taken from `%s`', async (command) => {
    expect(await briefOf(ran(start(), command, SWITCHED))).not.toContain('a script’s');
  });
});

it('gives a command that has worked with what was set up for it', async () => {
  const log = ran(start(), 'export TZ=UTC; npm run lint', 'No problems.');
  ran(log, 'nix-shell --run "pytest -q"', '3 passed in 0.1s');
  const brief = await briefOf(log.reply('Done.'));
  expect(brief).toContain('`npm run lint` (after `export TZ=UTC`)');
  expect(section(brief, 'Last test')).toContain('`pytest -q`: 3 passed');
});

it('marks the lines that it leaves out of an output', async () => {
  const log = ran(start(), 'git diff --name-only', [...'abcdefgh'].join('.ts\n'));
  expect(section(await briefOf(log), 'Its last calls')).toContain('`[…] c.ts');
});

it('names a file once, however its path was written', async () => {
  const log = ran(start().edit('cart.ts'), 'echo x >> cart.ts', '').reply('Done.');
  expect(section(await briefOf(log), 'Files edited last').match(/cart\.ts/g)).toHaveLength(1);
});

it('takes a task as done where a listing shows it so', async () => {
  const task = { id: '1', subject: 'Round the tax' };
  const log = start().call('TaskCreate', task).result('Created', { details: { task } });
  expect(section(await briefOf(log), 'Open todos')).toContain('Round the tax');
  log.call('TaskList', {}).result('#1', { details: { tasks: [{ ...task, status: 'completed' }] } });
  expect(section(await briefOf(log), 'Open todos')).toBe('');
  expect(section(await briefOf(log), 'Todos marked done')).toContain('Round the tax');
});

it('keeps a turn’s report when a short word follows it', async () => {
  const parts = Array.from({ length: 20 }, (_, n) => `Part ${n} of the cart took ${n} seconds.`);
  const log = new ClaudeLog();
  for (let n = 0; n < 12; n++)
    log.turn(`Never touch the folder number ${n} of the old shop, as others work there`);
  log
    .prompt('Time the cart')
    .reply(`The run cost 17 cents. ${parts.join(' ')}`)
    .reply('That notice was stale.');
  expect(await briefOf(log, { size: 'short' })).toContain('The run cost 17 cents.');
});

describe('an earlier message', () => {
  const told = (message: string) => {
    const log = new ClaudeLog().turn('Build the cart of the shop').turn(message);
    for (let n = 0; n < 4; n++) log.turn(`Rename part ${n} of the cart`);
    return briefOf(log, { size: 'short' });
  };

  it('keeps what was typed at the end of a pasted line', async () => {
    const line = 'INFO:     10.0.0.1:16663 - "GET /cart HTTP/1.1" 503 Service Unavailable';
    const typed =
      'and the client shows the whole trace, but errors should show only in the terminal of the server, all of them, and the client should get no more than one short line of text';
    expect(await told(`see this:\n${`${line}\n`.repeat(8)}${line} ${typed}`)).toContain(
      'only in the terminal',
    );
  });

  it.each([
    'No rompas el patrón del carrito.',
    'Il faut garder le panier.',
    'Никогда не меняй корзину.',
    'Wait for my review.',
  ])('keeps its rule “%s”', async (rule) => {
    const rest = Array.from({ length: 60 }, (_, n) => `Part ${n} shows a price.`).join(' ');
    expect(await told(`${rest} ${rule} ${rest.replaceAll('price', 'name')}`)).toContain(rule);
  });
});

it.each([
  [
    'Would you like me to:\n1. Add the icons\n2. Write the manual',
    'yes please',
    'Write the manual',
  ],
  ['Le panier est prêt. Si tu es d’accord, je lance les tests.', 'Oui', 'je lance les tests'],
  [
    'Which formats do you want, of JSON and YAML?',
    `That set is fine. ${'More can come later. '.repeat(9)}`,
    'JSON and YAML',
  ],
])('quotes what an answer to “%s” leans on', async (reply, answer, leanedOn) => {
  const log = new ClaudeLog()
    .turn('Build the cart', `${'The cart has a part. '.repeat(30)}\n\n${reply}`)
    .turn(answer);
  for (let n = 0; n < 2; n++) log.turn(`Rename part ${n} of the cart`);
  expect(await briefOf(log, { size: 'short' })).toContain(leanedOn);
});

it('offers no piece of a script as a command that has worked', async () => {
  const log = start();
  for (let n = 0; n < 3; n++) ran(log, 'for f in a b; do true; done; render $f', 'ok');
  expect(section(await briefOf(log.reply('Done.')), 'Commands that have')).toBe('');
});

it('quotes what was last read of a background command’s output', async () => {
  const log = start()
    .call('Bash', { command: 'git push', run_in_background: true })
    .result('Output is being written to: /tmp/tasks/b1.output', {
      details: { backgroundTaskId: 'b1' },
    });
  ran(log, 'cat /tmp/tasks/b1.output', '   1a2b3c4..5d6e7f8  main -> main');
  expect(section(await briefOf(log.reply('Pushed.')), 'Started')).toMatch(
    /`git push`.*main -> main/,
  );
});

it('does not call a folder deleted that the same call may have made again', async () => {
  const told = (command: string) =>
    briefOf(ran(start().edit(at('out/a.md')), command, '').reply('Done.'));
  expect(await told('rm out/a.md && npm run build')).toContain('`out/a.md` (deleted');
  expect(await told('rm -rf out')).toContain('`out` (deleted');
  expect(await told('rm -rf out && ./generate.sh')).not.toContain('`out` (deleted');
});

it('does not count a branch of a scratch repository as done', async () => {
  const log = ran(start(), 'cd "$(mktemp -d)" && git init -q && git branch trial', '');
  expect(section(await briefOf(log.reply('Tried.')), 'Done already')).toBe('');
});

it('takes a detached HEAD for no branch', async () => {
  const log = new ClaudeLog('detached', { gitBranch: 'HEAD' }).turn('Add a cart');
  const { session, brief } = await open(log);
  expect(session.summary.branch).toBeUndefined();
  expect(await brief()).not.toContain('HEAD');
});

it.each(['SIM card detection is broken', 'ja.json is missing keys', 'да нет, не надо'])(
  'takes “%s” for no yes',
  (text) => {
    expect(isAssent(text)).toBe(false);
  },
);

it.each(['não funciona', 'Ça ne marche pas', 'I added immer to the store'])(
  'takes “%s” for no rule',
  (text) => {
    expect(isRule(text)).toBe(false);
  },
);

it('tells of a process that was started with &, until one is ended', async () => {
  const log = ran(start(), 'nohup python train.py > train.log 2>&1 &\necho "PID: $!"', 'PID: 7');
  expect(section(await briefOf(log.reply('Training.')), 'Started')).toContain('python train.py');
  expect(section(await briefOf(ran(log, 'kill 7', '').reply('Ended.')), 'Started')).toBe('');
});

it('knows a Windows file again in Git Bash’s spelling', async () => {
  const log = new ClaudeLog('windows', { cwd: 'C:\\shop' })
    .prompt('Debug it')
    .edit('C:\\shop\\debug.js');
  ran(log, 'rm /c/shop/debug.js 2>/dev/null && echo gone', 'gone');
  expect(await briefOf(log.reply('Done.'))).toContain('`debug.js` (deleted');
});

it('counts the edits in a worktree under /tmp, and no other scratch file', async () => {
  const log = start()
    .call('Bash', { command: 'git worktree add -b tax /tmp/tax' })
    .result('Preparing worktree')
    .edit('/tmp/tax/cart.ts')
    .edit('/tmp/probe.ts');
  const files = section(await briefOf(log), 'Files edited last');
  expect(files).toContain('`/tmp/tax/cart.ts`');
  expect(files).not.toContain('probe');
});

it('keeps the words of a plan’s lettered step with its letter', async () => {
  const step = (n: number) =>
    `**a. Hash password ${n}** in the login\n${lines(12, (at) => `- Change detail ${at} of part ${n} of the form`)}`;
  const plan = `# Audit\n${lines(12, (n) => `## ${n}. Security\n${step(n)}`)}`;
  const log = start().call('ExitPlanMode', { plan }).result('User has approved your plan.');
  const told = section(await briefOf(log, { size: 'short' }), 'Approved plan');
  expect(told + (await briefOf(log))).not.toMatch(/a\. \[…\]/);
  expect(await briefOf(log)).toContain('a. Hash password 1 in the login');
});

it('lists a last call that ended with an error', async () => {
  const log = start()
    .say('Now the formatter:')
    .call('Bash', { command: 'command -v treefmt' })
    .result('Exit code 1', { error: true });
  expect(section(await briefOf(log), 'Its last calls')).toContain(
    '`command -v treefmt` (exit code 1)',
  );
});

it('calls no commit pushed whose copy alone went out on another branch', async () => {
  const run = (log: ClaudeLog, command: string, output = '') =>
    log.call('Bash', { command }).result(output);
  const log = start();
  run(log, 'git commit -m Tax', '[old 1111111] Tax');
  run(log, 'git checkout -b new origin/main', "Switched to a new branch 'new'");
  run(log, 'git cherry-pick 1111111', '[new 2222222] Tax');
  run(log, 'git commit -m Fee', '[new 3333333] Fee');
  run(log, 'git push -u origin new', ' * [new branch]      new -> new');
  run(log, 'gh pr create --title Taxes', 'https://github.com/shop/shop/pull/7');
  const done = section(await briefOf(log), 'Done already');
  expect(done).toContain('“Fee” (a push followed)');
  expect(done).toContain('“Tax” (branch `old`; no push seen)');
});

it.each([
  ['a merge into it', ['git checkout main', 'git merge tax', 'git push origin main'], true],
  ['a merge into another', ['git checkout main', 'git merge tax', 'git push origin docs'], false],
  ['its pull request', ['git checkout main', 'gh pr create --head tax'], true],
  ['another’s pull request', ['gh pr create --head docs'], false],
])('says whether a commit went out with %s', async (_, commands, isPushed) => {
  const log = start().run('git commit -m Tax', '[tax 1111111] Tax');
  for (const command of commands) log.run(command, '');
  expect((await briefOf(log)).includes('a push followed')).toBe(isPushed);
});

it('names every file that the calls after the last reply changed', async () => {
  const log = start().say('I will fix all six.');
  for (const name of 'abcdef') log.edit(at(`${name}.ts`)).run(`cat ${name}.ts`, 'text');
  expect(section(await briefOf(log), 'Its last calls')).toMatch(/changed `f.ts`, .*`a.ts`\n/);
});
