import { MAX_RECORD_BYTES } from '$lib/core/import/limits';
import { makeShare, shareJson } from '$lib/core/share/make';
import { maskSession, without, type Masked } from '$lib/core/share/masked';
import { sharePage } from '$lib/core/share/page';
import { redraw } from '$lib/core/share/redraw';
import type { ShareRequest } from '$lib/core/share/request';
import { Review, type ReviewRow, type Suspect } from '$lib/core/share/review';
import { loadThreads } from '$lib/core/chunks/load-threads';
import { storedChunks } from '$lib/storage/chunks';
import { listMarks } from '$lib/storage/marks';
import { outgoingRedactor } from './outgoing';
import { getSession, loadEvents } from './sessions';

/** Names one share. The session is read once for each `sitting`, so what was reviewed is what leaves. */
export interface ShareJob {
  session: string;
  sitting: string;
  request: ShareRequest;
}

export interface Prepared {
  /** Masked, for the name of the download. */
  title: string;
  json: Blob;
  turns: number;
  nodes: number;
  /** Coppice could not open the JSON file again. */
  isTooLarge: boolean;
}

/** Keeps the last answer, and gives it again for the same key. */
class Last<Value> {
  private held?: { key: string; value: Value };

  get(key: unknown, make: () => Value): Value {
    const text = JSON.stringify(key);
    if (this.held?.key !== text) {
      this.held = undefined;
      this.held = { key: text, value: make() };
    }
    return this.held.value;
  }

  forget(): void {
    this.held = undefined;
  }
}

type Made = { file: ReturnType<typeof makeShare>; review?: Review };

const masked = new Last<Promise<Masked>>();
const drawn = new Last<[Masked, ReturnType<typeof redraw>]>();
const made = new Last<Made>();

async function readMasked(id: string): Promise<Masked> {
  const [session, redactor] = await Promise.all([getSession(id), outgoingRedactor('others')]);
  const [loaded, marks] = await Promise.all([
    loadThreads(session.threads, storedChunks),
    listMarks(session.summary.threads),
  ]);
  return maskSession({ session, loaded, marks, load: loadEvents }, redactor);
}

async function make(job: ShareJob): Promise<Made> {
  const { session, sitting, request } = job;
  const all = await masked.get([session, sitting], () => readMasked(session));
  return made.get(job, () => {
    const tree = drawn.get([session, sitting, request.removed, request.notes], () => {
      const rest = without(all, request.removed);
      return [rest, redraw(rest, request.notes)];
    });
    return { file: makeShare(...tree, request) };
  });
}

async function reviewOf(job: ShareJob): Promise<Review> {
  const share = await make(job);
  return (share.review ??= new Review(share.file));
}

const PIECES_AT_ONCE = 2000;

/** A blob takes a few long strings much faster than many short ones. */
function blobOf(pieces: string[], type: string): Blob {
  const runs: string[] = [];
  for (let from = 0; from < pieces.length; from += PIECES_AT_ONCE)
    runs.push(pieces.slice(from, from + PIECES_AT_ONCE).join(''));
  return new Blob(runs, { type });
}

export const share = {
  async prepare(job: ShareJob): Promise<Prepared> {
    const { file } = await make(job);
    const json = blobOf(shareJson(file), 'application/json');
    return {
      title: file.nodes[0]?.label ?? '',
      json,
      turns: file.nodes.filter(({ kind }) => kind === 'turn').length,
      nodes: file.nodes.length - 1,
      isTooLarge: json.size > MAX_RECORD_BYTES,
    };
  },

  async page(job: ShareJob, styles: string): Promise<Blob> {
    return blobOf(await sharePage((await make(job)).file, styles), 'text/html');
  },

  async count(job: ShareJob, query: string): Promise<{ rows: number; matches: number }> {
    return (await reviewOf(job)).count(query);
  },

  async rows(job: ShareJob, query: string, from: number, count: number): Promise<ReviewRow[]> {
    return (await reviewOf(job)).rows(query, from, count);
  },

  async suspects(job: ShareJob): Promise<Suspect[]> {
    return (await reviewOf(job)).suspects();
  },

  /** Frees the copy of the session. */
  close(): void {
    for (const last of [masked, drawn, made]) last.forget();
  },
};
