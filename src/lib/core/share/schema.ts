/**
 * The share file, from which its JSON Schema is generated. It names no type of the model, because
 * files outlive it: a field may be added, but none may change its meaning within a version.
 */
import * as v from 'valibot';

export const SHARE_FORMAT = 'coppice-share';
export const SHARE_VERSION = 1;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- valibot infers it
const about = <Schema extends v.GenericSchema>(schema: Schema, text: string) =>
  v.pipe(schema, v.description(text));

const LAST_DATE = 8.64e15;
const LARGEST = Number.MAX_SAFE_INTEGER;

const text = v.optional(v.string());
const body = v.optional(v.string(), '');
const flag = v.optional(v.literal(true));
const amount = v.pipe(v.number(), v.minValue(-LARGEST), v.maxValue(LARGEST));
const figure = v.optional(amount);

const Id = about(
  v.pipe(v.string(), v.regex(/^\d{1,9}(\.([a-z]{1,12}|\d{1,6})){0,2}$/)),
  'Means nothing outside this file. A node that an event opens has its id, or that and a suffix.',
);
const link = v.optional(Id);
const Time = about(
  v.pipe(v.number(), v.minValue(-LAST_DATE), v.maxValue(LAST_DATE)),
  'Milliseconds since 1970.',
);
const time = v.optional(Time);

// prettier-ignore
const Meaning = v.picklist([
  'read', 'edit', 'run', 'search', 'fetch', 'delegate', 'plan', 'ask', 'todo', 'other',
]);
const Input = v.picklist(['typed', 'queued', 'command', 'local', 'shell', 'plan']);
const action = v.picklist(['create', 'update', 'delete']);
const images = v.optional(v.array(v.object({ mediaType: v.string(), bytes: amount })));

const Change = about(
  v.object({ path: v.string(), action, before: text, after: text, patch: text }),
  'Holds unified hunks in patch, or before and after, or neither where they were left out.',
);
const changes = v.optional(v.array(Change));

const Todos = v.object({
  replace: v.boolean(),
  items: v.array(
    v.object({
      id: text,
      text,
      status: v.optional(v.picklist(['pending', 'active', 'done', 'removed'])),
    }),
  ),
});

const Summary = about(
  v.object({
    gist: text,
    signature: about(link, 'Equal for calls with the same tool and arguments.'),
    changes: v.optional(
      v.array(v.object({ path: v.string(), action, added: amount, removed: amount })),
    ),
    questions: v.optional(v.array(v.object({ text: v.string(), options: v.array(v.string()) }))),
    tally: v.optional(v.object({ passed: amount, failed: amount })),
    commit: text,
  }),
  'What is known of text that was left out.',
);

const Usage = about(
  v.object({ key: Id, input: amount, output: amount, model: text, costUsd: figure }),
  'Tokens of a model call. Of equal keys, only the largest output counts.',
);
const Place = v.object({ folder: text, branch: text, commit: text });

const common = {
  id: Id,
  parent: about(link, 'The event before this one in the history.'),
  node: about(link, 'The innermost node that shows it.'),
  subagent: about(link, 'The subagent to which it belongs.'),
  time,
  usage: v.optional(Usage),
  place: v.optional(Place),
  summary: v.optional(Summary),
  inferred: flag,
  endsTurn: flag,
  opensBranch: flag,
  private: flag,
};

