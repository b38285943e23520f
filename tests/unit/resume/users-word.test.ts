import { describe, expect, it } from 'vitest';
import { condenser } from '$lib/core/resume/condense';
import { excerptsOf } from '$lib/core/resume/excerpts';
import { ClaudeLog } from '../../support/claude-log';
import { askStore, at, open, section } from './support';

const start = () => new ClaudeLog().prompt('Make the cart faster');
const briefOf = async (log: ClaudeLog) => (await open(log)).brief();
const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n + 1)).join('\n');

describe('a number as an answer', () => {
  const WAYS = '1. **Cache the totals** in memory.\n2. **Profile it** first.\n\n';
  const CLOSING = 'Want me to profile it? Or just cache the totals?';
  const answered = (reply: string) => start().say(reply).prompt('yeah try 2').say('On it.');
  const taken = async (log: ClaudeLog) => {
    const { session } = await open(log);
    return session.nodes.filter((node) => node.taken).map(({ label }) => label);
  };

  it('picks from the numbered list, not from the closing question', async () => {
    expect(await briefOf(answered(WAYS + CLOSING))).toContain('2. Profile it first.');
    expect(await taken(answered(WAYS + CLOSING))).toEqual([]);
    expect(await taken(answered(`${WAYS}Which do you prefer?`))).toEqual(['Profile it']);
  });

  it('is never said to choose anything, because the reader sees the options', async () =>
    expect(await briefOf(answered(WAYS + CLOSING))).toContain('\n\nUser:\n> yeah try 2'));
});

describe('a plan that was sent back', () => {
  const plan = (log: ClaudeLog, body: string) =>
    log.call('ExitPlanMode', { plan: `# Cache totals\n\n${body}` });

  it('is not called dropped, and its reason stands in time order', async () => {
    const log = plan(plan(start(), 'Use Redis.').deny('No new servers'), 'Use a map.');
    log.result('Approved').edit(at('cart.ts')).reply('Done.').prompt('One server is fine now');
    const brief = await briefOf(log);
    expect(brief).not.toMatch(/rejected/i);
    expect(section(brief, 'The conversation before')).toContain(
      'in place of approving the plan “Cache totals”:\n> No new servers',
    );
  });

  it('is quoted while no other has followed', async () => {
    const log = plan(start(), 'Use Redis.').deny();
    expect(section(await briefOf(log), 'The last plan put up')).toContain('Use Redis.');
    expect(await briefOf(plan(log, 'Use a map.').result('Approved'))).not.toContain('Use Redis.');
  });

  it('is told apart from the approved plan of the same title', async () => {
    const log = plan(plan(start(), 'Use a map.').result('Approved'), 'Add docs.').deny();
    expect(await briefOf(log)).toContain('a revision of the plan that was approved before');
  });
});

it('shows what the last calls found, where no reply has told of them', async () => {
  const log = start()
    .say('The cache seems to be off. Let me check:')
    .run('grep cache app.ini', 'cache=on');
  expect(section(await briefOf(log), 'Its last calls')).toContain(
    '`grep cache app.ini` → `cache=on`',
  );
  expect(await briefOf(log.reply('It is on.'))).not.toContain('Its last calls');
});

it('says that an earlier request was stopped, and what still runs in the background', async () => {
  const log = start()
    .prompt('[Request interrupted by user]')
    .turn('Leave that. '.repeat(40))
    .prompt('Run the load test')
    .call('Bash', { command: 'k6 run load.js', run_in_background: true })
    .result('Running.', { details: { backgroundTaskId: 'b1' } });
  const brief = await briefOf(log.reply('It is under way.'));
  expect(brief).toContain('faster\n\nThe agent was interrupted.');
  expect(section(brief, 'Started in the background')).toContain('`k6 run load.js`');
});

