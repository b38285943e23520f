/**
 * The share file, from which its JSON Schema is generated. It holds each field of the model that
 * may leave. Files outlive the model: a field may be added, but none may change its meaning.
 */
import * as v from 'valibot';
import { EVENT_KINDS, EVENTS, type LogEvent } from './events';
import { LAST_DATE, LEVELS, type Field, type Level } from './field';
import { schemasOf, valueSchema, type Spelling } from './schema';
import { SHARED, type Shared } from './shared';
import { THREAD_DETAILS, type ThreadDetails } from './thread';
import { NODE, type TreeNode } from './tree';

export const SHARE_FORMAT = 'coppice-share';
export const SHARE_VERSION = 2;

type Unlinked<Event> = Event extends unknown ? Omit<Event, 'parent' | 'shared'> : never;

export type ShareEvent = Unlinked<LogEvent> & {
  parent?: string;
  node?: string;
  subagent?: string;
  summary?: Shared;
};
export type ShareNode = Omit<TreeNode, 'parent'> & { parent?: string; last?: string };

/** As it is read. The written file leaves out the texts and lists above its level. */
export interface ShareFile {
  format: typeof SHARE_FORMAT;
  version: number;
  level: Level;
  session: ThreadDetails & { agent: string };
  nodes: ShareNode[];
  subagents: { id: string; call?: string; parent?: string }[];
  events: ShareEvent[];
}

const about = (schema: v.GenericSchema, text: string): v.GenericSchema =>
  v.pipe(schema, v.description(text));

const within = (limit: number): v.GenericSchema =>
  v.pipe(v.number(), v.minValue(-limit), v.maxValue(limit));

const Id = about(
  v.pipe(v.string(), v.regex(/^\d{1,9}(\.([a-z]{1,12}|\d{1,6})){0,2}$/)),
  'Means nothing outside this file. A node that an event opens has its id, or that and a suffix.',
);
const link = v.optional(Id);
const Time = about(within(LAST_DATE), 'Milliseconds since 1970.');
const Amount = within(Number.MAX_SAFE_INTEGER);

const SPELLING: Spelling = {
  id: Id,
  node: Id,
  number: () => Amount,
  time: () => Time,
  includes: ({ reach }) => reach !== 'library',
};

/** A text, list or count of an event or node may be left out, and is then empty. */
function omissible(field: Field): v.GenericSchema {
  const value = valueSchema(field, SPELLING);
  if (field.isOptional || field.isNullable) return v.optional(value);
  if (field.isList) return v.optional(value, []);
  if (field.holds === 'text') return v.optional(value, '');
  return field.holds === 'number' ? v.optional(value, 0) : value;
}

const Summary = about(
  v.object(schemasOf(SHARED, SPELLING)),
  'What is known of text that was left out.',
);

const Event = v.variant(
  'kind',
  EVENT_KINDS.map((kind) =>
    v.object({
      kind: v.literal(kind),
      ...schemasOf(EVENTS[kind], SPELLING, omissible),
      node: about(link, 'The innermost node that shows it.'),
      subagent: about(link, 'The subagent to which it belongs.'),
      summary: v.optional(Summary),
    }),
  ),
);

const Node = v.object({
  ...schemasOf(NODE, SPELLING, omissible),
  number: v.optional(v.pipe(v.string(), v.regex(/^\d{1,9}(\.\d{1,9})*$/))),
  last: about(link, 'The last event of the history that continuing from this node hands on.'),
});

export const ShareSchema = v.pipe(
  v.object({
    format: v.literal(SHARE_FORMAT),
    version: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(SHARE_VERSION)),
    level: about(v.picklist(LEVELS), 'How much text it holds.'),
    session: v.object({ agent: v.string(), ...schemasOf(THREAD_DETAILS, SPELLING) }),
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
) as unknown as v.GenericSchema<unknown, ShareFile>;

/** Written once in the JSON Schema, and referred to. */
export const DEFINITIONS = { Id, Time, Amount, Summary, Node, Event };
