import type { ChunkSource, ImportStore, Revision } from '../chunks/store';
import { ChunkWriter } from '../chunks/writer';
import type { Mark } from '../model/mark';
import type { Thread } from '../model/thread';
import { derived, type Redacted } from '../redact/redactor';
import { buildSession } from '../tree/build';
import { loadThreads } from '../chunks/load-threads';
import { IN_DETAILS, IN_NOTES, placeOf, sightingsIn, type Sighting } from './places';
import { Sweeper, type Family, type Sweep } from './sweeper';

export interface Example extends Sighting {
  place: string;
}

/** What a sweep would change in one family. A place is an event, a mark or a thread's details. */
export interface Found {
  places: number;
  examples: Example[];
}

const EXAMPLES = 4;

export async function previewFamily(
  family: Family,
  source: ChunkSource,
  sweep: Sweep,
): Promise<Found> {
  const sweeper = await Sweeper.survey(family, source, sweep);
  const examples = new Map<string, Example>();
  let places = 0;
  const compare = (stored: unknown, clean: unknown, place: string): void => {
    if (stored === clean) return;
    places++;
    const first = examples.size < EXAMPLES && sightingsIn(clean).find(sweeper.isNew);
    if (first) examples.set(first.before + first.after, { ...first, place });
  };
  for (const key of family.threads.flatMap((thread) => thread.chunks)) {
    if (!sweeper.touches(key)) continue;
    for (const [stored, clean] of await sweeper.events(key)) compare(stored, clean, placeOf(clean));
  }
  for (const thread of family.threads) {
    // A newer version of the rules alone is no find.
    const current = { ...thread, rules: Infinity };
    compare(current, sweeper.thread(current), IN_DETAILS);
  }
  for (const mark of family.marks) compare(mark, sweeper.clean(mark), IN_NOTES);
  return { places, examples: [...examples.values()] };
}

/** Writes the chunks that change, and gives what makes the library use them. */
export async function rewriteFamily(
  family: Family,
  store: ImportStore,
  sweep: Sweep,
): Promise<Revision & { marks: Redacted<Mark>[] }> {
  const sweeper = await Sweeper.survey(family, store, sweep);
  const writer = new ChunkWriter(store, sweeper.redactor);
  const cleaned: Redacted<Thread>[] = [];
  const retired: string[] = [];
  for (const stored of family.threads) {
    const chunks = [...stored.chunks];
    for (const [index, key] of chunks.entries()) {
      if (!sweeper.touches(key)) continue;
      const events = (await sweeper.events(key)).map(([, clean]) => clean);
      chunks[index] = await writer.write(events, sweeper.redactor.learned);
      retired.push(key);
    }
    const isRewritten = stored.chunks.some((key) => sweeper.touches(key));
    cleaned.push(
      derived(sweeper.thread(stored), (clean) => (isRewritten ? { ...clean, chunks } : clean)),
    );
  }
  await writer.settled();

  const threads = sweeper.redactor.remember(cleaned);
  const isChanged = threads.some((thread, index) => thread !== family.threads[index]);
  const session = isChanged ? buildSession(await loadThreads(threads, writer)) : undefined;
  return {
    threads: isChanged ? threads : [],
    summaries: session ? [sweeper.redactor.scrub(session.summary)] : [],
    retired,
    marks: family.marks
      .map((mark) => sweeper.clean(mark))
      .filter((mark, index) => mark !== family.marks[index]),
  };
}