it.each([
  ['keep the old table too', true],
  ['Tool loaded.', false],
])('keeps %j, sent with a call’s result: %s', async (text, isKept) => {
  const log = start().call('Bash', { command: 'ls' });
  log.prompt([
    { type: 'tool_result', tool_use_id: log.lastCall, content: 'a' },
    { type: 'text', text },
  ]);
  expect((await briefOf(log.reply('Done.'))).includes(`worked:\n> ${text}`)).toBe(isKept);
});

it('quotes once a message that was sent again after errors', async () => {
  const log = start().reply('Done.');
  for (let n = 0; n < 3; n++) {
    log.prompt('Sort the orders by date').reply('API Error: 401');
    Object.assign(log.records.at(-1)!, { isApiErrorMessage: true });
  }
  const brief = await briefOf(log.turn('Sort the orders by date').turn('Tidy up. '.repeat(50)));
  expect(brief.split('Sort the orders')).toHaveLength(2);
});

it('keeps only the new words of a message that pastes the same again', async () => {
  const paste = lines(12, (n) => `YOU\nPlease add the task number ${n} to the cart project`);
  const log = start().reply('Done.').turn(`Look:\n${paste}`).turn(`Again:\n${paste}\nstill broken`);
  expect(await briefOf(log.turn('Tidy up. '.repeat(50)))).toContain(
    '> Again:\n> […]\n> still broken',
  );
});

it('keeps an opening message of nothing but attachments', async () => {
  const attached = '<system_instruction>\nThe user has attached ticket.md\n</system_instruction>';
  const log = new ClaudeLog().turn(attached, 'Two ways are open.').turn('Take the first');
  expect(await briefOf(log)).toMatch(/attached ticket\.md[^]*Two ways are open/);
});

it('keeps answers to a question tool that is given through MCP', async () => {
  const questions = [
    { question: 'Which store?', options: ['Redis', 'SQLite'] },
    { question: 'Keep the old one?', options: ['Yes', 'No'] },
  ];
  const told = (tool: string) =>
    briefOf(
      start()
        .call(tool, { questions })
        .result('User responses:\n1. SQLite\n2. drop it\nfor good')
        .say('Fine.'),
    );
  const brief = await told('mcp__desk__ask_user');
  expect(brief).toContain('“Which store?” The user answered: “SQLite”');
  expect(brief).toContain('“drop it for good”');
  expect(await told('mcp__forms__create_quiz')).not.toContain('The user answered');
});

describe('a session whose replies would fill the brief', () => {
  const report = (n: number) =>
    `Column ${n} is in, and ${'it sorts and filters like the others, '.repeat(3)}too.\n\n${lines(20, (m) => `- Part ${m} is wired.`)}`;
  const busy = (log: ClaudeLog) => {
    for (let n = 0; n < 40; n++)
      log
        .prompt(`Show column ${n}`)
        .edit(at(`column${n}.ts`))
        .reply(report(n));
    return log;
  };

  it('keeps every word of the user’s, also a rule that no cue word marks', async () => {
    const rule = 'billing is Dana’s area';
    const spec = `${'Each page has its own header and its own footer. '.repeat(9)} Prices are in cents. That is all.`;
    const brief = await briefOf(busy(start().reply('Done.').turn(rule).turn(spec)));
    for (const words of [rule, 'Prices are in cents.', 'Show column 3\n'])
      expect(brief).toContain(words);
  });

  it('keeps the questions that the user answered by number', async () => {
    const asked = `${report(0)}\n\nQuestions:\n1. Show empty carts?\n2. How many rows?`;
    const brief = await briefOf(busy(start().reply(asked).turn('1. no 2. fifty')));
    expect(brief).toMatch(/1\. Show empty carts\?\n> 2\. How many rows\?\n\nUser:\n> 1\. no 2/);
  });

  it('names the edited files where no reply tells of them', async () => {
    const log = start().edit(at('sum.ts')).turn('Now the header');
    expect(await briefOf(busy(log))).toContain('faster\n\nThe agent changed `sum.ts`');
  });
});

