/** The summary's trouble: what cost the user time first, and small stops only as a count. */

import { factsOf } from '../../facts/calls';
import { endingOf } from '../../facts/ending';
import { hasHooks } from '../../facts/hooks';
import { isCheckKind } from '../../facts/programs';
import { makesCommit } from '../../facts/roles';
import { actingIn, setbacksIn } from '../../facts/setbacks';
import { scriptOf } from '../../facts/site';
import type { ScriptCommand } from '../../model/facts';
import type { LinkedEvent } from '../../model/session';
import { groupBy } from '../../model/groups';
import type { RecapItem } from '../../model/recap';
import { ROOT_ID, type TreeNode, type Trouble } from '../../model/tree';
import { plural } from '../../text/format';
import { namesCause } from '../../text/reply-words';
import { fitted, sentencesOf, wordCount } from '../../text/sentences';
import { nameFiles } from '../labels';
import { heaviest } from '../names';
import { errorWords } from '../outcomes';
import {
  chasesAmong,
  reportsFault,
  takeoversAmong,
  tellsOfCrash,
  troubleIn,
  type Troubled,
} from '../trouble';
import type { RankedItem } from './fit';
import { eventsOf, itemAt, itemFor, QUOTE_LENGTH, quoted, spread, type Story } from './items';
import { reviewRounds } from './reviews';

const MOST_SHOWN = 6;
const ERROR_LENGTH = 70;

/** The folders of a place such as `/home/me/shop/cart.rb:12`, which would leave the error no room. */
const FOLDERS = /(?<!\S)(?:\w:)?(?:[^\s\\/:]*[\\/])+(?=[^\s\\/:]+\.\w+[:(]\d)/g;

function causeIn(message = ''): string {
  const words = message.replace(/<\/?\w+_error>/g, '');
  const short = words.length > ERROR_LENGTH ? words.replace(FOLDERS, '') : words;
  return short && `: ${fitted(short, ERROR_LENGTH)}`;
}

/** `fixed` is the failed calls that any later turn put right. */
function struggle(story: Story, { mark, setback }: Troubled, fixed: Set<LinkedEvent>): RecapItem {
  const { event, text, fixedBy } = setback;
  const programs = [...new Set(actingIn(event).map(({ name }) => name))];
  // The log seldom shows which of several commands failed.
  const { check, commands } = factsOf(event);
  const what =
    (check?.outcome === 'failed' ? check.command : undefined) ??
    (programs.join(' && ') || `${event.entry.tool} ${nameFiles([event.entry.gist])}`.trim());
  const command = fitted(
    what.replace(/^(?:env )?(?:\w+=\S* )+|^\. /, '').replace(/^\S*\/(?=\S)/, ''),
    40,
  );
  const verb =
    !check && commands.some(({ purpose }) => isCheckKind(purpose)) ? 'did not start' : 'failed';
  const end = fixedBy || fixed.has(event) ? ' before it worked' : '';
  return itemFor(story, event, `${command} ${verb} ${mark.count} times${end}${causeIn(text)}`);
}

/** Commits and pushes that went past the project's hooks, which its owner may not have noticed. */
function skippedHooks(story: Story): RecapItem[] {
  const skipping = ({ entry }: LinkedEvent): ScriptCommand[] =>
    scriptOf(entry).filter((one) => one.skipsHooks && hasHooks(one));
  const calls = story.course.work.filter(
    (event) =>
      event.entry.meaning === 'run' &&
      skipping(event).some((one) =>
        factsOf(event).git.some(
          ({ action, elsewhere }) => !elsewhere && action === one.git?.action,
        ),
      ),
  );
  const [first] = calls;
  if (!first) return [];
  const times = calls.length > 1 ? ` ${calls.length} times` : '';
  const before = story.course.work
    .slice(0, story.course.work.indexOf(first))
    .some(
      (event) =>
        event.entry.meaning === 'run' &&
        factsOf(event).failure &&
        factsOf(event).commands.some(makesCommit),
    );
  const why = before ? ', after a commit had failed' : '';
  const isPlain = calls.every((call) =>
    skipping(call).some(({ text }) => text.includes('--no-verify')),
  );
  const how = isPlain ? ' with --no-verify' : '';
  return [itemFor(story, first, `Git hooks were skipped${how}${times}${why}`)];
}

/** Calls that differ, such as fetches of several pages, but fail with the same words. */
function sameErrors(story: Story, chased: Set<LinkedEvent>): RecapItem[] {
  const failed = story.course.line.filter(
    (event) =>
      event.entry.kind === 'call' &&
      // A missed read or edit is retried at once, and a command's exit code alone says nothing.
      !['read', 'edit', 'search', 'run'].includes(event.entry.meaning ?? '') &&
      !chased.has(event) &&
      factsOf(event).failure?.message,
  );
  const groups = groupBy(failed, (call) => `${call.entry.tool} ${factsOf(call).failure?.message}`);
  return [...groups.values()].flatMap(([first, ...rest]) =>
    first && rest.length >= 2
      ? itemFor(
          story,
          first,
          `${first.entry.tool} failed ${rest.length + 1} times${causeIn(factsOf(first).failure?.message)}`,
        )
      : [],
  );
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
    // Of a pasted trace, the label can start at the caret under the faulty line.
    const words = turn.label.replace(/^[\^~ ]+/, '');
    const lead = words === turn.label ? 'You reported' : 'You pasted an error';
    return isReport ? itemAt(turn, `${lead}: ${quoted(words)}`) : [];
  });
  return { runs, single };
}

