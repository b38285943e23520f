import { mapText } from '../redact/walk';
import { hitOf, type Hit } from '../search/hit';
import type { Outgoing } from './outgoing';

/** Every text, as it may leave, of the place where a hit was found. */
async function textsAt({ session, nodes, load }: Outgoing, hit: Hit): Promise<string[]> {
  const event = session.events.get(hit.event ?? '');
  const call = event?.call ?? event;
  const output = session.events.get(call?.result?.entry.fullOutput ?? '');
  const events = [event, call, call?.result, output].flatMap((one) => one ?? []);
  const place = hit.event
    ? await load([...new Set(events)].filter(({ entry }) => !entry.private))
    : [nodes.find(({ id }) => id === hit.node)?.mark, session.summary];
  const texts: string[] = [];
  mapText(place, (text) => (texts.push(text), text));
  return texts;
}

/**
 * Search reads stored text, so each hit is found again in the outgoing text and cut from that. One
 * that is not there was on something masked or withheld, and even its presence would tell of it.
 */
export async function leavingHits(
  out: Outgoing,
  hits: Hit[],
): Promise<{ hit: Hit; text: string }[]> {
  const shown: { hit: Hit; text: string }[] = [];
  for (const hit of hits) {
    const texts = await textsAt(out, hit);
    const terms = [...new Set(hit.ranges.map((range) => hit.text.slice(...range).toLowerCase()))];
    const holds = (parts: string[]) => (text: string) => {
      const flat = text.replace(/\s+/g, ' ').toLowerCase();
      return parts.every((part) => flat.includes(part));
    };
    const isIntact = texts.some(holds([hit.text.replace(/^…|…$/g, '').toLowerCase()]));
    const source = terms.length ? texts.find(holds(terms)) : undefined;
    const text = isIntact ? hit.text : source && hitOf({ ...hit, source }, terms).text;
    if (text) shown.push({ hit, text });
  }
  return shown;
}
