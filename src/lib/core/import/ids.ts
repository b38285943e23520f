import { digest } from '../model/digest';
import type { LogEvent } from '../model/events';
import type { ThreadHeader } from '../model/thread';

export function digestHeader({ id, aliases, anchors, parent }: ThreadHeader): ThreadHeader {
  return {
    id: digest(id),
    aliases: aliases?.map(digest),
    anchors: anchors?.map(digest),
    parent: parent && {
      ...parent,
      thread: digest(parent.thread),
      call: parent.call && digest(parent.call),
    },
  };
}

export function joinsOf({ id, aliases = [], anchors = [], parent }: ThreadHeader): string[] {
  return [id, ...aliases, ...anchors, ...(parent ? [parent.thread] : [])];
}

/** Replaces, in place, every id that an event holds. */
export function digestIds(event: LogEvent): void {
  event.id = digest(event.id);
  if (event.parent !== null) event.parent = digest(event.parent);
  if (event.usage) event.usage = { ...event.usage, key: digest(event.usage.key) };
  if ('callId' in event && event.callId !== undefined) event.callId = digest(event.callId);
  if (event.kind === 'call') event.within &&= digest(event.within);
  else if (event.kind === 'compaction') event.keptFrom &&= digest(event.keptFrom);
  else if (event.kind === 'link') {
    event.bookmark &&= { ...event.bookmark, event: digest(event.bookmark.event) };
    event.rewrite &&= { ...event.rewrite, event: digest(event.rewrite.event) };
  } else if (event.kind === 'result') {
    event.thread &&= digest(event.thread);
    event.fullOutput &&= digest(event.fullOutput);
  }
}
