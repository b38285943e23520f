import { describe, expect, it } from 'vitest';
import { condenser } from '$lib/core/resume/condense';
import { conversationOf } from '$lib/core/resume/conversation';
import { excerptsOf } from '$lib/core/resume/excerpts';
import { repliesIn } from '$lib/core/resume/replies';
import { WORDING } from '$lib/core/resume/wording';
import { cutAt } from '$lib/core/tree/cut';
import { ClaudeLog } from '../../support/claude-log';
import { at, open, section } from './support';

const start = () => new ClaudeLog().prompt('Make the cart faster');
const briefOf = async (log: ClaudeLog) => (await open(log)).brief();
const filler = (count: number) => 'The totals are summed once for each row. '.repeat(count);
const NEW_TASK = `Add a page for old orders. ${'It lists each order with its date. '.repeat(12)}`;

describe('remarks between calls', () => {
  const HOOK = 'The commit hook is blocking every command that runs in the second worktree.';
  const BUSY = 'The load test is still running on all of the three staging servers.';
  const GUESS = 'The totals are probably summed twice for every row of a shared cart.';
  const worked = () =>
    start()
      .say(HOOK)
      .run('ls')
      .say(BUSY)
      .run('pwd')
      .say(GUESS)
      .edit(at('cart.ts'))
      .reply('Carts load in half the time.');

  it('keep an obstacle that the closing reply leaves out', async () => {
    expect(await briefOf(worked().turn(NEW_TASK))).toContain(`Agent, while working:\n> ${HOOK}`);
  });

  it('leave out progress and guesses once the turn is over', async () => {
    const brief = await briefOf(worked());
    expect(brief).not.toContain(BUSY);
    expect(brief).not.toContain(GUESS);
  });

  it('keep the latest guess of a turn that is not over', async () => {
    const log = start().say(GUESS).run('ls').say('Let me read the cart.').run('pwd');
    expect(await briefOf(log)).toContain(GUESS);
  });

  it('never stand without the closing reply of their turn', async () => {
    const log = worked();
    for (let n = 0; n < 14; n++) {
      const brief = await briefOf(log.turn(`${n}: ${NEW_TASK}`, `Page ${n}. ${filler(20)}`));
      if (brief.includes(HOOK)) expect(brief).toContain('Carts load in half the time.');
    }
  });

  it('take a small part of a brief, however many they are', async () => {
    const log = start();
    for (let n = 0; n < 90; n++)
      log.say(`Helper ${n} reads the rate from its own table.`).run('ls');
    expect((await briefOf(log.reply('Done.'))).match(/Helper \d+/g)?.length).toBeLessThan(55);
  });

  it('do not include a report that closed the turn for a while', async () => {
    const log = start().reply(`The review found two faults. ${filler(20)}`);
    for (let n = 0; n < 30; n++) log.run('ls').reply(`Helper ${n} has finished and is idle now.`);
    const brief = await briefOf(log.reply(`All is merged. ${'It sorts well. '.repeat(12)}`));
    expect(brief).toContain('Agent:\n> The review found two faults.');
  });

  it('leave out what the closing reply repeats', async () => {
    const brief = await briefOf(start().say(HOOK).run('ls').reply(`It is faster. ${HOOK}`));
    expect(brief.split(HOOK)).toHaveLength(2);
  });
});

describe('the last reply', () => {
  const asked = () => start().reply('Totals are summed twice. Shall I cache the `totals` list?');

  it('stands between the messages of the task, and its question is quoted once', async () => {
    const brief = await briefOf(asked().prompt('yes'));
    expect(section(brief, 'Your task')).toMatch(/cart faster[^]*summed twice[^]*> yes/);
    expect(brief.split('Shall I cache')).toHaveLength(2);
    expect(brief).not.toContain('## Last reply');
  });

  it('is pointed to from its place, where it came before the task', async () => {
    const brief = await briefOf(asked().prompt(NEW_TASK));
    expect(section(brief, 'Last reply')).toContain('summed twice');
    expect(brief).toContain('faster\n\nAgent: see “Last reply”.');
  });
});

