import type { LinkedEvent } from '../../model/session';
import type { Item, Section } from '../fit';
import { ageOf, loadBodies, quoted, said, type Source } from '../source';
import { isSpoken } from './messages';

const MOST_REPORTS = 12;

/** The last compaction's summary. It helps most where it stands for messages that are missing or many. */
export async function summarySection({ cut, load, words, budget }: Source): Promise<Section> {
  const isSummary = ({ entry }: LinkedEvent): boolean =>
    entry.note === 'summary' || entry.kind === 'compaction';
  const at = cut.history.findLastIndex(isSummary);
  const text = (await loadBodies(load, [cut.history[at]])).text(cut.history[at]);
  const covered = cut.history.slice(0, at).filter(isSpoken).length;
  const rank = !covered ? 11 : covered > 15 ? 22 : 40;
  const items = text
    ? [
        quoted(
          text,
          [
            [rank, budget * 0.08],
            [rank + 10, budget * 0.15],
            [rank + 22, budget * 0.3],
            [rank + 44, budget * 0.5],
          ],
          'start',
        ),
      ]
    : [];
  return {
    title: words.summary,
    lead: words.summaryLead,
    layout: 'blocks',
    items,
    counted: words.count.summary,
  };
}

export async function findingsSection({ cut, load, words, budget }: Source): Promise<Section> {
  const inside = new Set(cut.history.map(({ startedBy }) => startedBy));
  const all = cut.calls.filter(
    ({ call, result, delegated }) =>
      call.entry.meaning === 'delegate' &&
      !delegated &&
      !inside.has(call) &&
      (result?.entry.status ?? 'ok') === 'ok',
  );
  const recent = all.slice(-MOST_REPORTS).map(({ call, result, report }) => ({
    call,
    answer: report ?? (result?.entry.background ? undefined : result),
  }));
  const bodies = await loadBodies(
    load,
    recent.map(({ answer }) => answer),
  );
  const items = recent.map(({ call, answer }, index): Item => {
    const rank = 29 + ageOf(index, recent) * 5;
    const title = said(call.entry.gist || (call.entry.tool ?? ''), 25);
    if (!answer) return [[rank, `${title}: ${words.noReport}`]];
    const steps: [number, number][] = [
      [rank, 70],
      [rank + 28, budget * 0.08],
      [rank + 55, budget * 0.2],
    ];
    return quoted(bodies.text(answer), steps, 'start', `${title}:`);
  });
  return {
    title: words.findings,
    layout: 'blocks',
    items,
    total: all.length,
    counted: words.count.findings,
  };
}

export async function replySection({ cut, load, words, budget }: Source): Promise<Section> {
  const at = cut.history.findLastIndex(({ entry }) => entry.kind === 'reply' && entry.gist);
  const reply = cut.history[at];
  const after = cut.history.slice(at + 1);
  const superseded = after.some(isSpoken);
  const worked = after.some((event) => event.entry.kind === 'call' && event !== cut.asking);
  const title = superseded ? words.earlierReply : worked ? words.replyThenCalls : words.lastReply;
  const text = (await loadBodies(load, [reply])).text(reply);
  const keep = reply?.entry.questions?.length ? 'end' : undefined;
  const steps: [number, number][] = [
    [superseded ? 9 : 4, budget * 0.09],
    [33, budget * 0.2],
    [62, budget * 0.4],
  ];
  return {
    title,
    layout: 'blocks',
    items: text ? [quoted(text, steps, keep)] : [],
    counted: words.count.reply,
  };
}
