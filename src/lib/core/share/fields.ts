/**
 * All that a share may hold. The type checker asks each field of the model to stand in one of
 * these tables, so a new field leaves only once somebody has said from which level on.
 */
import type { CallEvent, LogEvent, PromptEvent } from '../model/events';
import type { Mark } from '../model/mark';
import type { Shared } from '../model/shared';
import type { ThreadFacts } from '../model/thread';
import type { TreeNode } from '../model/tree';
import type { Level } from './schema';

/** An `id` is renumbered. What is `placed` is not copied: the share's builder works it out. */
type Withheld = 'never' | 'placed';
type Item<Value> = Value extends readonly (infer Each)[] ? Each : Value;
type Rule<Value> = [Item<Value>] extends [object]
  ? [Level, Fields<Item<Value>>] | Withheld
  : Level | 'id' | Withheld;
type Fields<Model> = { [Key in keyof Model]-?: Rule<NonNullable<Model[Key]>> };
type Table = { [field: string]: Level | 'id' | Withheld | [Level, Table] };

const PLACE = { folder: 'outline', branch: 'outline', commit: 'outline' } as const;

const COMMON: Fields<Pick<LogEvent, keyof LogEvent>> = {
  kind: 'outline',
  id: 'id',
  parent: 'placed',
  shared: 'placed',
  inferred: 'outline',
  time: 'outline',
  revision: 'never',
  ordinal: 'never',
  usage: [
    'outline',
    { key: 'id', input: 'outline', output: 'outline', model: 'outline', costUsd: 'outline' },
  ],
  place: ['outline', PLACE],
  endsTurn: 'outline',
  opensBranch: 'outline',
  private: 'outline',
};

const images: Fields<PromptEvent>['images'] = [
  'conversation',
  { mediaType: 'conversation', bytes: 'conversation' },
];

const changes: Fields<CallEvent>['changes'] = [
  'outline',
  { path: 'outline', action: 'outline', before: 'tools', after: 'tools', patch: 'tools' },
];

const todos: Fields<CallEvent>['todos'] = [
  'conversation',
  {
    replace: 'conversation',
    items: ['conversation', { id: 'conversation', text: 'conversation', status: 'conversation' }],
  },
];

export const EVENT_FIELDS: { [Kind in LogEvent['kind']]: Fields<LogEvent & { kind: Kind }> } = {
  prompt: { ...COMMON, input: 'outline', text: 'conversation', headline: 'conversation', images },
  reply: { ...COMMON, text: 'conversation' },
  thinking: { ...COMMON, text: 'conversation' },
  call: {
    ...COMMON,
    callId: 'id',
    within: 'id',
    tool: 'outline',
    meaning: 'outline',
    // A command can hold a whole file. Below this level only its first line's worth leaves.
    subject: 'tools',
    args: ['tools', { name: 'tools', value: 'tools', json: 'tools' }],
    changes,
    questions: [
      'conversation',
      {
        text: 'conversation',
        options: ['conversation', { label: 'conversation', description: 'conversation' }],
      },
    ],
    text: 'conversation',
    todos,
  },
  result: {
    ...COMMON,
    callId: 'id',
    status: 'outline',
    text: 'tools',
    durationMs: 'outline',
    images,
    feedback: 'conversation',
    answers: 'conversation',
    changes,
    todos,
    thread: 'id',
    background: 'outline',
    fullOutput: 'placed',
  },
  compaction: { ...COMMON, text: 'conversation', tokensBefore: 'outline', keptFrom: 'id' },
  note: { ...COMMON, note: 'outline', text: 'conversation', callId: 'id' },
  topic: {
    ...COMMON,
    label: 'outline',
    text: 'conversation',
    sourceId: 'never',
    metadata: 'never',
    briefs: 'placed',
  },
  output: { ...COMMON, text: 'tools' },
  link: { ...COMMON, bookmark: 'never', rewrite: 'never', drawn: 'never' },
};

export const SUMMARY_FIELDS: Fields<Shared> = {
  node: 'placed',
  gist: 'placed',
  signature: 'id',
  changes: [
    'outline',
    { path: 'outline', action: 'outline', added: 'outline', removed: 'outline' },
  ],
  questions: ['outline', { text: 'outline', options: 'outline' }],
  tally: ['outline', { passed: 'outline', failed: 'outline' }],
  commit: 'outline',
};

export const NODE_FIELDS: Fields<TreeNode> = {
  id: 'id',
  parent: 'id',
  kind: 'outline',
  number: 'outline',
  label: 'outline',
  hint: 'outline',
  aside: 'outline',
  inferred: 'outline',
  tip: 'outline',
  start: 'outline',
  end: 'outline',
  calls: 'outline',
  failed: 'outline',
  running: 'never',
  files: 'outline',
  added: 'outline',
  removed: 'outline',
  outputTokens: 'outline',
  contextTokens: 'outline',
  check: ['outline', { ok: 'outline', passed: 'outline', failed: 'outline' }],
  commit: 'outline',
  input: 'outline',
  meaning: 'outline',
  turns: 'outline',
  taken: 'outline',
  bookmark: 'outline',
  starred: 'outline',
};

export const FACT_FIELDS: Fields<ThreadFacts> = {
  ...PLACE,
  nativeId: 'never',
  name: 'placed',
  title: 'placed',
  repository: 'never',
  model: 'outline',
  costUsd: 'outline',
  started: 'outline',
  sharedFrom: 'placed',
  leftOut: 'never',
};

/** Marks do not leave as such: these parts of them shape the nodes. */
export const MARK_FIELDS: Fields<Mark> = {
  thread: 'never',
  node: 'outline',
  star: 'outline',
  label: 'outline',
  text: 'conversation',
  note: 'placed',
  byModel: [
    'outline',
    { label: 'outline', summary: 'never', consequences: 'never', recommended: 'never' },
  ],
  added: ['outline', { kind: 'outline', time: 'outline' }],
  parent: 'outline',
  removed: 'outline',
  picks: 'never',
  seenAs: 'never',
};

const LEVELS: Level[] = ['outline', 'conversation', 'tools'];

/** A new object with the fields that may leave at a level. */
export function pick(
  model: object,
  table: Table,
  level: Level,
  renumber: (id: string) => string,
): object {
  const allows = (from: Level): boolean => LEVELS.indexOf(from) <= LEVELS.indexOf(level);
  const picked: Record<string, unknown> = {};
  for (const field in table) {
    const rule = table[field] ?? 'never';
    const value: unknown = Reflect.get(model, field);
    if (value === undefined || value === null || rule === 'never' || rule === 'placed') continue;
    if (rule === 'id') picked[field] = renumber(String(value));
    else if (typeof rule === 'string') {
      if (allows(rule)) picked[field] = value;
    } else if (allows(rule[0])) {
      const inner = (item: object): object => pick(item, rule[1], level, renumber);
      picked[field] = Array.isArray(value) ? value.map(inner) : inner(value);
    }
  }
  return picked;
}
