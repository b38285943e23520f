import { hasPlaceholder } from '../redact/placeholder';
import { GAP } from '../text/excerpt';
import { estimateTokens } from '../text/tokens';

/** One way to write an item. Lower ranks get their room first; rank 0 is always written. */
export type Form = [rank: number, markdown: string];

/** A fact's forms, from the shortest to the fullest. A fuller one replaces the one before. */
export type Item = Form[];

export interface Section {
  title: string;
  /** A line under the title. */
  lead?: string;
  layout: keyof typeof LAYOUTS;
  /** In reading order. */
  items: Item[];
  /** What to call its items when some are left out. Without it they go unmentioned. */
  counted?: (count: number) => string;
  /** How many there are in all, where `items` has only the likeliest. */
  total?: number;
  /** Shows where items were left out, so that neighbours are not read as following each other. */
  marksGaps?: true;
}

const LAYOUTS = {
  blocks: { prefix: '', separator: '\n\n', cost: 1 },
  list: { prefix: '- ', separator: '\n', cost: 2 },
  run: { prefix: '', separator: ', ', cost: 0.5 },
};

export interface Fitted {
  /** One block of Markdown for each section that got room. */
  blocks: string[];
  leftOut: string[];
  shortened: boolean;
  hasPlaceholders: boolean;
}

const GAP_COST = estimateTokens(GAP) + 1;

const headOf = ({ title, lead }: Section): string => `## ${title}\n${lead ? `${lead}\n` : ''}`;

/** Fills a budget by rank. The first placeholder also pays for the note that explains it. */
export function fit(sections: Section[], budget: number, placeholderNoteCost: number): Fitted {
  const offers = sections
    .flatMap((section) =>
      section.items.flatMap((item) =>
        item.map(([rank, text], level) => ({ section, item, rank, text, level })),
      ),
    )
    .sort((a, b) => a.rank - b.rank);
  const chosen = new Map<Item, { text: string; level: number; cost: number }>();
  const opened = new Set<Section>();
  let hasPlaceholders = false;
  let left = budget;
  for (const { section, item, rank, text, level } of offers) {
    const present = chosen.get(item);
    const freed = present?.cost ?? 0;
    if (!text || (present && present.level > level)) continue;
    if (rank > 0 && text.length / 4 > left + freed) continue;
    const cost =
      estimateTokens(text) + LAYOUTS[section.layout].cost + (section.marksGaps ? GAP_COST : 0);
    const explains: boolean = !hasPlaceholders && hasPlaceholder(text);
    const extra =
      (opened.has(section) ? 0 : estimateTokens(headOf(section)) + 1) +
      (explains ? placeholderNoteCost : 0);
    if (rank > 0 && cost + extra > left + freed) continue;
    left -= cost + extra - freed;
    chosen.set(item, { text, level, cost });
    opened.add(section);
    hasPlaceholders ||= explains;
  }

  const blocks: string[] = [];
  const leftOut: string[] = [];
  let shortened = false;
  for (const section of sections) {
    const { prefix, separator } = LAYOUTS[section.layout];
    const texts = section.items.flatMap((item, index) => {
      const text = chosen.get(item)?.text;
      const next = section.items[index + 1];
      return text && section.marksGaps && next && !chosen.has(next)
        ? text + separator + GAP
        : (text ?? []);
    });
    if (texts.length)
      blocks.push(headOf(section) + texts.map((text) => prefix + text).join(separator));
    const missing = (section.total ?? section.items.length) - texts.length;
    if (missing && section.counted) leftOut.push(section.counted(missing));
    shortened ||= section.items.some((item) => chosen.get(item)?.text !== item.at(-1)?.[1]);
  }
  return { blocks, leftOut, shortened, hasPlaceholders };
}