describe('a shortened reply', () => {
  const shortest = (middle: string) =>
    excerptsOf(
      `The cart now loads its rows in one query, which takes half of the old time.\n\n${filler(6)}\n\n${middle}\n\n${filler(6)}`,
    ).within(45);

  it.each([
    'I was wrong about the index.',
    'That line was already updated.',
    '**Gotcha:** the proxy starts by itself.',
  ])('keeps %j, and runs on across the gap', (sentence) => {
    expect(shortest(sentence)).toContain(`. […] ${sentence.replaceAll('**', '')}`);
  });

  it('cuts a list only at its end, and a paragraph too', () => {
    const reply = `It is faster now.\n\n1. Cache it.\n2. Shard it by region. That is deferred.\n3. Index it. ${filler(3)}It is not tested yet.`;
    for (let tokens = 10; tokens < 90; tokens += 5) {
      const kept = excerptsOf(reply).within(tokens);
      if (kept.includes('deferred')) expect(kept).toContain('1. Cache it.\n2. Shard it by region.');
      if (kept.includes('not tested')) expect(kept).toContain(`3. Index it. ${filler(3)}`);
    }
  });

  it('keeps rows of a table under its header', () => {
    const rows = Array.from({ length: 30 }, (_, n) => `| Suite ${n} | passed on the second try |`);
    const kept = excerptsOf(`| Suite | Result |\n|---|---|\n${rows.join('\n')}`).within(60);
    expect(kept).toMatch(/^\| Suite \| Result \|\n\|-\|-\|\n.*\| Suite \d+/s);
    expect(kept).toContain('[… +26]');
  });

  it('keeps what the agent set between drawn lines', () =>
    expect(
      excerptsOf(
        `\`★ Insight ${'─'.repeat(30)}\`\nTax is rounded last.\n\`${'─'.repeat(40)}\``,
      ).within(90),
    ).toBe('Tax is rounded last.'));

  it('keeps what "do that" stands for', async () => {
    const offer = `${filler(30)}\n\nThe old table could go too. Want me to do that?`;
    const log = start().reply(offer).turn('yes');
    for (let n = 0; n < 12; n++) log.turn(`${n}: ${NEW_TASK}`, filler(20));
    expect(await briefOf(log)).toMatch(
      /The old table could go too\. Want me to do that\?\n\nUser:\n> yes/,
    );
  });

  it('goes if it only announces the next step', async () => {
    const log = start().reply('Let me set up the worktree and the team.').turn(NEW_TASK);
    expect(await briefOf(log)).not.toContain('worktree');
  });
});

it('keeps the steps of a shortened plan, but no empty label', () => {
  const step = (n: number) => `## Step ${n}: part ${n}\n\n**Schema:**\n\n${filler(8)}\n\n`;
  const plan = condenser(`# Plan\n\n${[1, 2, 3].map(step).join('')}`, 'plan')(60);
  expect(plan).toContain('Step 3: part 3');
  expect(plan).not.toMatch(/Schema: \[…\]/);
});

