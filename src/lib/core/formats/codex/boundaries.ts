import type { Boundaries } from '../format';
import { asObject, asText } from '../json';

/**
 * A header begins another rollout, with two exceptions. A fork opens with copies of its ancestors'
 * headers, and a rollout may repeat any of its headers later on, with a later time.
 */
export function boundaries(): Boundaries {
  const threads = new Set<unknown>();
  let isForkOpening = false;
  let lastTime = '';
  return (record) => {
    const time = asText(record.timestamp);
    const meta =
      record.type === 'session_meta'
        ? asObject(record.payload)
        : !record.type && 'instructions' in record && record;
    const isOwn =
      !meta || !threads.size || isForkOpening || (threads.has(meta.id) && time >= lastTime);
    if (meta) threads.add(meta.id);
    isForkOpening = !!meta && (isForkOpening || !!meta.forked_from_id);
    lastTime = time || lastTime;
    return isOwn ? 'same' : 'next';
  };
}
