import { MAX_RECORD_BYTES } from '$lib/core/import/limits';
import { EXITS } from '$lib/core/exits/registry';
import type { Outgoing } from '$lib/core/outgoing/outgoing';
import type { Selection } from '$lib/core/outgoing/selection';
import { shareFileOf } from '$lib/core/share/make';
import { Review, type ReviewRow, type Suspect } from '$lib/core/share/review';
import { outgoingSession } from './outgoing';

/** Names one share. Equal jobs give the same file, so what was reviewed is what leaves. */
export interface ShareJob {
  session: string;
  /** An id that is new each time the Share dialog opens. */
  sitting: string;
  request: Required<Selection>;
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

let last: { job: string; out: Promise<Outgoing<'others'>>; review?: Promise<Review> } | undefined;

function shareOf(job: ShareJob): NonNullable<typeof last> {
  const key = JSON.stringify(job);
  if (last?.job !== key)
    last = { job: key, out: outgoingSession(job.session, 'others', job.request) };
  return last;
}

function reviewOf(job: ShareJob): Promise<Review> {
  const share = shareOf(job);
  return (share.review ??= share.out.then(async (out) => new Review(await shareFileOf(out))));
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
    const out = await shareOf(job).out;
    const file = await shareFileOf(out);
    const json = blobOf(await EXITS.shareFile.make(out, {}), 'application/json');
    return {
      title: file.nodes[0]?.label ?? '',
      json,
      turns: file.nodes.filter(({ kind }) => kind === 'turn').length,
      nodes: file.nodes.length - 1,
      isTooLarge: json.size > MAX_RECORD_BYTES,
    };
  },

  async page(job: ShareJob, styles: string): Promise<Blob> {
    return blobOf(await EXITS.sharePage.make(await shareOf(job).out, { styles }), 'text/html');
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
    last = undefined;
  },
};
