import { GUTTER, lineEnd, type Span } from '../rule';
import { columnOf, MAX_TABLE } from './columns';
import { cuesIn, MAY_TELL, type Cue, type Placed } from './cues';

/** How far each cue of each kind is from a value, in words, nearest first. */
export type Distances = Record<Cue, number[]>;

const READ_BEFORE = 600;
const MAX_LINE = 200;
const MOST_LINES = 64;
/** A text with more values than this is searched for cues once, a block at a time. */
const FEW_VALUES = 8;
const BLOCK = 1024;
const LINES_ABOVE = 9;
/** What each step away from the value adds to a cue's distance. */
const COST = {
  /** Names mostly come before their values. */
  after: 2,
  lineAbove: 2,
  furtherLine: 1,
  /** A line that introduces nothing is less likely to be about the next one. */
  plainLine: 3,
  lineBelow: 5,
  /** A value with a name of its own is less likely to be what other words speak of. */
  ownName: 3,
  /** Opening an entry of a listing counts as a cue for an id at this distance. */
  listed: 2,
};
/** A `label` counts up to this distance. */
export const BESIDE = 1.25;

const LINE_START = new RegExp(`^${GUTTER.replace('#', '')}\\s*`);
/** A comment, title, section, command or opening line: what the lines below it are about. */
const HEADING = /^(?:#|\/\/|\/\*|<!--|--|;|\[|\$ |\*\*|=+ )|^[\w ]{1,40}$/;
const OPENS = /[:：{[(>?=\\|]\W*$|<<-?\W?[A-Z]+\W?$/;
const ASIDE = /^\S{0,3}\s*(?:[|>#(←—]|\/[/*]|<?-)/;
/** A field that says what its record is. */
const DESCRIBES =
  /\b(?:name|type|kind|key|label|title|description|field|header|path|purpose)["']? ?[:=]/i;
const OWN_NAME = /([A-Za-z][\w.-]{0,60})["'\]]{0,2} ?[:=] {0,20}["'`]?$/;
/** Names that say nothing of what the value is. */
const NEUTRAL =
  /(?:^|[_.-])(?:val(?:ue)?|v|key|data|content|(?:plain_?)?text|raw|string|result|output|default|new|old|current|previous|next|prod(?:uction)?|staging|dev|test|live|sandbox|primary|secondary|is|it|this|one|here|use|now|again|instead)$|Value$/i;
/** A record that is closed before the value is about something else. */
const CLOSED_RECORD = /\{[^{}]*\}(?=,?\s*\{)/g;
/** A later sentence is about something else, unless it points back: "That's the key." */
const CLAUSE_END = /\}|[.!] (?!That|This|It\b)[A-Z]/;
const RECORD_END = /\}|\n\s*- |\n\s*\n\s*\n/;
/** A hash that opens a line of `git log` or `md5sum` is followed by a title or a file's name. */
const LISTED = /^[ \t]+(?!(?:is|was|as|for|to|in|into|that|this|should|here|works)\b)[\w(*./]/;
const BLANK = /^[\s"'`*|>-]*$|^```\w*$/;

const NAMES_SECRETS = /(?:tokens|secrets|api.?keys|passwords)\W{0,8}$/i;
const NAMES_HASHES = /(?:checksums|hashes|digests)\W{1,8}$/i;
const indentOf = (line: string): number => line.replace(/^\s*\d+[→\t]/, '').search(/\S|$/);

/** The end of the line that opens the list of named values that `line` is in. */
function listTitle(above: string[], line: string): string {
  if (/^\s*[-{]/.test(line)) return '';
  const indent = indentOf(line);
  return above.findLast((other) => other !== '' && indentOf(other) < indent)?.slice(-20) ?? '';
}

/** Measures from values in one text to the cues around them. */
export class Surroundings {
  /** The values of a listing share the lines above them. */
  readonly #cuesByLine = new Map<string, Placed[]>();
  readonly #tellingBlocks: boolean[] = [];
  #values = 0;
  #distances!: Distances;
  /** Cues beyond this distance cannot change the verdict, so their lines are not read. */
  #limit = 0;
  #ignoresLabels = false;

  /** `lead` is what the text answers or stands under, such as the command that printed it. */
  constructor(
    readonly text: string,
    private readonly lead: string,
  ) {}

  /** False where no cue for a secret can be in reach, as in most long listings of ids. */
  mayTell({ start, end }: Span): boolean {
    if (++this.#values <= FEW_VALUES) return true;
    if (start <= READ_BEFORE && MAY_TELL.test(this.lead)) return true;
    const first = Math.floor(Math.max(0, start - MAX_TABLE) / BLOCK);
    for (let block = Math.floor((end + MAX_LINE) / BLOCK); block >= first; block--) {
      // The blocks overlap, so that no word is cut in both.
      this.#tellingBlocks[block] ??= MAY_TELL.test(
        this.text.slice(block * BLOCK, (block + 1) * BLOCK + 24),
      );
      if (this.#tellingBlocks[block]) return true;
    }
    return false;
  }

  /** Looks on the value's line, above its column, in the lines above it and in its record. */
  distancesTo({ start, end }: Span, reach: number): Distances {
    this.#distances = { password: [], key: [], hint: [], id: [], label: [], account: [] };
    this.#limit = reach;
    const { text } = this;
    const earlier = text.slice(Math.max(0, start - READ_BEFORE), start).replace(CLOSED_RECORD, '');
    const lineStart = earlier.lastIndexOf('\n') + 1;
    const before = earlier.slice(lineStart).slice(-MAX_LINE).replace(LINE_START, '');
    const after = text.slice(end, end + MAX_LINE);
    const rest = after.slice(0, lineEnd(after, 0));
    const name = OWN_NAME.exec(before.slice(-70))?.[1];
    const away = name !== undefined && !NEUTRAL.test(name) ? COST.ownName : 0;

    const above = earlier.slice(0, lineStart).split('\n');
    // Right under `tokens:` or `checksums:`, a name only says whose token or checksum it is.
    const title = name === undefined ? '' : listTitle(above, earlier.slice(lineStart));
    this.#ignoresLabels = NAMES_SECRETS.test(title);
    if (NAMES_HASHES.test(title)) this.#note('id', 0);

    this.#read(before, 0, ({ fromEnd }) => fromEnd);
    if (!name) this.#read(columnOf(text, start) ?? '', 0, ({ fromEnd }) => fromEnd - 0.5);
    if (BLANK.test(before) && LISTED.test(rest)) this.#note('id', COST.listed);
    else {
      // In a pipe or a comment, the telling word may be any of the first few.
      const [cost, pace] = ASIDE.test(rest) ? [COST.after, 0.5] : [COST.after + away, 1];
      this.#read(`${rest.split(CLAUSE_END, 1)[0]}\n`, cost, ({ fromStart }) => fromStart * pace);
    }

    const lead = this.lead.trimEnd();
    if (start <= READ_BEFORE && lead) above.unshift(`$ ${lead.slice(lead.lastIndexOf('\n') + 1)}`);
    const words = before.split(/[A-Za-z]+|[^\0-\u2fff]{1,3}/).length - 1;
    const isAlone = BLANK.test(before) && BLANK.test(rest);
    this.#readAbove(
      above,
      COST.lineAbove + away + words / 2,
      (line) => isAlone || (!away && DESCRIBES.test(line)),
    );

    if (isAlone || (name && !away)) this.#readBelow(after, isAlone);
    for (const all of Object.values(this.#distances)) if (all.length > 1) all.sort((a, b) => a - b);
    return this.#distances;
  }

  #readAbove(lines: string[], cost: number, explains: (line: string) => boolean): void {
    for (const written of lines.slice(-LINES_ABOVE).reverse()) {
      if (cost > this.#limit) return;
      const line = written.replace(LINE_START, '').trimEnd().slice(-MAX_LINE);
      if (BLANK.test(line)) continue;
      const introduces = HEADING.test(line) || OPENS.test(line.slice(-12)) || explains(line);
      const distance = cost + (introduces ? 0 : COST.plainLine);
      this.#read(`${line}\n`, distance, ({ fromEnd }) => fromEnd / (introduces ? 3 : 2));
      cost += COST.furtherLine;
    }
  }

  /** A value may be explained by a later field of its record or, if it stands alone, by a remark. */
  #readBelow(after: string, isAlone: boolean): void {
    const lines = after.split(RECORD_END, 1)[0]?.split('\n').slice(1, 5) ?? [];
    lines.forEach((line, index) => {
      if (isAlone ? !/[:=]/.test(line) : DESCRIBES.test(line))
        this.#read(`${line}\n`, COST.lineBelow + index, ({ fromStart }) => fromStart / 2);
    });
  }

  #read(line: string, cost: number, within: (placed: Placed) => number): void {
    if (cost > this.#limit) return;
    let cues = this.#cuesByLine.get(line);
    if (!cues) {
      if (this.#cuesByLine.size === MOST_LINES) this.#cuesByLine.clear();
      this.#cuesByLine.set(line, (cues = cuesIn(line)));
    }
    for (const placed of cues) this.#note(placed.cue, cost + within(placed));
  }

  #note(cue: Cue, distance: number): void {
    if (cue === 'label' && (distance > BESIDE || this.#ignoresLabels)) return;
    this.#distances[cue].push(distance);
    if (cue === 'id' || cue === 'label') this.#limit = Math.min(this.#limit, distance);
  }
}
