/** The summary's trouble: what cost the user time first, and small stops only as a count. */

import { factsOf } from '../../facts/calls';
import { endingOf } from '../../facts/ending';
import { setbacksIn } from '../../facts/setbacks';
import type { LinkedEvent } from '../../model/session';
import { groupBy } from '../../model/groups';
import type { RecapItem } from '../../model/recap';
import { ROOT_ID, type TreeNode, type Trouble } from '../../model/tree';
import { plural } from '../../text/format';
import { namesCause } from '../../text/reply-words';
import { fitted, sentencesOf } from '../../text/sentences';
import { nameFiles } from '../labels';
import { heaviest } from '../names';
import { errorWords } from '../outcomes';
import { chasesAmong, reportsFault, takeoversAmong, troubleIn, type Troubled } from '../trouble';
import type { RankedItem } from './fit';
import { eventsOf, itemAt, itemFor, QUOTE_LENGTH, quoted, spread, type Story } from './items';

const MOST_SHOWN = 5;
const ERROR_LENGTH = 70;

/** `fixed` is the failed calls that any later turn put right. */
function struggle(story: Story, { mark, setback }: Troubled, fixed: Set<LinkedEvent>): RecapItem {
  const { event, text, fixedBy } = setback;
  const { check, commands } = factsOf(event);
  const what =
    check?.command ??
    commands.find(({ purpose }) => purpose !== 'look')?.name ??
    `${event.entry.tool} ${nameFiles([event.entry.gist])}`.trim();
  const command = fitted(what.replace(/^(?:env )?(?:\w+=\S* )+/, ''), 40);
  const cause = text ? `: ${fitted(text.replace(/<\/?\w+_error>/g, ''), ERROR_LENGTH)}` : '';
  const end = fixedBy || fixed.has(event) ? ' before it worked' : '';
  return itemFor(story, event, `${command} failed ${mark.count} times${end}${cause}`);
}

const has = ({ trouble }: TreeNode, wanted: Trouble['kind']): boolean =>
  !!trouble?.some(({ kind }) => kind === wanted);

/** What the user had to say about the work. A run of turns is one item, and stands for all in it. */
function fromUser({ turns }: Story): { runs: RecapItem[]; single: RecapItem[] } {
  const covered = new Set<TreeNode>();
  const run = (first: TreeNode, members: TreeNode[], text: string): RecapItem => {
    for (const turn of [first, ...members]) covered.add(turn);
    return { ...itemAt(first, text), at: `${first.number}–${members.at(-1)?.number}` };
  };
  const runs = [
    ...chasesAmong(turns).map(({ origin, complaints }) =>
      run(origin, complaints, `Still wrong ${complaints.length} times: ${quoted(origin.label)}`),
    ),
    ...takeoversAmong(turns).map(({ first, stops, last }) =>
      run(
        first,
        [...stops, last],
        `You stopped the agent ${stops.length} times in a row, then said ${quoted(last.label, 90)}`,
      ),
    ),
  ];
  // A fault that is reported before the agent has changed anything is the task, and no trouble.
  const firstChange = turns.findIndex(({ files, commits }) => files ?? commits);
  const single = turns.flatMap((turn, index) => {
    if (covered.has(turn) || turn.label === turns[index + 1]?.label) return [];
    if (has(turn, 'correction')) return itemAt(turn, `You corrected it: ${quoted(turn.label)}`);
    const isReport = firstChange >= 0 && index > firstChange && reportsFault(turn);
    return isReport ? itemAt(turn, `You reported: ${quoted(turn.label)}`) : [];
  });
  return { runs, single };
}

/** Faults that the agent says it found, as in a review or a hunt for a cause. */
const findings = ({ turns }: Story): RecapItem[] =>
  turns.flatMap((turn) => {
    const sentence = turn.calls ? sentencesOf(turn.hint ?? '').find(namesCause) : undefined;
    return sentence
      ? itemAt(turn, `It found: ${quoted(sentence.replace(/^Found the \w+: /, ''))}`)
      : [];
  });

export function troubleOf(story: Story): RankedItem[] {
  const { course, turns } = story;
  const lines = turns.map((turn) => eventsOf(story, turn));
  const inner = groupBy(course.work, ({ thread }) => thread);
  for (const event of course.line) inner.delete(event.thread);
  const ofSubagents = [...inner.values()]
    .flatMap(troubleIn)
    .filter(({ mark }) => mark.kind === 'struggle');
  const all = groupBy([...lines.flatMap(troubleIn), ...ofSubagents], ({ mark }) => mark.kind);
  const each = (kind: Trouble['kind']): Troubled[] => all.get(kind) ?? [];
  const once = (found: Troubled[], say: (text: string) => string): RecapItem[] =>
    found.slice(0, 1).map(({ setback: { event, text } }) => {
      const times = found.length > 1 ? ` (${found.length} times)` : '';
      return itemFor(story, event, say(text) + times);
    });
  const endings = new Set(
    lines
      .map((events) => endingOf(events))
      .flatMap((ending) => (ending?.state === 'api-error' ? ending.event.node : [])),
  );
  const fatal = each('error').filter(({ setback }) => endings.has(setback.event.node));
  const { runs, single } = fromUser(story);
  const setbacks = all.has('struggle') ? setbacksIn(course.work) : [];
  const fixed = new Set(setbacks.flatMap(({ fixedBy, tries = [] }) => (fixedBy ? tries : [])));
  const struggles = each('struggle')
    .toSorted((a, b) => b.mark.count - a.mark.count)
    .map((one) => struggle(story, one, fixed));
  const spaced = spread(single, 3, ({ text }) => text.length);
  const halts = once(fatal, (text) => `Stopped by an API error: ${errorWords(text)}`);
  const sorts = [
    runs,
    [...spaced, ...single.filter((item) => !spaced.includes(item))],
    struggles,
    findings(story),
    halts,
    once(each('reverted'), (text) => `Work was undone: ${fitted(text, QUOTE_LENGTH)}`),
  ];
  // Each sort gets a place before any gets a second, so ten failed builds hide no lost work.
  // An API error says least about the work, and waits for the second round.
  const ranked = sorts.flatMap((sort, order) =>
    sort.map((item, place) => ({
      ...item,
      worth: -(sort === halts ? 1 : place) * sorts.length - order,
    })),
  );
  const main = new Set(heaviest(ranked, MOST_SHOWN, ({ worth }) => worth));
  const items = ranked.map((item): RankedItem => ({
    ...item,
    minor: !main.has(item) || undefined,
  }));
  if (items.length || !course.ending) return items;

  const [stops, refusals] = [each('interrupted'), each('refused')];
  const failed = turns.reduce((sum, turn) => sum + turn.failed, 0);
  const small = [
    failed && plural(failed, 'failed call'),
    stops.length && plural(stops.length, 'interruption'),
    refusals.length && plural(refusals.length, 'refused call'),
  ].filter(Boolean);
  const where = turns.find((turn) => turn.failed || turn.trouble);
  return where && small.length
    ? [itemAt(where, `Only ${small.join(', ')}`)]
    : [{ text: 'None seen', node: ROOT_ID }];
}
