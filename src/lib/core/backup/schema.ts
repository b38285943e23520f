import * as v from 'valibot';
import type { Mark } from '../model/mark';
import type { Thread, ThreadFacts, ThreadParent } from '../model/thread';
import { EventSchema, place } from './event-schema';
import { amount, figure, flag, id, link, moment, nodeId, text, time, type Fields } from './fields';

export type ThreadRecord = Omit<Thread, 'chunks' | 'rules'>;

const ids = v.array(id);

const facts = v.object({
  ...place,
  nativeId: text,
  name: text,
  title: text,
  repository: text,
  model: text,
  costUsd: figure,
  started: time,
  sharedFrom: text,
  leftOut: text,
} satisfies Fields<ThreadFacts>);

const parent = v.object({
  thread: id,
  relation: v.picklist(['subagent', 'fork', 'companion']),
  call: link,
  beforeOrdinal: figure,
} satisfies Fields<ThreadParent>);

const problem = v.object({
  line: amount,
  kind: v.picklist(['broken', 'unknown', 'repeated', 'missing-parent', 'cycle', 'cut']),
  detail: v.string(),
});

const ThreadSchema = v.object({
  id,
  aliases: v.optional(ids),
  anchors: v.optional(ids),
  joins: ids,
  parent: v.optional(parent),
  format: v.pipe(v.string(), v.regex(/^[a-z-]{1,16}$/)),
  agent: v.string(),
  facts,
  fileName: v.string(),
  parentName: text,
  problems: v.array(problem),
} satisfies Fields<ThreadRecord>);

const MarkSchema = v.object({
  thread: id,
  node: nodeId,
  star: flag,
  label: text,
  text,
  note: text,
  byModel: v.optional(
    v.object({ label: text, summary: text, consequences: text, recommended: flag }),
  ),
  added: v.optional(v.object({ kind: v.picklist(['topic', 'branch', 'insight']), time: moment })),
  parent: v.optional(nodeId),
  removed: flag,
  picks: v.optional(v.array(v.object({ mode: v.picklist(['continue', 'fork']), time: moment }))),
  seenAs: v.optional(v.object({ number: text, label: v.string() })),
} satisfies Fields<Mark>);

/** A line inside a session's block. Events and marks follow their thread. */
export const RecordSchema = v.variant('type', [
  v.object({ type: v.literal('event'), event: EventSchema }),
  v.object({ type: v.literal('thread'), thread: ThreadSchema }),
  v.object({ type: v.literal('mark'), mark: MarkSchema }),
]);

export type BackupRecord = v.InferOutput<typeof RecordSchema>;
