import type { InputKind } from '../../model/kinds';
import type { NoteKind } from '../../model/events';
import { asPrompt, planHandOff, wrappers, type MessageParts } from '../message-parts';

/** What a user-role text really is: most are written by the client, not by a person. */
export type UserText =
  | ({ kind: 'prompt'; input: InputKind } & MessageParts)
  | { kind: 'note'; note: NoteKind; text: string; callId?: string };

export const WRAPPERS = wrappers({
  'system-reminder': 'injected',
  ide_opened_file: 'injected',
  ide_selection: 'injected',
  pasted_content: 'pasted',
});

const FROM_ANOTHER_SESSION = /^Another Claude session [^\n]{0,80}\n+<[\w-]+-message[ >]/;
const PLAN_OPENING = 'Implement the following plan:';
/** The client handles this command, but the model then works towards its words. */
const SETS_GOAL = /^\/goal (?!clear$)/;

/** The text between a tag and its last closing, which may itself hold tags. */
function element(text: string, tag: string): string {
  const open = text.indexOf(`<${tag}>`);
  if (open < 0) return '';
  const close = text.lastIndexOf(`</${tag}>`);
  return text.slice(open + tag.length + 2, close > open ? close : undefined).trim();
}

const elements = (text: string, separator: string, ...tags: string[]): string =>
  tags
    .map((tag) => element(text, tag))
    .filter(Boolean)
    .join(separator);

const note = (kind: NoteKind, text: string): UserText => ({ kind: 'note', note: kind, text });

const SUMMARY_OPENING = /^This session is being continued from[^\n]*\n+/;
const SUMMARY_CLOSING =
  /\n(?:If you need specific details from before compaction|(?:Please c|C)ontinue the conversation from where)/;
const CLOSING_LENGTH = 1500;

/** A compaction's summary without the client's orders around it, which would mislead another agent. */
export function summaryOf(text: string): string {
  const body = text.replace(SUMMARY_OPENING, '');
  const from = Math.max(0, body.length - CLOSING_LENGTH);
  const closing = body.slice(from).search(SUMMARY_CLOSING);
  return (closing < 0 ? body : body.slice(0, from + closing)).trim();
}

const CLOSING_LINES = new RegExp(`(?:\\n?${SUMMARY_CLOSING.source}.*)+`);

/** A summary that a person or an app sent as a message. Only what follows its closing is theirs. */
function sentSummary(message: string): UserText | undefined {
  const closing = SUMMARY_OPENING.test(message) && CLOSING_LINES.exec(message);
  if (!closing) return undefined;
  const end = closing.index + closing[0].length;
  const material = [
    { source: 'attached', name: 'An agent’s summary', text: message.slice(0, end) } as const,
  ];
  return {
    kind: 'prompt',
    input: 'typed',
    ...asPrompt({ text: message.slice(end).trim(), material }),
  };
}

/** Undefined for a text that has none of the client's forms, and so is the person's. */
export function classifyUserText(text: string): UserText | undefined {
  const tag = /^<([\w-]+)[ >]/.exec(text)?.[1];
  switch (tag) {
    case 'command-name':
    case 'command-message': {
      const command = elements(text, ' ', 'command-name', 'command-args') || element(text, tag);
      const isLocal = tag === 'command-name' && !SETS_GOAL.test(command);
      return { kind: 'prompt', input: isLocal ? 'local' : 'command', text: command };
    }
    case 'bash-input':
      return { kind: 'prompt', input: 'shell', text: element(text, tag) };
    case 'bash-stdout':
    case 'bash-stderr':
      return note('command-output', elements(text, '\n', 'bash-stdout', 'bash-stderr'));
    case 'local-command-stdout':
    case 'local-command-stderr':
      return note('command-output', element(text, tag));
    case 'local-command-caveat':
      return note('info', '');
    case 'task-notification':
      return {
        kind: 'note',
        note: 'report',
        text: element(text, 'result') || elements(text, '\n', 'summary', 'event') || text,
        callId: /<tool-use-id>([^<]+)</.exec(text)?.[1],
      };
    case 'teammate-message':
    case 'cross-session-message':
      return note('report', text);
  }
  if (FROM_ANOTHER_SESSION.test(text)) return note('report', text);
  if (tag?.endsWith('-hook') && text.endsWith(`</${tag}>`)) return note('info', text);
  if (text.startsWith('[Request interrupted by user')) return note('interrupt', text);
  // Some versions log a mistyped command only by their answer to it.
  if (/^Unknown (?:skill|slash command): [\w:-]+$/.test(text))
    return { kind: 'prompt', input: 'local', text: text.replace(/^.*: /, '/') };
  if (text.startsWith('Operation stopped by hook:')) return note('error', text);
  return text.startsWith(PLAN_OPENING)
    ? { kind: 'prompt', ...planHandOff(text) }
    : sentSummary(text);
}

const LEADING_CONTEXT = /^<(system-reminder|ide_opened_file|ide_selection)>/;

/** The text from where one of the client's forms could start: after any context before it. */
export function afterContext(text: string): string {
  let rest = text.trim();
  for (let tag; (tag = LEADING_CONTEXT.exec(rest)?.[1]);) {
    const close = rest.indexOf(`</${tag}>`);
    if (close < 0) break;
    rest = rest.slice(close + tag.length + 3).trimStart();
  }
  const reminder = rest.endsWith('</system-reminder>')
    ? rest.lastIndexOf('\n<system-reminder>')
    : -1;
  return reminder < 0 ? rest : rest.slice(0, reminder).trimEnd();
}
