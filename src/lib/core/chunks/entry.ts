import { isCorrection, objectsIn, undoingIn } from '../facts/corrections';
import { findQuestion, type FoundQuestion } from '../facts/decisions/find';
import { heldBackBy } from '../facts/held-back';
import { summarizeChanges } from '../facts/line-counts';
import { readOutput } from '../facts/output';
import { opensPullRequest, printsFacts } from '../facts/programs';
import { readScript } from '../facts/script';
import { scriptOf } from '../facts/site';
import { digest } from '../model/digest';
import type { QuestionSummary } from '../model/shared';
import { bareEntry, type Entry } from '../model/entry';
import type { CallEvent, LogEvent, Question, ResultEvent, TodoChange } from '../model/events';
import { originOf } from '../model/origin';
import { wordsOfReply } from '../text/reply-words';
import { requestIn } from '../text/request-words';
import { oneLine } from '../text/shorten';
import { goalIn } from '../text/summary-words';

const GIST = 160;
/** Long enough to tell which option an answer names. */
const PROMPT_GIST = 240;

const summarizeQuestion = ({ text, options, unnumbered }: FoundQuestion): QuestionSummary => ({
  text: oneLine(text, GIST),
  options: options.map((option) => oneLine(option.label, GIST)),
  ...(unnumbered && { unnumbered }),
});

/** A plan that a reply proposes waits for approval, as one in a call does. */
const approvalOf = (plan: string): Question => ({
  text: `Plan: ${oneLine(plan.trimStart().split('\n', 1)[0] ?? '', GIST).replace(/^#+ (?:Plan: )?/, '')}`,
  options: [{ label: 'Approve' }, { label: 'Reject' }],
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
  const opened = opensPullRequest(call.tool) && call.args.find(({ name }) => name === 'title');
  const title =
    (opened ? opened.value : call.subject) ||
    (call.meaning === 'plan' && call.text?.trimStart().split('\n', 1)[0]) ||
    '';
  entry.gist = isPath
    ? oneLine(title, 1024)
    : oneLine(title.replace(/^#+ (?:Plan: )?/, ''), 2 * GIST);
  entry.tool = oneLine(call.tool, GIST);
  entry.purpose = call.purpose && oneLine(call.purpose, GIST);
  entry.signature = digest(call.tool + call.args.map((arg) => arg.name + arg.value).join());
  entry.task =
    call.meaning === 'delegate' && call.text ? oneLine(call.text, PROMPT_GIST) : undefined;
  entry.changes = call.changes && summarizeChanges(call.changes);
  if (call.meaning === 'run') {
    entry.folder = call.folder;
    if (call.subject) entry.script = readScript(call.subject, call.tool === 'PowerShell');
  }
  entry.questions = call.questions?.map(summarizeQuestion);
  entry.hasTodos = call.todos && true;
  entry.todos = call.todos && summarizeTodos(call.todos);
}

function describeResult(entry: Entry, result: ResultEvent, readsOutput: boolean): void {
  if (result.status !== 'ok')
    entry.gist = oneLine(
      (result.feedback ?? result.text).replace(/<\/?tool_use_error>/g, ''),
      GIST,
    );
  entry.heldBack = heldBackBy(entry.gist);
  if (result.status === 'denied' && objectsIn(result.feedback ?? '')) entry.objects = true;
  entry.changes = result.changes && summarizeChanges(result.changes);
  entry.answers = result.answers?.map((answer) => oneLine(answer, PROMPT_GIST));
  entry.hasTodos = result.todos && true;
  entry.todos = result.todos && summarizeTodos(result.todos);
  // In a share or a hidden event, an empty text may be one that was left out, which is not a silent command.
  if (readsOutput && (result.text || !(result.shared || result.private)))
    entry.output = readOutput(result.text, result.status !== 'ok');
}

/**
 * The skeleton of a redacted event. Shortening happens only here, after redaction.
 * `readsOutput` is false for a result whose call is known to give no facts.
 */
export function entryOf(event: LogEvent, readsOutput = true): Entry {
  const entry = bareEntry(event);
  entry.origin = originOf(event);
  switch (event.kind) {
    case 'prompt': {
      entry.gist =
        oneLine(event.headline ?? event.text, PROMPT_GIST) || (event.images ? '(image)' : '');
      entry.corrects = isCorrection(event.text) || undefined;
      entry.undid = entry.corrects && undoingIn(event.text);
      const request = event.headline ?? requestIn(event.text, !!entry.origin);
      if (request !== entry.gist && !event.shared) entry.request = oneLine(request, PROMPT_GIST);
      break;
    }
    case 'reply': {
      const question = event.isPlan ? approvalOf(event.text) : findQuestion(event.text);
      entry.questions = question && [summarizeQuestion(question)];
      entry.gist = proseGist(event.text);
      // A plan tells of work to come, so none of it is an outcome.
      if (!event.isPlan) Object.assign(entry, wordsOfReply(event.text));
      break;
    }
    case 'call':
      describeCall(entry, event);
      break;
    case 'result':
      describeResult(entry, event, readsOutput);
      break;
    case 'note':
      entry.gist = proseGist(event.text);
      if (event.note === 'summary') entry.request = goalIn(event.text);
      break;
    case 'compaction':
      entry.request = goalIn(event.text);
      break;
    case 'topic':
      entry.gist = oneLine(event.label, PROMPT_GIST);
      break;
    case 'link':
      entry.rewrites = event.rewrite && true;
  }
  return event.shared ? Object.assign(entry, event.shared) : entry;
}

/** `entryOf` for events in their order. It skips outputs that can hold no facts, such as a file's text. */
export function entryMaker(): (event: LogEvent) => Entry {
  const calls = new Map<string, Entry>();
  const mayTell = ({ callId, status }: ResultEvent): boolean => {
    const call = calls.get(callId);
    if (call?.meaning !== 'run') return !call || opensPullRequest(call.tool);
    return status !== 'ok' || scriptOf(call).some(printsFacts);
  };
  return (event) => {
    const entry = entryOf(event, event.kind === 'result' && mayTell(event));
    if (event.kind === 'call') calls.set(event.callId, entry);
    return entry;
  };
}
