import { hasPlaceholder } from '../redact/placeholder';
import { GAP } from '../text/excerpt';
import { estimateTokens } from '../text/tokens';

/** One way to write an item. Lower ranks get their room first; rank 0 is always written. */
export type Form = [rank: number, markdown: string];

/** A fact's forms, from the shortest to the fullest. A fuller one replaces the one before. */
export type Item = Form[];

/** The rank at which an item first gets room. */
export const firstRank = (item: Item): number => Math.min(...item.map(([rank]) => rank));

/** Forms from the shortest to the fullest, each at the first rank that asks for it. */
export const ordered = (forms: Form[]): Item =>
  forms
    .toSorted((a, b) => a[1].length - b[1].length || a[0] - b[0])
    .filter(([, text], index, all) => text.length > (all[index - 1]?.[1].length ?? 0));

export interface Section {
  title: string;
  /** A line under the title. */
  lead?: string;
  layout: keyof typeof LAYOUTS;
  /** In reading order. */
  items: Item[];
  /** What to call its items when some are left out. Without it they go unmentioned. */
  counted?: (count: number) => string;
  /** Ends a run that has lost items, where it might be taken for the whole. */
  more?: (count: number) => string;
  /** How many there are in all, where `items` has only the likeliest. */
  total?: number;
  /** The items that are counted, if not all are. A gap shows where they were left out. */
  main?: Item[];
  /** Items that would mislead without another, such as a request without its withdrawal. */
  needs?: Map<Item, Item>;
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

const headOf = ({ title, lead, layout }: Section): string =>
  `## ${title}\n${lead ? lead + (layout === 'blocks' ? '\n\n' : '\n') : ''}`;

/** For each main item, the one before and the one after it. */
const neighboursIn = (sections: Section[]): Map<Item, (Item | undefined)[]> =>
  new Map(
    sections.flatMap(({ main = [] }) =>
      main.map((item, index) => [item, [main[index - 1], main[index + 1]]] as const),
    ) as [Item, (Item | undefined)[]][],
  );

function blockOf(section: Section, textOf: (item: Item) => string | undefined): string {
  const { prefix, separator } = LAYOUTS[section.layout];
  const main = new Set(section.main);
  const texts: string[] = [];
  for (const item of section.items) {
    const text = textOf(item);
    if (text) texts.push(prefix + text);
    else if (main.has(item) && texts.at(-1) !== GAP) texts.push(GAP);
  }
  const missing = (section.total ?? 0) - texts.length;
  if (section.more && missing > 0) texts.push(section.more(missing));
  return headOf(section) + texts.join(separator);
}

/** Fills a budget by rank. The first placeholder also pays for the note that explains it. */
export function fit(sections: Section[], budget: number, placeholderNoteCost: number): Fitted {
  const offers = sections
    .flatMap((section) =>
      section.items.flatMap((item) =>
        item.map(([rank, text], level) => ({ section, item, rank, text, level })),
      ),
    )
    .sort((a, b) => a.rank - b.rank);
  const neighbours = neighboursIn(sections);
  const chosen = new Map<Item, { text: string; level: number; cost: number }>();
  const opened = new Set<Section>();
  let hasPlaceholders = false;
  let left = budget;
  for (const { section, item, rank, text, level } of offers) {
    const present = chosen.get(item);
    const freed = present?.cost ?? 0;
    const needed = section.needs?.get(item);
    if (!text || (present && present.level > level)) continue;
    if (rank > 0 && (text.length / 4 > left + freed || (needed && !chosen.has(needed)))) continue;
    const cost = estimateTokens(text) + LAYOUTS[section.layout].cost;
    // An item splits a gap in two, shortens one or closes one.
    const beside = present ? undefined : neighbours.get(item);
    const gaps = beside ? beside.filter((other) => other && !chosen.has(other)).length - 1 : 0;
    const opening = opened.has(section)
      ? 0
      : estimateTokens(headOf(section)) +
        1 +
        (section.main?.length ? GAP_COST : 0) +
        estimateTokens(section.more?.(section.total ?? 0) ?? '') +
        (section.more ? 1 : 0);
    const explains: boolean = !hasPlaceholders && hasPlaceholder(text);
    const extra = opening + gaps * GAP_COST + (explains ? placeholderNoteCost : 0);
    if (rank > 0 && cost + extra > left + freed) continue;
    left -= cost + extra - freed;
    chosen.set(item, { text, level, cost });
    opened.add(section);
    hasPlaceholders ||= explains;
  }

  const textOf = (item: Item): string | undefined => chosen.get(item)?.text;
  return {
    blocks: sections.filter((one) => opened.has(one)).map((one) => blockOf(one, textOf)),
    leftOut: sections.flatMap((section) => {
      const { items, main = items, total = main.length, counted, more } = section;
      if (more && opened.has(section)) return [];
      const missing = total - main.filter(textOf).length;
      return missing && counted ? counted(missing) : [];
    }),
    shortened: sections.some(({ items }) =>
      items.some((item) => textOf(item) !== item.at(-1)?.[1]),
    ),
    hasPlaceholders,
  };
}