it('says where a list of changed files is not whole', async () => {
  const log = start();
  for (let n = 0; n < 400; n++) log.edit(at(`src/columns/column${n}.ts`));
  expect(section(await briefOf(log.reply('Done.')), 'Files edited last')).toMatch(
    /`, and \d+ more/,
  );
});

it('does not call a pull request that was only linked its own', async () => {
  const log = start().raw({ type: 'pr-link', prUrl: 'https://example.com/pull/7' });
  expect(await briefOf(log.reply('Pushed.'))).toMatch(/Pull request.*\(linked to the session\)/);
});

it('says how many items a shortened list has lost', () => {
  const items = Array.from(
    { length: 13 },
    (_, at) => `- Moved the handler of page ${at} to the router.`,
  );
  const text = excerptsOf(`Implemented.\n\n${items.join('\n')}`).within(70);
  expect(text).toContain(`[… +${13 - text.match(/^- /gm)!.length}]`);
});

it('does not cut a long reply to an opening that only greets the question', () => {
  const opening =
    'The reviewer came back with a much more careful and nuanced take on it this time.';
  const body = Array.from(
    { length: 20 },
    (_, at) => `Writing column ${at} twice doubles the cost of each import run.`,
  );
  const excerpts = excerptsOf([opening, ...body].join('\n\n'), { age: 4 });
  expect(excerpts.upTo(excerpts.parts[0]!.rank)).toContain('doubles the cost');
});

it('leaves out a cause that the same turn went on to replace', async () => {
  const log = new ClaudeLog()
    .prompt('Why is the site unstyled?')
    .reply('The root cause is the splash template, which hides the sidebar on every page.')
    .run('ls dist', 'index.html')
    .reply('The root cause is that Pages builds with Jekyll and never runs our workflow.');
  const brief = await (await open(log)).brief();
  expect(brief).toContain('Jekyll');
  expect(brief).not.toContain('splash');
});

it('gives a claim no room before the sentence that takes it back', async () => {
  const details = Array.from(
    { length: 30 },
    (_, at) => `- Script ${at} reads its own settings file.`,
  );
  const log = new ClaudeLog()
    .turn(
      'Do the scripts need packages?',
      'None of the 8 scripts has a dependency, so nothing must be installed before they run.',
    )
    .turn(
      'List what each reads',
      [...details, '- The last imports yaml, so I was wrong.'].join('\n'),
    );
  const { session, load } = await open(log);
  const source = {
    cut: cutAt(session, 'session', 'continue'),
    load,
    words: WORDING.en,
    budget: 3000,
  };
  const [later, claim] = repliesIn(source, await conversationOf(source), undefined).of.values();
  const retraction = later!.parts.find(({ text }) => text.includes('I was wrong'))!;
  expect(claim!.parts[0]!.rank).toBeGreaterThanOrEqual(retraction.rank);
});

it('never puts a subheading under another heading than its own', () => {
  const fault = (n: number, status: string) =>
    `## Fault ${n}\n\n${filler(5)}\n\n**Status:**\n\n${status}\n\n`;
  const reply = `# Report\n\n${fault(1, 'Fixed.')}${fault(2, 'It is not fixed yet.')}`;
  const kept = [30, 40, 50, 60, 80].map((tokens) => excerptsOf(reply).within(tokens));
  const telling = kept.filter((text) => text.includes('not fixed'));
  expect(telling).not.toEqual([]);
  for (const text of telling) expect(text).toContain('Fault 2');
});

it('leaves out what the agent said it would do, once its turn is over', async () => {
  const intent = 'I’ll go through the whole branch and look for slow queries in the cart.';
  const log = start().say(intent).run('ls').say('Let me read it.').run('pwd');
  expect(await briefOf(log)).toContain(intent);
  expect(await briefOf(log.reply('Two are slow.'))).not.toContain(intent);
});

it('keeps what an edit was for, where no report tells of it', async () => {
  const purpose = 'Let me resolve the tax package from the plugin’s own folder.';
  const edited = () => start().say(purpose).edit(at('plugin.ts'));
  expect(await briefOf(edited().reply('Rebuilt. Try it now.'))).toContain(purpose);
  expect(await briefOf(edited().reply(filler(6)))).not.toContain(purpose);
});

it('keeps a rule of the user’s that only the agent names', async () => {
  const rule = 'I’ll leave the design notes out of git, per your convention.';
  const log = start()
    .say(rule)
    .run('ls')
    .reply(`It is faster. ${filler(6)}`);
  for (let n = 0; n < 10; n++) log.turn(`Show column ${n}`, `Page ${n}. ${filler(40)}`);
  expect(await briefOf(log)).toContain(rule);
});

describe('what the agent said', () => {
  const briefAfter = async (log: ClaudeLog) =>
    (
      await open(log.prompt('Now write the manual for the cart, in one page').say('Written.'))
    ).brief();

  it('loses no sentence unmarked between two that stay', async () => {
    const said =
      'The server is alive on port 4000. Let me push the options. The real choice is the order of the three blocks.';
    const log = new ClaudeLog()
      .prompt('Lay the page out')
      .say(said)
      .run('ls', 'a.ts')
      .say('Ready.');
    expect(await briefAfter(log)).toContain(said);
  });

  it('is the answer to the user, although a hook brought on another reply', async () => {
    const log = new ClaudeLog()
      .prompt('Keep the chat when the tab changes')
      .reply('Both panels stay mounted.')
      .run('save-memory', 'ok')
      .say('Checkpoint saved.');
    expect(await briefAfter(log)).toContain('Agent:\n> Both panels stay mounted.');
  });
});

it('keeps the lines of a reply that is all code', () => {
  const lines = Array.from({ length: 200 }, (_, n) => `total_${n} = count(rows, ${n})`);
  const kept = excerptsOf(`\`\`\`python\n${lines.join('\n')}\n\`\`\``).within(60);
  expect(kept).toMatch(/^total_0 = .*\ntotal_1 = [^]*\n\[…\]$/);
});

it('leaves no bold mark behind a Japanese full stop', () => {
  expect(excerptsOf('**完全復旧です。**次は動作を確認します。').within(100)).not.toContain('*');
});
