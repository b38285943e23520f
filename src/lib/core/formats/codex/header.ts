import { digest } from '../../model/digest';
import type { ThreadHeader, ThreadParent } from '../../model/thread';
import { asNumber, asObject, asString, asText, toText, type JsonObject } from '../json';
import { UUID } from './history';
import { threadKey } from './output';

/** Other files name a reverted rollout by this second id, which is written nowhere else. */
const REVERT_NAME = /[0-9a-f]{12}_([0-9a-f]{8}-[0-9a-f-]{27})[^/]*$/i;

function parentOf(meta: JsonObject, isRevert: boolean): ThreadParent | undefined {
  const base = asObject(meta.history_base);
  const baseId = asString(base.thread_id);
  const spawn = asObject(asObject(asObject(meta.source).subagent).thread_spawn);
  const spawner = asString(spawn.parent_thread_id) ?? asString(meta.parent_thread_id);
  if (spawner) return { thread: threadKey(spawner), relation: 'subagent' };
  if (baseId) {
    const beforeOrdinal = asNumber(base.end_ordinal_exclusive);
    return { thread: threadKey(baseId), relation: 'fork', beforeOrdinal };
  }
  if (isRevert) return { thread: threadKey(asText(meta.id)), relation: 'fork', beforeOrdinal: 0 };
  const source = asString(meta.forked_from_id);
  return source ? { thread: threadKey(source), relation: 'fork' } : undefined;
}

/** `first` is the file's first record, which holds `meta` or is it. */
export function threadHeader(first: JsonObject, meta: JsonObject, path: string): ThreadHeader {
  const key = threadKey(asString(meta.id) ?? asText(meta.timestamp));
  const base = asObject(meta.history_base);
  const isPaginated = meta.history_mode === 'paginated' || base.thread_id !== undefined;
  if (!isPaginated && UUID.test(asText(meta.id))) return { id: key, parent: parentOf(meta, false) };
  // A revert is a new file with the same id, and an id that was scrubbed may be any file's.
  const rollout = REVERT_NAME.exec(path)?.[1];
  const isRevert =
    !!rollout || (!!base.thread_id && (base.thread_id === meta.id || !meta.forked_from_id));
  return {
    id: `${key}@${digest(toText(first))}`,
    aliases: rollout ? [threadKey(rollout)] : isRevert ? [] : [key],
    anchors: [key],
    parent: parentOf(meta, isRevert),
  };
}