const Event = v.variant('kind', [
  v.object({
    ...common,
    kind: v.literal('prompt'),
    input: Input,
    text: body,
    headline: text,
    images,
  }),
  v.object({ ...common, kind: v.picklist(['reply', 'thinking']), text: body }),
  v.object({
    ...common,
    kind: v.literal('call'),
    callId: Id,
    within: link,
    tool: body,
    meaning: Meaning,
    subject: body,
    args: v.optional(v.array(v.object({ name: v.string(), value: v.string(), json: flag })), []),
    changes,
    questions: v.optional(
      v.array(
        v.object({
          text: v.string(),
          options: v.array(v.object({ label: v.string(), description: text })),
        }),
      ),
    ),
    text,
    todos: v.optional(Todos),
  }),
  v.object({
    ...common,
    kind: v.literal('result'),
    callId: Id,
    status: v.picklist(['ok', 'error', 'denied', 'failed', 'cancelled']),
    text: body,
    durationMs: figure,
    images,
    feedback: text,
    answers: v.optional(v.array(v.string())),
    changes,
    todos: v.optional(Todos),
    thread: about(link, 'The subagent that the call started, which may not be in the file.'),
    background: flag,
    fullOutput: about(link, 'The output event with the whole text.'),
  }),
  v.object({
    ...common,
    kind: v.literal('compaction'),
    text: body,
    tokensBefore: figure,
    keptFrom: link,
  }),
  v.object({
    ...common,
    kind: v.literal('note'),
    // prettier-ignore
    note: v.picklist([
      'interrupt', 'error', 'summary', 'branch-summary', 'report', 'command-output', 'observation',
      'decision', 'approval', 'connection', 'artifact', 'info', 'unknown',
    ]),
    text: body,
    callId: link,
  }),
  v.object({
    ...common,
    kind: v.literal('topic'),
    label: body,
    text: body,
    briefs: v.optional(v.object({ continue: v.string(), fork: v.string() })),
  }),
  v.object({ ...common, kind: v.literal('output'), text: body }),
  v.object({ ...common, kind: v.literal('link') }),
]);

const number = v.pipe(v.string(), v.regex(/^\d{1,9}(\.\d{1,9})*$/));

const Node = v.object({
  id: Id,
  parent: link,
  // prettier-ignore
  kind: v.picklist([
    'session', 'chapter', 'turn', 'work', 'reply', 'decision', 'subagent', 'compaction', 'note',
    'option', 'topic', 'branch', 'insight',
  ]),
  number: v.optional(number),
  label: v.string(),
  hint: text,
  last: about(link, 'The last event of the history that continuing from this node hands on.'),
  aside: v.optional(v.picklist(['abandoned', 'fork', 'explored', 'not-taken'])),
  inferred: flag,
  tip: flag,
  taken: flag,
  starred: flag,
  bookmark: text,
  start: time,
  end: time,
  calls: v.optional(amount, 0),
  failed: v.optional(amount, 0),
  files: v.optional(v.array(v.string())),
  added: figure,
  removed: figure,
  outputTokens: figure,
  contextTokens: figure,
  check: v.optional(v.object({ ok: v.boolean(), passed: figure, failed: figure })),
  commit: text,
  input: v.optional(Input),
  meaning: v.optional(Meaning),
  turns: v.optional(v.strictTuple([v.string(), v.string()])),
});

export const ShareSchema = v.pipe(
  v.object({
    format: v.literal(SHARE_FORMAT),
    version: v.literal(SHARE_VERSION),
    level: about(v.picklist(['outline', 'conversation', 'tools']), 'How much text it holds.'),
    session: v.object({
      agent: v.string(),
      ...Place.entries,
      model: text,
      costUsd: figure,
      started: time,
    }),
    nodes: about(
      v.pipe(v.array(Node), v.minLength(1)),
      'The tree, each node after its parent. The first is the root, and its label the title.',
    ),
    subagents: v.optional(
      v.array(
        v.object({
          id: Id,
          call: about(link, 'The callId that started it.'),
          parent: about(link, 'The subagent that made this call.'),
        }),
      ),
      [],
    ),
    events: v.array(Event),
  }),
  v.title('Coppice share file'),
);

/** Written once in the JSON Schema, and referred to. */
export const DEFINITIONS = { Id, Time, Usage, Place, Summary, Change, Todos, Node, Event };

/** As it is written, without what has a default. */
export type ShareFile = v.InferInput<typeof ShareSchema>;
export type ShareNode = ShareFile['nodes'][number];
export type ShareEvent = ShareFile['events'][number];
export type Level = ShareFile['level'];

/** As it is read. */
export type ReadShare = v.InferOutput<typeof ShareSchema>;
