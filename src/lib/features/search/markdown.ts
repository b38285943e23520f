import { plural } from '$lib/core/text/format';
import { searchSession } from '$lib/platform/search-client';
import { sessionWorker } from '$lib/platform/session-client';

const MOST_HITS = 500;

/** A query's hits in some sessions. The query itself stays out, since people search for secrets. */
export async function resultsMarkdown(query: string, sessions: string[]): Promise<string> {
  const sections = ['# Search results'];
  let room = MOST_HITS;
  for (const session of sessions) {
    const hits = await searchSession(query, { session, limit: room + 1, forModel: true });
    sections.push(await sessionWorker().exits.hits(session, { hits: hits.slice(0, room) }));
    room -= hits.length;
    if (room >= 0) continue;
    sections.push(`Only the first ${plural(MOST_HITS, 'hit')} are listed.`);
    break;
  }
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}
