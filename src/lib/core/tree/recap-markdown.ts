import { RECAP_TITLES, type Recap, type RecapItem } from '../model/recap';
import { inline } from '../text/markdown';

/** A hand-over note with more items than this in a section is no longer read. */
const MOST_ITEMS = 30;

/** A forge links a bare `#41` or hash by itself. A shared file may hold anything in its place. */
const refOf = ({ ref }: RecapItem): string =>
  ref ? `${/^#\d+$/.test(ref) ? ref : inline(ref)} ` : '';

/** The summary as a pull request's description. Node numbers mean nothing there, so it has none. */
export function recapMarkdown(title: string, recap: Recap): string {
  const sections = (Object.keys(RECAP_TITLES) as (keyof Recap)[]).flatMap((name) => {
    const items = recap[name];
    const lines = items.slice(0, MOST_ITEMS).map((item) => `- ${refOf(item)}${inline(item.text)}`);
    if (items.length > MOST_ITEMS) lines.push(`- and ${items.length - MOST_ITEMS} more`);
    return lines.length ? `### ${RECAP_TITLES[name]}\n\n${lines.join('\n')}` : [];
  });
  return `${[`## ${inline(title)}`, ...sections].join('\n\n')}\n`;
}
