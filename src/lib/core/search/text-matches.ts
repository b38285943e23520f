import type { BodyPart } from '../chunks/chunk';
import { unpackBody } from '../chunks/repeats';
import { mayBeCorrection } from '../facts/corrections';
import type { CallEvent, LogEvent, NoteKind } from '../model/events';
import type { Mark } from '../model/mark';
import { ROOT_ID } from '../model/tree';
import type { Redacted } from '../redact/redactor';
import type { Match } from './hit';
import { addedLine } from './makers';
import { fieldsOf, type Matcher } from './matcher';
import { isInPeriod, type Query } from './query';
import { chunksOf, isSubagent, joinTarget, type ReadParts, type Target } from './target';

const LABELS: Partial<Record<LogEvent['kind'] | NoteKind, string>> = {
  prompt: 'Prompt',
  interjection: 'Prompt',
  reply: 'Reply',
  thinking: 'Thinking',
  compaction: 'Summary',
  summary: 'Summary',
  'branch-summary': 'Summary',
  report: 'Report',
  error: 'Error',
  topic: 'Topic',
  link: 'Label',
  result: 'Output',
  output: 'Output',
  'command-output': 'Output',
};

function labelOf(event: LogEvent, inSubagent: boolean): string {
  if (event.kind === 'call') return event.tool;
  if (event.kind === 'prompt' && inSubagent) return 'Task';
  return LABELS[event.kind === 'note' ? event.note : event.kind] ?? 'Notice';
}

/** Of a topic, what the user has not replaced or deleted. */
function shownFields(event: LogEvent, marks: Mark[]): (string | undefined)[] {
  const mark = event.kind === 'topic' && marks.find(({ node }) => node === event.id);
  if (!mark) return fieldsOf(event);
  const replaced = [mark.label, mark.text];
  return mark.removed ? [] : fieldsOf(event).filter((_, index) => replaced[index] === undefined);
}

/** A session's first prompt has nothing to correct. */
const isOfKind = (event: LogEvent, query: Query): boolean =>
  !query.isPrompt ||
  ((event.kind === 'prompt' || (event.kind === 'note' && event.note === 'interjection')) &&
    (!query.isCorrection || (!!event.parent && mayBeCorrection(event.text))));

/** A fork can repeat its history under new ids, and a log can rewrite a record. */
const mayHoldStaleEvents = ({ threads }: Target, bodies: string[]): boolean =>
  threads.filter(({ parent }) => (parent?.relation ?? 'fork') === 'fork').length > 1 ||
  bodies.some((json) => json.includes('"revision":'));

/** The events that hold the terms, each once. `bodies` holds one part of `chunksOf(target)`. */
export async function textMatches(
  target: Target,
  bodies: Redacted<string>[],
  { query, matcher, part, read }: Scanning,
): Promise<Match[]> {
  const matches = new Map<string, Match>();
  const pairs = part === 'work' && matcher.hasSeveral;
  if (pairs && !matcher.mayBeIn(bodies)) return [];
  // A call and its result stand in one chunk, or in two that follow each other.
  const spans = bodies.map((_, index) => matcher.mayBeIn(bodies.slice(index, index + 1 + +pairs)));
  const candidates = bodies.map(
    (json, index) => (spans[index] || (pairs && spans[index - 1])) && json,
  );
  if (!candidates.some(Boolean)) return [];
  const joined =
    mayHoldStaleEvents(target, bodies) &&
    (target.events ?? (await joinTarget(target, await read(chunksOf(target), 'entries'))));
  const owners = target.threads.flatMap((thread) => thread.chunks.map(() => thread));
  const calls = new Map<string, CallEvent>();
  for (const [index, thread] of owners.entries()) {
    const json = candidates[index];
    const inSubagent = isSubagent(thread, target);
    if (!json || (query.isPrompt && inSubagent)) continue;
    for (const event of unpackBody(json)) {
      if (matches.has(event.id) || !isOfKind(event, query)) continue;
      if (!isInPeriod(query, event.time ?? target.summary.end)) continue;
      if (query.forModel && event.private) continue;
      const current = joined ? joined.get(event.id)?.entry : event;
      if (!current || current.revision !== event.revision) continue;
      if (event.kind === 'call') calls.set(event.callId, event);
      const call = event.kind === 'result' ? calls.get(event.callId) : undefined;
      const ofCall = call && matches.get(call.id);
      // An edit that failed wrote nothing.
      if (ofCall?.isMaker && 'status' in event && event.status !== 'ok')
        Object.assign(ofCall, { isMaker: undefined, paths: undefined, label: call?.tool });
      const fields = shownFields(event, target.marks);
      const withCall = pairs && call && !ofCall;
      const source = matcher.best(withCall ? [...fields, ...fieldsOf(call)] : fields)?.source;
      if (source === undefined) continue;
      const wrote =
        event.kind === 'call' && query.sought?.kind === 'line' && addedLine(event, matcher);
      if (wrote) {
        const made = { label: 'Wrote', source: wrote.line, paths: [wrote.path], isMaker: true };
        matches.set(event.id, { event: event.id, part, inSubagent, ...made });
        continue;
      }
      const shownAt = (event.kind === 'link' && event.bookmark?.event) || event.id;
      const label = labelOf(event, inSubagent);
      matches.set(event.id, { event: shownAt, part, label, source, inSubagent });
    }
  }
  return [...matches.values()].sort((a, b) => +!!b.isMaker - +!!a.isMaker);
}

export interface Scanning {
  query: Query;
  matcher: Matcher;
  part: BodyPart;
  read: ReadParts;
}

/** What the user wrote in Coppice. */
export function markMatches({ marks }: Target, { matcher, query }: Scanning): Match[] {
  return marks.flatMap(({ node, label, text, note, byModel, removed, added }) => {
    const fields = [
      query.forModel ? undefined : note,
      label,
      text,
      byModel?.label,
      byModel?.summary,
      byModel?.consequences,
    ];
    const best = !removed && matcher.best(fields);
    if (!best) return [];
    const name = node === ROOT_ID ? 'Title' : 'Your label';
    const own = added ? `Your ${added.kind}` : 'Topic';
    return {
      node,
      part: 'talk',
      label: ['Your note', added ? own : name, own][best.index] ?? 'By a model',
      source: best.source,
    };
  });
}

export function titleMatches({ summary, marks }: Target, matcher: Matcher): Match[] {
  const isRenamed = marks.some(({ node, label }) => node === ROOT_ID && label);
  const best = !isRenamed && matcher.best([summary.title]);
  return best ? [{ node: ROOT_ID, part: 'talk', label: 'Title', source: best.source }] : [];
}