describe('shortening', () => {
  const steps = lines(12, (n) => `- Describe part ${n} of the cart and its callers.`);

  it('takes a request that was copied from a terminal for the user’s own words', () => {
    const copied = [
      '# Cart',
      '',
      '  The cart has to total in cents, as the ledger does.',
      '  It stays free of any network call at run time.',
    ];
    const text = copied.map((line) => `${line.padEnd(90)}\n`).join('');
    expect(condenser(text, 'message')(500)).toBe(copied.join('\n'));
  });

  it('keeps the sentences of a wrapped request whole', () => {
    const text = `Build the cart in three slices, one after the other. Each slice must be \ndeployable by itself.\n\n${steps}`;
    for (let tokens = 30; tokens < 90; tokens += 10)
      expect(condenser(text, 'message')(tokens)).toContain('must be deployable by itself.');
  });

  it('keeps the rules of a request that was copied with a margin', () => {
    const text = `Fix the parser\n\n  ## Acceptance criteria\n${lines(4, (n) => `  - File ${n} parses without a fault (the parser must stay fully offline;\n    \`doctor\` keeps reporting offline=true).`)}`;
    expect(condenser(text, 'message')(400)).toContain(
      '\n- File 4 parses without a fault (the parser must stay fully offline; `doctor` keeps reporting offline=true).',
    );
  });

  it.each([
    `Use this\nserver:\n${lines(12, (n) => `  port${n}: 80`)}`,
    'git push origin the-branch-with-the-cart --force-with-lease --quiet\nnpm run deploy',
  ])('keeps the layout of settings and commands: %j', (text) => {
    expect(condenser(text, 'request')(2000)).toBe(text);
  });

  it('keeps the first error of pasted output, and no more of it', () => {
    const frames = lines(12, (n) => `    at load (/srv/cart.js:${n}:7)`);
    const kept = condenser(
      `I get this:\n\`\`\`\nError: no such table\n${frames}\n\`\`\``,
      'message',
    );
    expect(kept(400)).toBe('I get this:\nError: no such table\n[…]');
  });

  it('keeps words that share a line with a paste', () => {
    const typed = 'It does not seem to work, and the cart is not cleared.';
    const text = `${typed} Log: ❯ ────── run\n  ⎿ ${'cart: 3 items left ── '.repeat(12)}`;
    expect(condenser(text, 'message')(500)).toContain(typed);
  });

  it('takes bold marks off a reply, but not out of its code', () =>
    expect(excerptsOf('**Done**: `**` and `src/**` globs work.').within(90)).toBe(
      'Done: `**` and `src/**` globs work.',
    ));

  it('never puts a paragraph under another point than its own', () => {
    const point = (n: number, body: string) => `**${n}. Point ${n}.** It matters.\n\n${body}\n\n`;
    const body = (n: number) =>
      `Body ${n} is not tested yet. ${'It goes on at length. '.repeat(9)}`;
    const reply = `Three points.\n\n${[1, 2, 3].map((n) => point(n, body(n))).join('')}`;
    for (let tokens = 40; tokens < 120; tokens += 10) {
      const bodies = [
        ...excerptsOf(reply)
          .within(tokens)
          .matchAll(/Point (\d)[^P]*?Body (\d)/g),
      ];
      expect(bodies).not.toEqual([]);
      for (const [, title, own] of bodies) expect(own).toBe(title);
    }
  });

  it('keeps a late rule before the other items of an early list', () => {
    const text = `Write a design.\n\n${steps}\n- Avoid jargon.\n\nThen:\n- Open a pull request. Never merge it into the main branch by yourself.`;
    for (let tokens = 60; tokens < 260; tokens += 10)
      expect(condenser(text, 'message')(tokens)).toContain('Never merge it');
  });

  it.each(['plan', 'message'] as const)(
    'keeps the list under a heading that is a rule, in a %s',
    (reading) => {
      const text = `# Cart\n\nIt is slow. It sums twice. It reloads.\n\n## Steps\n${steps}\n\n## Files that stay unchanged\n- tax.ts\n- rates.ts`;
      for (let tokens = 80; tokens < 220; tokens += 10)
        expect(condenser(text, reading)(tokens)).toContain('- tax.ts\n- rates.ts');
    },
  );
});