/** Faults that the agent says it found, as in a review or a hunt for a cause. */
const findings = ({ turns }: Story): RecapItem[] =>
  turns.flatMap((turn) => {
    const sentence = turn.calls ? sentencesOf(turn.hint ?? '').find(namesCause) : undefined;
    const finding = sentence?.replace(/^Found the \w+: /, '') ?? '';
    // "Found the root cause." does not say what it is.
    return wordCount(finding) > 4 ? itemAt(turn, `It found: ${quoted(finding)}`) : [];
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
  const chased = new Set(each('struggle').flatMap(({ setback }) => setback.tries ?? []));
  const crashes = single.filter(({ text }) => tellsOfCrash(text));
  const others = single.filter(({ text }) => !tellsOfCrash(text));
  const spaced = spread(others, 3, ({ text }) => text.length);
  // "I undid your changes" needs no second line where the user's words are quoted already.
  const undone = each('reverted').filter(
    ({ setback: { event, text } }) =>
      event.entry.kind !== 'prompt' || !single.some((item) => item.text.includes(text)),
  );
  const halts = once(fatal, (text) => `Stopped by an API error: ${errorWords(text)}`);
  const sorts = [
    runs,
    crashes,
    [...spaced, ...others.filter((item) => !spaced.includes(item))],
    [...struggles, ...sameErrors(story, chased)],
    reviewRounds(story),
    skippedHooks(story),
    findings(story),
    halts,
    once(undone, (text) => `Work was undone: ${fitted(text, QUOTE_LENGTH)}`),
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
  const { failed, trouble } = story.session.spans.get(ROOT_ID)?.node ?? {};
  const errors = trouble?.find(({ kind }) => kind === 'error')?.count;
  const small = [
    failed && plural(failed, 'failed call'),
    errors && plural(errors, 'API error'),
    stops.length && plural(stops.length, 'interruption'),
    refusals.length && plural(refusals.length, 'refused call'),
  ].filter(Boolean);
  const where = turns.find((turn) => turn.failed || turn.trouble);
  const { unknownOutcomes } = story.session.summary.stats;
  const unknown =
    unknownOutcomes && `the log does not say how ${plural(unknownOutcomes, 'call')} went`;
  if (!where || !small.length)
    return [{ text: unknown ? `Unknown: ${unknown}` : 'None seen', node: ROOT_ID }];
  return [
    itemAt(where, unknown ? `${small.join(', ')}, and ${unknown}` : `Only ${small.join(', ')}`),
  ];
}
