import { messageOf } from './event-text';
import type { LogEvent } from './events';

/** Where in another session a brief or session file was made, so that its result can hang there. */
export interface Origin {
  thread: string;
  /** The last event of the history that was handed on; null for a fork of the first turn. */
  event: string | null;
  /** The id of the option node that is being explored. */
  option?: string;
}

const MARKER =
  /\(coppice origin ([0-9a-f]{16})\/([0-9a-f]{16}|start)(?:\/([0-9a-f]{16}[\w.]*))?\)/g;

const CLOSING_MARKER = new RegExp(`${MARKER.source}\\s*$`);

/** The line that a brief or a session file's last message carries into the new session's log. */
export function originMarker({ thread, event, option }: Origin): string {
  return `(coppice origin ${thread}/${event ?? 'start'}${option ? `/${option}` : ''})`;
}

/** The last marker wins, because a brief may quote an earlier one. */
function findOrigin(text: string): Origin | undefined {
  const [, thread, event, option] = [...text.matchAll(MARKER)].at(-1) ?? [];
  if (!thread || !event) return undefined;
  return { thread, event: event === 'start' ? null : event, option };
}

/**
 * A pasted brief is a prompt. A session file ends with a reply that no model wrote, so it cost no
 * tokens; a real reply that quotes a marker means nothing. Nor does one in a share file, which
 * must never choose a session to join.
 */
export function originOf(event: LogEvent): Origin | undefined {
  if (event.shared) return undefined;
  const isClosing =
    event.kind === 'reply' && !event.usage?.output && CLOSING_MARKER.test(event.text.slice(-100));
  if (event.kind === 'prompt') return findOrigin(messageOf(event));
  return isClosing ? findOrigin(event.text) : undefined;
}