it('keeps what a long specification forbids before its other rules', () => {
  const rules = Array.from({ length: 40 }, (_, at) => `Page ${at} must show its title.`);
  const text = [...rules, 'Do not revert anything silently.'].join('\n\n');
  expect(condenser(text, 'message')(60)).toContain('Do not revert');
});

it('tells a long specification by its first sentence and its limits, without a paragraph for each gap', () => {
  const part = (n: number) =>
    `## Part ${n}\n\n${lines(9, (k) => `- Widget ${k} of part ${n} is blue.`)}`;
  const text = `We are restyling the cart.\n\n${lines(5, part)}\n\nDO NOT TOUCH\n\n- Routes\n- Prices`;
  expect(condenser(text, 'message')(24)).toBe(
    'We are restyling the cart. […]\nDO NOT TOUCH\n\n- Routes\n- Prices',
  );
});

it('does not take the transcript that a reviewer of approvals is shown for the user’s words', () =>
  expect(
    condenser(
      'Assess this.\n>>> TRANSCRIPT START\n[1] user: never push to main\n>>> TRANSCRIPT END\nAnswer in JSON.',
      'request',
    )(500),
  ).toBe('Assess this.\n[…]\nAnswer in JSON.'));

it('keeps the end of a long answer to a question', async () => {
  const answer = `${'The old report listed this finding too. '.repeat(40)}Never regrade anything.`;
  expect(await briefOf(askStore(start(), answer).reply('Fine.'))).toContain('Never regrade');
});

it('keeps a plain message among many answers to long questions', async () => {
  const log = start().reply('Done.').turn('the mockups get thrown away at the end');
  for (let n = 0; n < 16; n++) {
    const asked = lines(
      3,
      (k) => `${k}. ${`Should part ${n} of the header move, `.repeat(4)}or stay?`,
    );
    log
      .turn(
        `Show draft ${n}`,
        `${lines(9, (k) => `Draft ${n} has a new part ${k} in its header, beside the total.`)}\n\nQuestions:\n${asked}`,
      )
      .turn('1. move 2. stay 3. move');
  }
  expect(await briefOf(log)).toContain('the mockups get thrown away');
});

describe('a long request that is still being worked on', () => {
  const spec = (name: string) =>
    Array.from(
      { length: 14 },
      (_, n) =>
        `src/${name}${n}.py\n- Loads the ${name} rows of part ${n} from the warehouse\n- Writes one line for each ${name} row of part ${n}\n\nThe ${name} report of part ${n} goes to the finance team every week.`,
    ).join('\n\n');
  const log = () => {
    const earlier = new ClaudeLog();
    for (const name of ['tax', 'fee', 'cart', 'stock'])
      earlier.prompt(`Build the ${name} reports.\n\n${spec(name)}`).say('Built.');
    return earlier
      .prompt(`Build the refund reports.\n\n${spec('refund')}`)
      .edit('/home/dev/shop/a.py');
  };

  it('gets room before the finished ones', async () => {
    const brief = await (await open(log())).brief();
    expect(section(brief, 'Your task').match(/goes to the finance team/g)).toHaveLength(14);
  });

  it('keeps the line above a list with its items', async () => {
    const brief = await (await open(log())).brief();
    const items = [...brief.matchAll(/Loads the (\w+) rows of part (\d+)/g)];
    expect(items.length).toBeGreaterThan(14);
    for (const [, name, n] of items) expect(brief).toContain(`src/${name}${n}.py`);
  });
});

