import type { Span } from '../redact/rule';
import { findSuspicious } from '../redact/suspicious';
import { textFinder } from '../outgoing/removed';
import type { ShareEvent, ShareFile, ShareNode } from '../model/share-file';

interface Passage {
  number?: string;
  /** Where in the file the text stands. */
  title: string;
  text: string;
}

/** A passage, or a later piece of a long one. */
export interface ReviewRow extends Partial<Omit<Passage, 'text'>> {
  /** Every second part is a match of the search. */
  parts: string[];
}

export interface Suspect {
  text: string;
  reason: string;
  count: number;
}

type Piece = [passage: Passage, start: number, end: number];

const PIECE = 1200;
const CONTEXT = 90;
const LABELLED_FROM = 2000;

/** These hold ids and words of the format, never text of the log. All other text is listed. */
// prettier-ignore
const STRUCTURE = new Set([
  'id', 'parent', 'node', 'subagent', 'last', 'callId', 'within', 'thread', 'fullOutput', 'keptFrom',
  'key', 'signature', 'kind', 'input', 'meaning', 'status', 'action', 'note', 'aside', 'number', 'turns',
  'steps', 'source', 'outcome',
]);

/** Most events repeat these, so each value is listed where it first appears. */
const REPEATED = new Set(['folder', 'branch', 'model']);

/** Walks the file itself, so that no field can leave unseen. */
function textOf(record: object, listed: Set<string>): string {
  const lines = new Set<string>();
  const visit = (value: unknown, field: string, isOwn: boolean): void => {
    if (Array.isArray(value)) {
      for (const item of value) visit(item, field, false);
    } else if (typeof value === 'object' && value !== null) {
      for (const [name, inner] of Object.entries(value)) {
        // The id of a task in a list is the log's own.
        if (!STRUCTURE.has(name) || (name === 'id' && !isOwn)) visit(inner, name, false);
      }
    } else if (typeof value === 'string' && value) {
      if (!REPEATED.has(field)) lines.add(value);
      else if (listed.size < listed.add(value).size) lines.add(`${field}: ${value}`);
    }
  };
  visit(record, '', true);
  return [...lines].join('\n');
}

/** Every node above repeats these, so they are listed once, at the end. */
const GATHERED = { files: [], commit: '', commits: [], pullRequests: [] };

function passagesOf({ session, nodes, events }: ShareFile): Passage[] {
  const listed = new Set<string>();
  const passages: Passage[] = [{ title: 'session', text: textOf(session, listed) }];
  const byNode = new Map<string | undefined, ShareEvent[]>(nodes.map(({ id }) => [id, []]));
  for (const event of events) byNode.get(event.node ?? nodes[0]?.id)?.push(event);
  for (const node of nodes) {
    const { number } = node;
    const own = textOf({ ...node, ...GATHERED }, listed).split('\n');
    const below = (byNode.get(node.id) ?? [])
      .map((event) => ({ title: event.kind, text: textOf(event, listed) }))
      .filter(({ text }) => text);
    // A label is most often the start of the text under it, which need not be read twice.
    const said = below.map(({ text }) =>
      text.slice(0, LABELLED_FROM).replace(/\s+/g, ' ').toLowerCase(),
    );
    const lines = own.filter(
      (line) => !said.some((text) => text.includes(line.replace(/[.…]$/, '').toLowerCase())),
    );
    // Where the label was dropped, the text that it came from heads the node in its place.
    const first = lines[0] === own[0] ? undefined : below.shift();
    passages.push({ number, title: headingOf(node), text: first?.text ?? lines.join('\n') });
    if (first && lines.length) passages.push({ title: 'outcome', text: lines.join('\n') });
    for (const passage of below) passages.push(passage);
  }
  const files = nodes.map((node) => node.files);
  const shipped = nodes.map(({ commit, commits, pullRequests }) => [commits, commit, pullRequests]);
  return [
    ...passages,
    { title: 'shipped', text: textOf(shipped, listed) },
    { title: 'changed files', text: textOf(files, listed) },
  ];
}

const headingOf = ({ kind }: ShareNode): string =>
  kind === 'session' ? 'title' : kind === 'work' ? 'step' : kind;

function piecesOf(passage: Passage): Piece[] {
  const { text } = passage;
  const pieces: Piece[] = [];
  for (let start = 0; start < text.length;) {
    const piece = text.slice(start, start + PIECE);
    const lineEnd = piece.length < PIECE ? 0 : piece.lastIndexOf('\n') + 1;
    const end = start + (lineEnd || piece.replace(/(?<=.)[\uD800-\uDBFF]$/s, '').length);
    pieces.push([passage, start, end]);
    start = end;
  }
  return pieces;
}

/** Each match with a little of the text on either side. */
function piecesAround(passage: Passage, matches: Span[]): Piece[] {
  const pieces: Piece[] = [];
  for (const { start, end } of matches) {
    const last = pieces.at(-1);
    const to = Math.min(end + CONTEXT, passage.text.length);
    const from = Math.max(start - CONTEXT, 0);
    if (last && from <= last[2] && to - last[1] <= PIECE) last[2] = to;
    else pieces.push([passage, from, to]);
  }
  return pieces;
}

interface Found {
  query: string;
  pieces: Piece[];
  /** The starts and ends of the matches in each passage, in order. */
  edges: Map<Passage, number[]>;
}

/** All the text of a share file, in rows that a list can ask for a few at a time. */
export class Review {
  private readonly passages: Passage[];
  private found?: Found;

  constructor(file: ShareFile) {
    this.passages = passagesOf(file);
  }

  count(query: string): { rows: number; matches: number } {
    const { pieces, edges } = this.search(query);
    const matches = [...edges.values()].reduce((sum, { length }) => sum + length / 2, 0);
    return { rows: pieces.length, matches };
  }

  rows(query: string, from: number, count: number): ReviewRow[] {
    const { pieces, edges } = this.search(query);
    return pieces.slice(from, from + count).map(([passage, start, end]) => {
      const all = edges.get(passage) ?? [];
      const startsInMatch = (all.findLastIndex((edge) => edge <= start) + 1) % 2 === 1;
      const cuts = [start, ...all.filter((edge) => edge > start && edge < end), end];
      const parts = cuts.slice(1).map((cut, at) => passage.text.slice(cuts[at], cut));
      const { number, title }: Partial<Passage> = start && !query ? {} : passage;
      return { number, title, parts: startsInMatch ? ['', ...parts] : parts };
    });
  }

  /** Each text once, in the order in which they first appear. */
  suspects(): Suspect[] {
    const suspects = new Map<string, Suspect>();
    for (const passage of this.passages) {
      for (const { index, length, reason } of findSuspicious(passage.text)) {
        const text = passage.text.slice(index, index + length);
        const suspect = suspects.get(text) ?? { text, reason, count: 0 };
        suspects.set(text, suspect);
        suspect.count++;
      }
    }
    return [...suspects.values()];
  }

  private search(query: string): Found {
    if (this.found?.query === query) return this.found;
    const find = textFinder([query]);
    const edges = new Map<Passage, number[]>();
    const pieces = this.passages.flatMap((passage) => {
      if (!find) return piecesOf(passage);
      const matches = find(passage.text);
      if (!matches.length) return [];
      edges.set(
        passage,
        matches.flatMap(({ start, end }) => [start, end]),
      );
      return piecesAround(passage, matches);
    });
    return (this.found = { query, pieces, edges });
  }
}
