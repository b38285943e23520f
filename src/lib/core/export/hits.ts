import { titleOf, type Outgoing } from '../outgoing/outgoing';
import { leavingHits } from '../outgoing/hits';
import type { Hit } from '../search/hit';
import { turnOf } from '../search/reading-order';
import { shorten } from '../text/shorten';
import { dayOf } from '../text/day';
import { inline, quote } from '../text/markdown';

const LONGEST_PROMPT = 2000;

/** One session's hits under its title. A prompt comes whole, so that a rule can be lifted from it. */
export async function hitsMarkdown(out: Outgoing<'agent'>, hits: Hit[]): Promise<string> {
  const { session, load, mask } = out;
  const blocks: string[] = [];
  for (const { hit, text } of await leavingHits(out, hits)) {
    const event = session.events.get(hit.event ?? '');
    const [prompt] = event?.entry.kind === 'prompt' ? await load([event]) : [];
    const words = prompt?.kind === 'prompt' && prompt.text && shorten(prompt.text, LONGEST_PROMPT);
    const turn = turnOf(session, hit.node);
    const asked = turn && !words && `in answer to “${turn.label}”`;
    const place = [hit.number && `${hit.number}`, mask(hit.label), asked].filter(Boolean);
    blocks.push(inline(place.join(' · ')), quote(words || text));
  }
  const { agent, end } = session.summary;
  const about = inline([agent, end && dayOf(end)].filter(Boolean).join(' · '));
  return blocks.length ? [`## ${inline(titleOf(out))}`, about, ...blocks].join('\n\n') : '';
}
