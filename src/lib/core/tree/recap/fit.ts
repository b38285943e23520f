/** Folds the lesser items of a summary away, so that its last section is on the first screen too. */

import type { Recap, RecapItem } from '../../model/recap';

/** Within a section, the item of least `worth` is folded first. Without one, that is the last. */
export type RankedItem = RecapItem & { worth?: number };
type Section = keyof Recap;

/** The reader beside the tree, in a window of 1440 by 900. */
const COLUMNS = 66;
const LINES = 31;
const ITEM_GAP = 0.25;

/** The lines that each section may claim when they are scarce. */
const SHARES: Record<Section, number> = {
  asked: 4,
  shipped: 6,
  done: 5,
  decisions: 1,
  trouble: 10,
  ended: 3,
  open: 8,
};

/** Japanese, Chinese and Korean characters take two columns. */
const widthOf = (text: string): number => text.replace(/[\u3000-\ud7af]/g, '..').length;

const linesOf = ({ text, ref, at = '' }: RecapItem): number =>
  Math.ceil((widthOf(text) + (ref ?? at).length + 3) / COLUMNS) + ITEM_GAP;

export function fitOnScreen(recap: Record<Section, RankedItem[]>): Recap {
  const sections = (Object.keys(SHARES) as Section[]).map((name) => {
    const shown = recap[name]
      .flatMap((item, index) => (item.minor ? [] : { item, worth: item.worth ?? -index }))
      .sort((a, b) => b.worth - a.worth)
      .map(({ item }) => item);
    return { name, shown, lines: shown.reduce((sum, item) => sum + linesOf(item), 0) };
  });
  while (sections.reduce((sum, { lines }) => sum + lines, 0) > LINES) {
    const [fullest] = sections
      .filter(({ shown }) => shown.length > 1)
      .sort((a, b) => b.lines / SHARES[b.name] - a.lines / SHARES[a.name]);
    if (!fullest) break;
    fullest.lines -= linesOf(fullest.shown.pop() as RecapItem);
  }
  const fitted = { ...recap };
  for (const { name, shown } of sections)
    fitted[name] = recap[name].map((item) => {
      const { text, node, at, ref } = item;
      return { text, node, at, ref, minor: !shown.includes(item) || undefined };
    });
  return fitted;
}
