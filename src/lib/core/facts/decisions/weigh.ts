import type { Choice } from '../../model/events';
import { toLines, withoutEmphasis } from './lists';
import { takenOptions } from './taken';

export interface Weighed {
  description: string;
  pros: string[];
  cons: string[];
}

type Side = 'pros' | 'cons';

const PRO = String.raw`pros?|advantages?|benefits?|upsides?|장점|メリット|利点|长处|[优優]点|優點`;
const CON = String.raw`cons?|disadvantages?|drawbacks?|downsides?|risks?|trade-?offs?|단점|デメリット|欠点|缺[点點]`;
/** "Pros:" anywhere in a line, or "Pros" as a line of its own. */
const HEADER = new RegExp(
  String.raw`(?<![\p{L}])(?:(${PRO})|${CON})(?: ?[:：]|(?<=^\p{L}{1,14})$)`,
  'giu',
);
const SIGN = /^(?:(✅|✔️?|✓|👍|➕)|❌|✗|✘|⚠️?|👎|➖) ?/u;
const BULLET = /^[-*+•・] +/;
const RECOMMENDED =
  /[(（[] ?(?:recommended|my (?:pick|recommendation)|preferred|추천|권장|推奨|おすすめ|推荐|推薦)[^()（）\]]{0,30}[)）\]]/i;
const RECOMMENDS =
  /\b(?:I(?:'d|’d| would)? (?:recommend|suggest|go with|lean(?: towards?)?|pick|choose|prefer)|(?:my )?recommend(?:ation|ed)(?: is|:)|my (?:pick|vote)(?: is|:))\s*([^\n]{1,160})|([^\n.。]{1,80})(?:추천|권장|おすすめ|お勧め|推奨)|(?:推荐|建议|推薦)([^\n。]{1,80})/gi;

export const withoutRecommendation = (label: string): string =>
  label.replace(RECOMMENDED, '').trim() || label;

/** Parts what was said of an option into pros, cons and the rest, by the agent's own labels only. */
export function weigh(text: string): Weighed {
  const sides: Record<Side, string[]> = { pros: [], cons: [] };
  const rest: string[] = [];
  let under: Side | undefined;
  for (const line of toLines(text)) {
    const bare = withoutEmphasis(line.text.trim().replace(BULLET, ''));
    const headers = line.code ? [] : [...bare.matchAll(HEADER)];
    const sign = line.code ? null : SIGN.exec(bare);
    if (headers.length) {
      const before = bare.slice(0, headers[0]?.index).replace(SIGN, '').trim();
      if (before) rest.push(before);
      headers.forEach((header, index) => {
        const side = header[1] ? 'pros' : 'cons';
        const point = bare.slice(header.index + header[0].length, headers[index + 1]?.index).trim();
        if (point) sides[side].push(point);
        under = point ? undefined : side;
      });
    } else if (sign) sides[sign[1] ? 'pros' : 'cons'].push(bare.slice(sign[0].length));
    else if (under && !line.code && BULLET.test(line.text.trim())) sides[under].push(bare);
    else {
      if (bare) under = undefined;
      rest.push(line.text);
    }
  }
  return { description: rest.join('\n').trim(), ...sides };
}

/** The index of the option that the agent marked, or that its reply says it would take. */
export function recommendedOption(
  options: Choice[],
  reply = '',
  unnumbered?: true,
): number | undefined {
  const marked = options.findIndex(({ label, description = '' }) =>
    RECOMMENDED.test(`${label} ${description.slice(0, 60)}`),
  );
  if (marked >= 0) return marked;
  const question = { text: '', options: options.map(({ label }) => label), unnumbered };
  for (const match of [...withoutEmphasis(reply.slice(-6000)).matchAll(RECOMMENDS)].reverse()) {
    const phrase =
      (match[1] ?? match[2] ?? match[3] ?? '').split(/ [-–—] |[.,] | because | since /)[0] ?? '';
    const [index, ...others] = takenOptions(question, phrase);
    if (index !== undefined && !others.length) return index;
  }
  return undefined;
}
