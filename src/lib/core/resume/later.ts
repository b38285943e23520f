import type { LinkedEvent, Session } from '../model/session';
import { baseName } from '../text/format';
import type { Cut } from '../tree/cut';
import { fit, type Item } from './fit';
import { callName } from './sections/trouble';
import { factsAt, isProjectFile } from './runs';
import { isSpoken } from './conversation';
import { loadBodies, pathCode, quoted, type Source } from './source';
import { estimateTokens } from '../text/tokens';
import { callsIn, changedFiles } from '../tree/work';

/** The only two parts of a brief that know what came after its node. Each has room of its own. */

/** As many of the parts as fit, then how many did not. */
export function listWithin(
  lead: string,
  parts: string[],
  tokens: number,
  more: (count: number) => string,
): string {
  let left = tokens - estimateTokens(`${lead} , ${more(parts.length)}.`);
  const shown = parts.slice(0, tokens).filter((part) => {
    const cost = estimateTokens(`${part}, `);
    if (cost > left) return false;
    left -= cost;
    return true;
  });
  const rest = parts.length - shown.length;
  return `${lead} ${[...shown, ...(rest ? [more(rest)] : [])].join(', ')}`;
}

export function changedLaterBlock(cut: Cut, { words }: Source, tokens: number): string {
  const { place } = cut;
  const changedLater = cut.changedLater.filter((path) => isProjectFile(path, cut));
  if (!changedLater.length) return '';
  const paths = changedLater.map((path) => pathCode(path, place.folder));
  // Where not one whole path fits, the files' names still warn.
  const lead = `## ${words.later}\n${words.laterLead}`;
  const fits = estimateTokens(`${lead} ${paths[0]}, ${words.more(paths.length)}.`) < tokens;
  return listWithin(
    lead,
    fits ? paths : [...new Set(changedLater.map((path) => pathCode(baseName(path), undefined)))],
    tokens,
    words.more,
  );
}

/** From a fork's node to the end of its turn, then the user's reaction. */
export async function triedNextBlock(
  session: Session,
  cut: Cut,
  source: Source,
  tokens: number,
): Promise<string> {
  const { load, words } = source;
  const own = session.spans.get(cut.node.id)?.events ?? [];
  const turn = (cut.prompt?.node && session.spans.get(cut.prompt.node)?.events) || own;
  const tried = turn
    .slice(Math.max(turn.indexOf(own[0] as LinkedEvent), 0))
    .filter(({ entry }) => !entry.private);
  // A session begun from a brief hangs here too, and is not how the original went on.
  const onward = (event: LinkedEvent | undefined): LinkedEvent | undefined =>
    event?.after.findLast(({ thread, entry }) => thread === event.thread && !entry.origin);
  let reaction = onward(tried.at(-1));
  while (reaction && !isSpoken(reaction)) reaction = onward(reaction);
  if (reaction?.entry.private) reaction = undefined;
  const calls = callsIn(session, tried);
  const setbacks = calls
    .filter((one) => factsAt(one).failure || one.result?.entry.status === 'denied')
    .slice(-5);
  const reply = tried.findLast(({ entry }) => entry.kind === 'reply');
  const bodies = await loadBodies(load, [reply, reaction, ...setbacks.map(({ call }) => call)]);
  const paths = changedFiles(calls).map(({ path }) => pathCode(path, cut.place.folder));
  const items: Item[] = [
    paths.length ? [[3, listWithin(`${words.edited}`, paths, tokens * 0.25, words.more)]] : [],
    ...setbacks.map((one): Item => [
      [
        4,
        `${callName(one, bodies, 20, source)}: ${factsAt(one).failure ? words.checkFailed : words.rejected}`,
      ],
    ]),
    quoted(
      bodies.text(reply),
      [
        [1, tokens * 0.2],
        [5, tokens * 0.5],
      ],
      'reply',
      `${words.lastReply}:`,
    ),
    quoted(
      bodies.text(reaction),
      [
        [2, tokens * 0.15],
        [6, tokens * 0.3],
      ],
      'message',
      words.thenUser,
    ),
  ];
  return fit(
    [{ title: words.triedNext, lead: words.triedLead, layout: 'blocks', items }],
    tokens,
    estimateTokens(words.placeholders),
  ).blocks.join('');
}
