/** Picks the user's goal out of the summary that an agent writes when it compacts its context. */

import { capitalized, fitted, proseLines, sentencesOf, wordCount } from './sentences';

const READ_LENGTH = 12_000;
const GOAL_LENGTH = 170;

/** Claude Code, Pi, Codex and Gemini CLI each give the goal a section of its own. */
const GOAL_TITLE =
  /^[#*\d. ]*(?:primary request(?: and intent)?|(?:user |overall |current )?(?:goal|objective)s?)[*:]*(?:\s*$|(?<=[*:]) )|<overall_goal>/im;

export function goalIn(summary: string): string | undefined {
  const start = summary.slice(0, READ_LENGTH);
  const title = GOAL_TITLE.exec(start);
  if (!title) return undefined;
  const lines = proseLines(start.slice(title.index + title[0].length), 4);
  const first = lines.findIndex(({ kind, text }) => kind !== 'heading' && wordCount(text) > 2);
  const [opening = ''] = sentencesOf(lines[first]?.text ?? '');
  // "The user asked for:" is nothing without the list that follows.
  const list = /[:：]$/.test(opening) ? lines.slice(first + 1).map(({ text }) => text) : [];
  const goal = `${opening} ${list.join('; ')}`.trim();
  return goal ? capitalized(fitted(goal, GOAL_LENGTH)) : undefined;
}
