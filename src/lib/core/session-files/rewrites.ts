import type { LogEvent } from '../model/events';
import type { LinkedEvent, LoadEvents } from '../model/session';

/** By event id: the text that the model saw in its place, if any. */
type Rewrites = Map<string, string | undefined>;

/** The edits that an agent made to its own context. The newest for an event counts. */
export async function rewritesIn(context: LinkedEvent[], load: LoadEvents): Promise<Rewrites> {
  const places = new Map(context.map(({ entry }, index) => [entry.id, index]));
  const texts: Rewrites = new Map();
  for (const link of await load(context.filter(({ entry }) => entry.rewrites))) {
    if (link.kind !== 'link' || !link.rewrite) continue;
    const { event, count, text } = link.rewrite;
    const end = (places.get(event) ?? -1) + 1;
    for (const { entry } of context.slice(Math.max(0, end - count), end))
      texts.set(entry.id, entry.id === event ? text : undefined);
  }
  return texts;
}

/** An event as the model saw it last, if it still did. */
export function rewritten(event: LogEvent, texts: Rewrites): LogEvent | undefined {
  if (!texts.has(event.id)) return event;
  const text = texts.get(event.id);
  if (text === undefined) return undefined;
  if (event.kind === 'prompt' || event.kind === 'result')
    return { ...event, text, images: undefined };
  if (event.kind === 'note' && event.note === 'info') return { ...event, text };
  return { kind: 'reply', id: event.id, parent: event.parent, text };
}