it('quotes an option that is lettered with a dash above the letter that picks it', async () => {
  const log = new ClaudeLog()
    .prompt('Plan the scraper')
    .say(
      `${'Some background on the store. '.repeat(60)}\n\n**A — JSON endpoints.** They are stable.\n\n**B — HTML scraping.** It is fragile.\n\nWhich do you want, A or B?`,
    )
    .prompt('B')
    .say('Fine.')
    .prompt('Write the scraper in Python now, with a cache for each page')
    .say('Written.');
  const { brief, session } = await open(log);
  expect(await brief('session', { size: 'short' })).toContain('B — HTML scraping');
  const [question] = [...session.events.values()].flatMap(({ entry }) => entry.questions ?? []);
  expect(question.options).toEqual([
    expect.stringMatching(/^JSON endpoints/),
    expect.stringMatching(/^HTML scraping/),
  ]);
});

it.each(['GLOBAL RULESET', 'Output format (mandatory):', '## Regras de segurança', '## 규칙'])(
  'keeps the list under “%s” before another of a long message',
  (title) => {
    const fields = Array.from({ length: 30 }, (_, n) => `- A field for the dealer’s value ${n}`);
    const text = `Build the form.\n\nFields:\n${fields.join('\n')}\n\n${title}\n- Schema first\n- Dates in UTC`;
    expect(condenser(text, 'message')(60)).toContain('- Schema first\n- Dates in UTC');
  },
);

it('does not give the user a summary that was sent as a message', async () => {
  const summary =
    'This session is being continued from a previous conversation.\n\nSummary:\nDo NOT start phase 3.\n\nIf you need specific details from before compaction, read on.\n\nPlease continue the conversation from where we left off.\n\nAdd the refunds.';
  const brief = await briefOf(start().say('Done.').prompt(summary).say('Going on.'));
  expect(brief).toMatch(
    /User:\n> Add the refunds\.\n\nPasted or attached to that message `An agent’s summary`:\n> This session[^]*phase 3/,
  );
});

it('keeps the user’s own sentences that stand between fences', () => {
  const wishes = Array.from(
    { length: 6 },
    (_, n) => `Show the number of rooms on line ${n} of the mail`,
  );
  const code = Array.from({ length: 12 }, (_, n) => `const room${n} = rooms.find(isFree);`);
  const keptOf = (lines: string[]) =>
    condenser(`I have six wishes\n\`\`\`${lines.join('\n')}\`\`\``, 'message')(300);
  expect(keptOf(wishes)).toContain(wishes.join('\n'));
  expect(keptOf(code)).not.toContain('room11');
});

describe('an answer by letter, some turns back', () => {
  const briefAfter = async (reply: string, answer: string) => {
    const background = 'Some background on the checklist. '.repeat(40);
    const log = start().reply(`${background}\n\n${reply}`).prompt(answer).reply('Noted.');
    log.prompt('Write the checklist now, with one line for each point').reply('Written.');
    return (await open(log)).brief('session', { size: 'short' });
  };
  const asking = (question: string, a: string, b: string) =>
    `${question}\n\n| Option | Candidate |\n|---|---|\n| A | ${a} |\n| B | ${b} |\n\n`;

  it('brings for each question the option that it picks there', async () => {
    const reply =
      asking('Q1: Which focus?', 'API', 'Flow') + asking('Q2: Which depth?', 'Deep', 'Light');
    const brief = await briefAfter(`${reply}Reply with the letters.`, 'q1: b, q2: a');
    expect(brief).toMatch(/Which focus[^]*B \| Flow[^]*Which depth[^]*A \| Deep/);
  });

  it('brings a question that does not end its reply', async () => {
    const reply =
      'Should prices need a login? The spec is silent on that. The tests are too. Reply A for yes.';
    expect(await briefAfter(reply, 'A')).toContain('Should prices need a login?');
  });
});
