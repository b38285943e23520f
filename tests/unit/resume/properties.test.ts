import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, it, vi } from 'vitest';
import { BRIEF_BUDGETS, type BriefSize } from '$lib/core/resume/request';
import { estimateTokens } from '$lib/core/text/tokens';
import { WORDING } from '$lib/core/resume/wording';
import { ClaudeLog } from '../../support/claude-log';
import { askStore, at, open } from './support';

vi.setConfig({ testTimeout: 60_000 });

const ACTIONS: ((log: ClaudeLog, text: string, mark: string) => unknown)[] = [
  (log, text) => log.prompt(text),
  (log, text) => log.reply(text),
  (log, text) => log.reply(`${text}\n\nShall I go on?`).prompt('yes'),
  (log, text, mark) => log.edit(at(`src/${mark}.ts`), text, `someName_${mark}`),
  (log, text, mark) => log.call('Read', { file_path: at(`${mark} ${text}`) }).result(text),
  (log, text) => log.call('Bash', { command: text }).deny(text),
  (log, text, mark) => log.run(`npm test ${mark}`, text, text.length % 2 === 0),
  (log, _, mark) => log.run('git commit', `[main abcdef${mark.slice(1)}] done`),
  (log, text) =>
    log.call('TodoWrite', { todos: [{ content: text, status: 'pending' }] }).result('ok'),
  (log, text) => log.call('ExitPlanMode', { plan: text }).result('ok'),
  (log, text) => log.call('Agent', { description: text, prompt: text }).result(text),
  (log, text) => askStore(log, text),
  (log, text) => log.compact(text),
  // Outcomes that arrive after other nodes have begun.
  (log, text, mark) =>
    log
      .call('Edit', { file_path: at(mark) })
      .turn(text)
      .result('Updated.'),
  (log, text) => {
    log
      .call('Agent', { description: text })
      .result('Started.', { details: { status: 'async_launched' } });
    log.reply('Waiting.').turn('Meanwhile');
    log
      .prompt(
        `<task-notification><tool-use-id>${log.lastCall}</tool-use-id><result>${text}</result></task-notification>`,
      )
      .reply('Got it.');
  },
  (log, text, mark) => {
    log
      .call('Bash', { command: `npm test ${mark}`, run_in_background: true })
      .result('Command running in background', { details: { backgroundTaskId: mark } });
    log.reply('Waiting.').turn('Meanwhile');
    log
      .prompt(
        `<task-notification><task-id>${mark}</task-id><status>completed</status><summary>Background command completed (exit code ${text.length % 2})</summary></task-notification>`,
      )
      .reply('Got it.');
  },
  (log, text, mark) =>
    log
      .prompt(text, { gitBranch: mark, cwd: `/work/${mark}` })
      .raw({ type: 'ai-title', aiTitle: text }),
  (log, text) => {
    const replies = log.records.filter((record) => JSON.stringify(record).includes('end_turn'));
    log.from((replies.at(-2)?.uuid as string) ?? log.last).prompt(text);
  },
];

const PARTS = [
  '\n## Injected\n',
  '\n```\n',
  '`',
  '<img src=x>',
  '\n\n',
  'Never do so. ',
  '한국어 문장입니다. '.repeat(12),
  'Some plain words. '.repeat(40),
];

const logs = fc
  .array(
    fc.tuple(fc.constantFrom(...ACTIONS), fc.array(fc.constantFrom(...PARTS), { maxLength: 5 })),
    { minLength: 4, maxLength: 30, size: 'max' },
  )
  .map((steps) => {
    const log = new ClaudeLog().prompt('Begin');
    steps.forEach(([act, parts], index) => act(log, `m${index} ${parts.join('')}`, `m${index}`));
    return log;
  });
const sizes = fc.constantFrom(...(Object.keys(BRIEF_BUDGETS) as BriefSize[]));

const withoutLaterList = (brief: string) =>
  brief.replace(/^## Changed after this point\n.*\n\n/m, '');

it('removing everything after a node leaves its continue brief the same', () =>
  fc.assert(
    fc.asyncProperty(logs, fc.nat(), sizes, async (log, pick, size) => {
      const whole = await open(log);
      const nodes = whole.session.nodes.filter(({ number }) => number);
      const { id } = nodes[pick % nodes.length]!;
      const { time } = whole.session.spans.get(id)!.last!.entry;
      const end = log.records.findIndex(
        ({ timestamp }) => Date.parse(timestamp as string) === time,
      );
      const shorter = await open(
        log.records
          .slice(0, end + 1)
          .map((record) => `${JSON.stringify(record)}\n`)
          .join(''),
      );
      const request = { size, language: 'en' } as const;
      expect(withoutLaterList(await whole.brief(id, request))).toBe(
        withoutLaterList(await shorter.brief(id, request)),
      );
    }),
    { seed: 1, numRuns: 100 },
  ));

it('keeps to its budget, and lets no log text write a heading or HTML', () => {
  const markdown = new MarkdownIt({ html: true });
  const requests = fc.record({
    size: sizes,
    mode: fc.constantFrom('continue', 'fork'),
    language: fc.constantFrom('en', 'ko'),
    triedNext: fc.boolean(),
  });
  return fc.assert(
    fc.asyncProperty(logs, fc.nat(), requests, async (log, pick, request) => {
      const { session, brief } = await open(log);
      const text = await brief(session.nodes[pick % session.nodes.length]!.id, request);
      expect(estimateTokens(text)).toBeLessThanOrEqual(BRIEF_BUDGETS[request.size]);
      const tokens = markdown.parse(text, {});
      const headings = tokens.filter(
        (_, index) => tokens[index - 1]?.type === 'heading_open' && !tokens[index - 1]?.level,
      );
      expect(Object.values(WORDING[request.language])).toEqual(
        expect.arrayContaining(headings.map(({ content }) => content)),
      );
      expect(markdown.render(text)).not.toContain('<img');
      expect(markdown.render(text)).toMatch(/<p>\(coppice origin \S+\)<\/p>\n$/);
    }),
    { seed: 1, numRuns: 120 },
  );
});
