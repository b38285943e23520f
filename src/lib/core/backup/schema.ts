import * as v from 'valibot';
import { EVENT_KINDS, EVENTS, type LogEvent } from '../model/events';
import { LAST_DATE, type Field } from '../model/field';
import { MARK, type Mark } from '../model/mark';
import { MemorySchema, type Memory } from '../model/memory';
import { schemasOf, type Spelling } from '../model/schema';
import { THREAD, upgradeThread, type ThreadRecord } from '../model/thread';

export type BackupThread = ThreadRecord & { memory?: Memory };

/** A line inside a session's block. Events and marks follow their thread. */
export type BackupRecord =
  | { type: 'event'; event: LogEvent }
  | { type: 'thread'; thread: BackupThread }
  | { type: 'mark'; mark: Mark };

const DIGEST = '[0-9a-f]{16}';
const NODE_ID = String.raw`^(session|${DIGEST})(\.([a-z]{1,12}|\d{1,6}|${DIGEST})){0,4}$`;

/** JSON has no NaN. An odd number from a log is tolerated, so that its session is still restored. */
const within =
  (limit: number) =>
  ({ isOptional }: Field): v.GenericSchema => {
    const number = v.pipe(v.number(), v.minValue(-limit), v.maxValue(limit));
    return isOptional ? v.fallback(v.optional(number), undefined) : v.fallback(number, 0);
  };

const SPELLING: Spelling = {
  // Readers leave an id empty where the log does.
  id: v.pipe(v.string(), v.regex(new RegExp(`^(${DIGEST})?$`))),
  node: v.pipe(v.string(), v.regex(new RegExp(NODE_ID))),
  number: within(Number.MAX_VALUE),
  time: within(LAST_DATE),
  includes: () => true,
};

const Event = v.variant(
  'kind',
  EVENT_KINDS.map((kind) =>
    v.object({ kind: v.literal(kind), ...schemasOf(EVENTS[kind], SPELLING) }),
  ),
);

const Thread = v.object({
  ...schemasOf(THREAD, SPELLING),
  memory: v.optional(MemorySchema),
  format: v.pipe(v.string(), v.regex(/^[a-z-]{1,16}$/)),
});

export const RecordSchema = v.variant('type', [
  v.object({ type: v.literal('event'), event: Event }),
  v.object({
    type: v.literal('thread'),
    thread: v.pipe(
      v.looseObject({}),
      v.transform(upgradeThread),
      Thread as v.GenericSchema<Record<string, unknown>>,
    ),
  }),
  v.object({ type: v.literal('mark'), mark: v.object(schemasOf(MARK, SPELLING)) }),
]) as unknown as v.GenericSchema<unknown, BackupRecord>;
