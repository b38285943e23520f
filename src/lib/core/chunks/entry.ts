import { findQuestion } from '../facts/decisions/find';
import { digest } from '../model/digest';
import type { ChangeSummary, QuestionSummary } from '../model/shared';
import { bareEntry, type Entry } from '../model/entry';
import type {
  CallEvent,
  FileChange,
  LogEvent,
  Question,
  ResultEvent,
  TodoChange,
} from '../model/events';
import { originOf } from '../model/origin';
import { wordsOfReply } from '../text/reply-words';
import { requestIn } from '../text/request-words';
import { oneLine } from '../text/shorten';
import { commitOf, tallyOf } from '../facts/checks';

const GIST = 160;
/** Long enough to tell which option an answer names. */
const PROMPT_GIST = 240;

const linesOf = (text = ''): string[] => (text ? text.replace(/\n$/, '').split('\n') : []);

function summarizeChange({ path, action, before, after, patch }: FileChange): ChangeSummary {
  if (patch !== undefined) {
    const count = (sign: RegExp): number => patch.match(sign)?.length ?? 0;
    return { path, action, added: count(/^\+(?!\+\+ )/gm), removed: count(/^-(?!-- )/gm) };
  }
  const old = linesOf(before);
  const fresh = linesOf(after);
  const unmatched = new Map<string, number>();
  for (const line of old) unmatched.set(line, (unmatched.get(line) ?? 0) + 1);
  let kept = 0;
  for (const line of old.length ? fresh : []) {
    const left = unmatched.get(line);
    if (!left) continue;
    unmatched.set(line, left - 1);
    kept++;
  }
  return { path, action, added: fresh.length - kept, removed: old.length - kept };
}

const summarizeQuestion = ({ text, options }: Question): QuestionSummary => ({
  text: oneLine(text, GIST),
  options: options.map((option) => oneLine(option.label, GIST)),
});

const summarizeTodos = ({ replace, items }: TodoChange): TodoChange => ({
  replace,
  items: items.map((item) => ({ ...item, text: item.text && oneLine(item.text, GIST) })),
});

/** Without Markdown's marks, which are noise in a label. */
const proseGist = (text: string): string =>
  oneLine(text.slice(0, GIST * 3).replace(/^#+ |\*\*|`|\[([^[\]\n]+)\]\([^()\s]+\)/gm, '$1'), GIST);

function describeCall(entry: Entry, call: CallEvent): void {
  const isPath = call.meaning === 'read' || call.meaning === 'edit';
  const title =
    call.subject || (call.meaning === 'plan' && call.text?.trimStart().split('\n', 1)[0]) || '';
  entry.gist = isPath
    ? oneLine(title, 1024)
    : oneLine(title.replace(/^#+ (?:Plan: )?/, ''), 2 * GIST);
  entry.tool = oneLine(call.tool, GIST);
  entry.purpose = call.purpose && oneLine(call.purpose, GIST);
  entry.signature = digest(call.tool + call.args.map((arg) => arg.name + arg.value).join());
  entry.task =
    call.meaning === 'delegate' && call.text ? oneLine(call.text, PROMPT_GIST) : undefined;
  entry.changes = call.changes?.map(summarizeChange);
  entry.questions = call.questions?.map(summarizeQuestion);
  entry.hasTodos = call.todos && true;
  entry.todos = call.todos && summarizeTodos(call.todos);
}

function describeResult(entry: Entry, result: ResultEvent): void {
  if (result.status !== 'ok') entry.gist = oneLine(result.feedback ?? result.text, GIST);
  entry.changes = result.changes?.map(summarizeChange);
  entry.answers = result.answers?.map((answer) => oneLine(answer, PROMPT_GIST));
  entry.hasTodos = result.todos && true;
  entry.todos = result.todos && summarizeTodos(result.todos);
  entry.tally = tallyOf(result.text);
  entry.commit = commitOf(result.text);
  if (entry.commit && !entry.gist) {
    const subject = result.text.slice(
      result.text.indexOf(`${entry.commit}] `) + entry.commit.length + 2,
    );
    entry.gist = oneLine(subject.split('\n', 1)[0] ?? '', GIST);
  }
}

/** The skeleton of a redacted event. Shortening happens only here, after redaction. */
export function entryOf(event: LogEvent): Entry {
  const entry = bareEntry(event);
  entry.origin = originOf(event);
  switch (event.kind) {
    case 'prompt': {
      entry.gist =
        oneLine(event.headline ?? event.text, PROMPT_GIST) || (event.images ? '(image)' : '');
      const request = event.headline ?? requestIn(event.text, !!entry.origin);
      if (request !== entry.gist && !event.shared) entry.request = oneLine(request, PROMPT_GIST);
      break;
    }
    case 'reply': {
      const question = findQuestion(event.text);
      entry.questions = question && [summarizeQuestion(question)];
      entry.gist = proseGist(event.text);
      Object.assign(entry, wordsOfReply(event.text));
      break;
    }
    case 'call':
      describeCall(entry, event);
      break;
    case 'result':
      describeResult(entry, event);
      break;
    case 'note':
      entry.gist = proseGist(event.text);
      break;
    case 'topic':
      entry.gist = oneLine(event.label, PROMPT_GIST);
      break;
    case 'link':
      entry.rewrites = event.rewrite && true;
  }
  return event.shared ? Object.assign(entry, event.shared) : entry;
}
