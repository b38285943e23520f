import { describe, expect, it } from 'vitest';
import { findQuestion } from '$lib/core/facts/decisions/find';
import { filledIn } from '$lib/core/text/template';
import { ClaudeLog } from '../../support/claude-log';
import { at, open, section } from './support';

const steps = Array.from(
  { length: 14 },
  (_, n) => `${n + 1}. Check part ${n} against the written design.`,
);
const BODY = `Goal: Find the gaps in the design.\n\n${steps.join('\n')}\n- NEVER modify files\n- NEVER push`;
const fenced = (words: string) =>
  `## User Input\n\n\`\`\`text\n${words}\n\`\`\`\n\n## Outline\n\n${BODY}`;

describe('a prepared prompt', () => {
  it.each([
    ['a fence', fenced('Only the cart')],
    ['a fence, with CRLF', fenced('Only the cart').replaceAll('\n', '\r\n')],
    [
      'a fence below the template’s start',
      `## Purpose\n\n${BODY}\n\n${fenced('Only the cart').replace('## Outline', 'You MUST consider the user input.')}`,
    ],
    ['a tag', `<user_request>\nOnly the cart\n</user_request>\n\n${BODY}`],
    [
      'its last section',
      `${BODY}\n\n<h2 id="r">User's Request</h2>\n\n$ARGUMENTS\nOnly the cart\n`,
    ],
    [
      'its last section, below an unfilled fence',
      `${BODY}\n\n## User Request\n\n\`\`\`text\n$ARGUMENTS\n\`\`\`\nOnly the cart`,
    ],
  ])('has the user’s words in %s', (_, message) => {
    expect(filledIn(message)).toMatchObject({
      words: 'Only the cart',
      purpose: 'Goal: Find the gaps in the design.',
    });
  });

  it.each([
    ['a field without an end', `## User request\nA cart\n\n## Constraints\n${BODY}`],
    ['a short message', '<user_request>\nA cart\n</user_request>\nNever push.'],
    ['a field that was never filled', `${fenced('$ARGUMENTS')}\n\nOnly the cart`],
    [
      'a last field that the user typed on from',
      `${BODY}\n## User Input\n\`\`\`\nA cart\n\`\`\`\nand a tax`,
    ],
    ['a report under a heading', `# Bug\n\nNever touch the tables.\n\n${fenced('1,2,,3')}`],
    ['a report that ends on an example', `${BODY}\n\n## User input\nO’Brien shoes`],
    ['a message with words above the field', `Do only the cart.\n\n${fenced('')}`],
    [
      'a prompt that the user asks about',
      `Why does this fail?\n<user_input>\n{{query}}\n</user_input>\n${BODY}`,
    ],
  ])('is not found in %s', (_, message) => expect(filledIn(message)).toBeUndefined());

  it.each(['js', ''])('may hold a fence of its own (%s)', (language) => {
    const words = `Like this:\n\`\`\`${language}\ncart()\n\`\`\`\nbut faster`;
    expect(filledIn(fenced(words))?.words).toBe(words);
  });

  it('gives its turn and its brief those words', async () => {
    const log = new ClaudeLog().turn(fenced('Use Go for the cart')).prompt(fenced(''));
    const { session, brief } = await open(log);
    expect(session.summary.title).toBe('Use Go for the cart');
    const text = await brief();
    expect(section(text, 'The conversation')).toMatch(
      /gaps in the design\.”:\n> Use Go for the cart\n/,
    );
    expect(section(text, 'Your task')).toContain('with its input field empty');
    expect(section(text, 'Instructions')).toContain('Check part 13');
  });

  it('no longer forbids edits once the user has had some made', async () => {
    const log = new ClaudeLog().turn(fenced('')).prompt('Now mend the first gap in the cart');
    const limits = async () => section(await (await open(log)).brief(), 'Instructions');
    expect(await limits()).toContain('NEVER modify files');
    log.edit(at('cart.ts'));
    expect(await limits()).not.toContain('NEVER modify files');
    expect(await limits()).toContain('NEVER push');
  });
});

describe('options in a table', () => {
  const reply = [
    '**Question 2**: Where are drafts kept?',
    '**Recommended:** Option A, as it works offline.',
    '| Option | Description |\n|---|---|\n| A | In the browser |\n| B | On the server |',
    'You can reply with the option letter, or give your own answer.',
  ].join('\n\n');

  it('make a decision', () => {
    expect(findQuestion(reply)).toMatchObject({
      text: 'Question 2: Where are drafts kept?',
      options: [{ label: 'In the browser' }, { label: 'On the server' }],
    });
  });

  it.each([
    [
      '| Column | Holds |\n|-|-|\n| A | Name |\n| B | Email |\n\nWhich file should I write it to?',
      [],
    ],
    [
      '1. Fixed the parser\n2. Added tests\n\nShould I use Redis or SQLite? Reply with your choice.',
      ['Use Redis', 'SQLite'],
    ],
  ])('are not made of another table or list: %j', (text, labels) => {
    expect(findQuestion(text)?.options.map(({ label }) => label)).toEqual(labels);
  });

  it('stand above the letter that picks one', async () => {
    const log = new ClaudeLog().turn('Clarify the design', reply).turn('b');
    for (let n = 0; n < 6; n++) log.turn(`Rename part ${n} of the cart`);
    expect(await (await open(log)).brief('session', { size: 'short' })).toMatch(
      /Where are drafts kept\?[^]*On the server[^]*\n> b\n/,
    );
  });
});

describe('words typed below a template', () => {
  const WISH = 'Search people by last name. An empty result is a 200.';

  it('join those in its field', () => {
    expect(filledIn(`${fenced('Only the cart')}\n${WISH}\n`)?.words).toBe(
      `Only the cart\n\n${WISH}`,
    );
  });

  it('are the message, with a list of their own, where the field was never filled', () => {
    const typed = `${WISH}\n- By name\n- By mail\nThanks`;
    expect(filledIn(`${fenced('$ARGUMENTS')}\n${typed}`)?.words).toBe(typed);
  });

  it('stay in a brief where their start is in doubt', async () => {
    const rules = Array.from({ length: 300 }, (_, n) => `- NEVER skip the check of part ${n}`);
    const log = new ClaudeLog().prompt(`${fenced('$ARGUMENTS')}\n${rules.join('\n')}\n\n${WISH}`);
    log.reply('Specified.').prompt('Now write the plan for it, in one page').reply('Planned.');
    expect(await (await open(log)).brief()).toContain(WISH);
  });
});
