/** A history in the least that every agent understands. */

interface Text {
  /** A `summary` is the user's, and stands for all that came before a compaction. */
  kind: 'user' | 'summary' | 'assistant';
  text: string;
}

/** A call with its result, so that nothing can come between the two. */
export interface ToolUse {
  kind: 'tool';
  name: string;
  input: Record<string, unknown>;
  output: string;
  failed: boolean;
}

export type Item = Text | ToolUse;

interface Call extends ToolUse {
  id: string;
}

/** What a writer gets: it opens with the user, and ends with the assistant's words. */
export type Message =
  { role: 'user'; texts: string[] } | { role: 'assistant'; texts: string[]; call?: Call };

/** Joins neighbours of one role, since some providers want the roles to alternate. */
export function toMessages(items: Item[], newCallId: () => string): Message[] {
  const messages: Message[] = [];
  for (const item of items) {
    if (item.kind !== 'tool' && !item.text.trim()) continue;
    const role = item.kind === 'user' || item.kind === 'summary' ? 'user' : 'assistant';
    const last = messages.at(-1);
    const message: Message = last?.role === role && !('call' in last) ? last : { role, texts: [] };
    if (message !== last) messages.push(message);
    if (item.kind === 'tool') Object.assign(message, { call: { ...item, id: newCallId() } });
    else message.texts.push(item.text);
  }
  return messages;
}
