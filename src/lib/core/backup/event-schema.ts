import * as v from 'valibot';
import type * as Model from '../model/events';
import type { Drawn, Shared } from '../model/shared';
import type { TreeNode } from '../model/tree';
import { amount, figure, flag, id, link, nodeId, text, time, type Fields } from './fields';

export const place = { folder: text, branch: text, commit: text } satisfies Fields<Model.Place>;

const input = v.picklist(['typed', 'queued', 'command', 'local', 'shell', 'plan']);
// prettier-ignore
const meaning = v.picklist([
  'read', 'edit', 'run', 'search', 'fetch', 'delegate', 'plan', 'ask', 'todo', 'other',
]);
const texts = v.array(v.string());
const images = v.optional(v.array(v.object({ mediaType: v.string(), bytes: amount })));
const file = { path: v.string(), action: v.picklist(['create', 'update', 'delete']) };
const change = {
  ...file,
  before: text,
  after: text,
  patch: text,
} satisfies Fields<Model.FileChange>;
const changes = v.optional(v.array(v.object(change)));
const todo = v.object({
  id: text,
  text,
  status: v.optional(v.picklist(['pending', 'active', 'done', 'removed'])),
} satisfies Fields<Model.Todo>);
const todos = v.optional(v.object({ replace: v.boolean(), items: v.array(todo) }));
const choice = v.object({ label: v.string(), description: text } satisfies Fields<Model.Choice>);

const usage = v.object({
  key: id,
  input: amount,
  output: amount,
  model: text,
  costUsd: figure,
} satisfies Fields<Model.Usage>);

const shared = v.object({
  node: v.optional(nodeId),
  gist: text,
  signature: link,
  changes: v.optional(v.array(v.object({ ...file, added: amount, removed: amount }))),
  questions: v.optional(v.array(v.object({ text: v.string(), options: texts }))),
  tally: v.optional(v.object({ passed: amount, failed: amount })),
  commit: text,
} satisfies Fields<Shared>);

const node = v.object({
  id: nodeId,
  parent: v.nullable(nodeId),
  // prettier-ignore
  kind: v.picklist([
    'session', 'chapter', 'turn', 'work', 'reply', 'decision', 'subagent', 'compaction', 'note',
    'option', 'topic', 'branch', 'insight',
  ]),
  number: text,
  label: v.string(),
  hint: text,
  aside: v.optional(v.picklist(['abandoned', 'fork', 'explored', 'not-taken'])),
  inferred: flag,
  tip: flag,
  start: time,
  end: time,
  calls: amount,
  failed: amount,
  running: flag,
  files: v.optional(texts),
  added: figure,
  removed: figure,
  outputTokens: figure,
  contextTokens: figure,
  check: v.optional(v.object({ ok: v.boolean(), passed: figure, failed: figure })),
  commit: text,
  input: v.optional(input),
  meaning: v.optional(meaning),
  turns: v.optional(v.tuple([v.string(), v.string()])),
  taken: flag,
  bookmark: text,
  starred: flag,
} satisfies Fields<TreeNode>);

const base = {
  id,
  parent: v.nullable(id),
  inferred: flag,
  time,
  revision: figure,
  ordinal: figure,
  usage: v.optional(usage),
  place: v.optional(v.object(place)),
  endsTurn: flag,
  opensBranch: flag,
  private: flag,
  shared: v.optional(shared),
};
const said = { ...base, text: v.string() };

export const EventSchema: v.GenericSchema<unknown, Model.LogEvent> = v.variant('kind', [
  v.object({
    ...base,
    kind: v.literal('call'),
    callId: id,
    tool: v.string(),
    meaning,
    subject: v.string(),
    args: v.array(v.object({ name: v.string(), value: v.string(), json: flag })),
    within: link,
    changes,
    questions: v.optional(v.array(v.object({ text: v.string(), options: v.array(choice) }))),
    text,
    todos,
  } satisfies Fields<Model.CallEvent>),
  v.object({
    ...said,
    kind: v.literal('result'),
    callId: id,
    status: v.picklist(['ok', 'error', 'denied', 'failed', 'cancelled']),
    durationMs: figure,
    images,
    feedback: text,
    answers: v.optional(texts),
    changes,
    todos,
    thread: link,
    background: flag,
    fullOutput: link,
  } satisfies Fields<Model.ResultEvent>),
  v.object({
    ...base,
    kind: v.literal('link'),
    bookmark: v.optional(v.object({ event: id, text: v.string() })),
    rewrite: v.optional(v.object({ event: id, count: v.number(), text })),
    drawn: v.optional(v.object({ node, event: link } satisfies Fields<Drawn>)),
  } satisfies Fields<Model.LinkEvent>),
  v.object({
    ...said,
    kind: v.picklist(['reply', 'thinking', 'output']),
  } satisfies Fields<Model.ProseEvent> & Fields<Model.OutputEvent>),
  v.object({
    ...said,
    kind: v.literal('prompt'),
    input,
    headline: text,
    images,
  } satisfies Fields<Model.PromptEvent>),
  v.object({
    ...said,
    kind: v.literal('compaction'),
    tokensBefore: figure,
    keptFrom: link,
  } satisfies Fields<Model.CompactionEvent>),
  v.object({
    ...said,
    kind: v.literal('note'),
    // prettier-ignore
    note: v.picklist([
      'interrupt', 'error', 'summary', 'branch-summary', 'report', 'command-output', 'observation',
      'decision', 'approval', 'connection', 'artifact', 'info', 'unknown',
    ]),
    callId: link,
  } satisfies Fields<Model.NoteEvent>),
  v.object({
    ...said,
    kind: v.literal('topic'),
    label: v.string(),
    sourceId: text,
    metadata: text,
    briefs: v.optional(v.object({ continue: v.string(), fork: v.string() })),
  } satisfies Fields<Model.TopicEvent>),
]);
