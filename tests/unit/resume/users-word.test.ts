import { describe, expect, it } from 'vitest';
import { condenser } from '$lib/core/resume/condense';
import { ClaudeLog } from '../../support/claude-log';
import { at, open, section } from './support';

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
    expect(await briefOf(answered(WAYS + CLOSING))).toContain('choosing “Profile it”');
    expect(await taken(answered(WAYS + CLOSING))).toEqual([]);
    expect(await taken(answered(`${WAYS}Which do you prefer?`))).toEqual(['Profile it']);
  });

  it.each([CLOSING, `It goes so:\n1. Load\n2. Sum\n\nThe ways on:\n\n${WAYS}${CLOSING}`])(
    'names no option without one numbered list: %j',
    async (reply) => expect(await briefOf(answered(reply))).not.toContain('choosing'),
  );
});

describe('a plan that was sent back', () => {
  const plan = (log: ClaudeLog, body: string) =>
    log.call('ExitPlanMode', { plan: `# Cache totals\n\n${body}` });

  it('is not called dropped, and keeps the reason', async () => {
    const log = plan(plan(start(), 'Use Redis.').deny('No new servers'), 'Use a map.');
    const brief = await briefOf(log.result('Approved').edit(at('cart.ts')));
    expect(brief).not.toMatch(/rejected/i);
    expect(section(brief, 'Plans sent back')).toContain(
      'another version followed; edits followed; the user said: “No new servers”',
    );
  });

  it('is told apart from the approved plan of the same title', async () => {
    const log = plan(plan(start(), 'Use a map.').result('Approved'), 'Add docs.').deny();
    expect(await briefOf(log)).toContain('a revision of the plan that was approved before');
  });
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

describe('shortening', () => {
  const steps = lines(12, (n) => `- Describe part ${n} of the cart and its callers.`);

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
