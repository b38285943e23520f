import { pullRequestEnds, pushesIn } from '../../facts/delivery';
import { isTemporary } from '../../facts/paths';
import { shippedIn } from '../../facts/shipped';
import { scriptOf } from '../../facts/site';
import type { Command } from '../../model/facts';
import type { LinkedEvent } from '../../model/session';
import { clip } from '../../text/excerpt';
import { code } from '../../text/markdown';
import type { Call } from '../../tree/work';
import { isSpoken } from '../conversation';
import type { Item, Section } from '../fit';
import { commandCode, factsAt, hasEnded, hasWorked } from '../runs';
import { ageOf, pathCode, said, type Source } from '../source';

const MOST_SHIPPED = 100;
const MOST_BRANCHINGS = 3;
const MOST_ELSEWHERE = 5;
const MOST_INSTALLS = 6;
/** A package manager's command that names a package, unlike a bare `npm install`. */
const NAMES_PACKAGE = / (?:add|install|i|get|remove|uninstall)(?: -\S+)* [@\w]/;

const REMOVES = / (?:-[dD]|--delete|remove) /;

const endedCalls = ({ calls }: Source['cut']): LinkedEvent[] =>
  calls.filter(hasEnded).map(({ call }) => call);

/** The commits and pull requests whose outcome the history holds, those of subagents included. */
export function shippedBy({ cut }: Source): ReturnType<typeof shippedIn> {
  const links = cut.history.filter(({ entry }) => entry.note === 'pull-request');
  return shippedIn([...endedCalls(cut), ...links]);
}

/** The last call that may have given commits new hashes. A merge moves a branch too, but keeps them. */
const lastMove = ({ calls }: Source['cut']): number =>
  calls.findLastIndex((one) => {
    const { git, commands } = factsAt(one);
    return (
      git.some((act) => act.action === 'reset' && !act.elsewhere) &&
      commands.some(({ name }) => /^git (?:reset|rebase|pull|filter-\w+)$/.test(name))
    );
  });

/** A commit whose subject is among the pull requests' `titles` has been told already. */
function commitItems(
  shipped: ReturnType<typeof shippedIn>,
  titles: Set<string | undefined>,
  { cut, words }: Source,
): Item[] {
  const places = new Map<LinkedEvent, number>(cut.calls.map(({ call }, index) => [call, index]));
  const moved = lastMove(cut);
  const { pushed, unpushed } = pushesIn(
    { work: endedCalls(cut), line: cut.history },
    shipped,
    cut.calls.flatMap((one) => (hasEnded(one) || one.call.entry.meaning !== 'run' ? [] : one.call)),
  );
  const commits = shipped.commits.slice(-MOST_SHIPPED);
  const areAllPushed = commits.length > 1 && commits.every((one) => pushed.includes(one));
  return commits.map((commit, index): Item => {
    const { hash, subject, branch, event } = commit;
    const age = ageOf(index, commits);
    const at = places.get(event) ?? 0;
    const remarks = [
      branch && branch !== cut.place.branch && `${words.branch} ${code(clip(branch, 20))}`,
      !age && pushed.includes(commit) && (areAllPushed ? words.allPushed : words.pushed),
      unpushed.includes(commit) && words.notPushed,
    ].filter(Boolean);
    const text = [
      words.commit,
      // A rebase or reset gives new hashes, so an old one would lead nowhere.
      hash && at >= moved && code(hash.slice(0, 8)),
      subject && said(subject, 40),
      remarks.length && `(${remarks.join('; ')})`,
    ].filter(Boolean);
    const isInterim = at < moved && /^(?:wip\b|fixup!|squash!|Merge )/i.test(subject ?? '');
    const isMadeAgain =
      at < moved && commits.slice(index + 1).some((one) => one.subject === subject);
    if (isInterim || isMadeAgain || (age && (!subject || titles.has(subject)))) return [];
    return [[age < 3 ? 9 : 18 + Math.min(age, 50) * 1.1, text.join(' ')]];
  });
}

/** The last commits in other repositories, such as one that the session began in a subfolder. */
function commitsElsewhere({ cut, words }: Source): Item[] {
  const commits = cut.calls
    .flatMap((one) => factsAt(one).git)
    .flatMap(({ action, elsewhere, folder, subject }) =>
      action === 'commit' &&
      elsewhere &&
      subject &&
      folder &&
      !isTemporary(folder) &&
      !folder.includes('$')
        ? `${words.commit} ${said(subject, 40)} (${words.inFolder} ${pathCode(folder, cut.place.folder)})`
        : [],
    );
  return [...new Set(commits)]
    .slice(-MOST_ELSEWHERE)
    .map((line, index, all): Item => [[10 + ageOf(index, all) * 5, line]]);
}

/** Packages added or removed since the last commit. They change files that no edit shows. */
function installItems(source: Source, lastCommit: LinkedEvent | undefined): Item[] {
  const { cut, words } = source;
  // An older one may have been undone in ways that no fact shows.
  const since = cut.history.filter(isSpoken).at(-2)?.order ?? -1;
  const commands = cut.calls
    .slice(cut.calls.findLastIndex(({ call }) => call === lastCommit) + 1)
    .filter(({ call }) => call.order > since)
    .filter((one) => hasWorked(one) && !one.result?.entry.exitUnknown)
    .flatMap((one) => factsAt(one).commands)
    .filter(
      ({ purpose, ownsExit, text }) =>
        purpose === 'install' && ownsExit && NAMES_PACKAGE.test(text),
    );
  const lines = commands.map((command) => `${words.ran} ${commandCode(command, 40, source)}`);
  const recent = lines.filter((line, index) => line !== lines[index + 1]).slice(-MOST_INSTALLS);
  return recent.map((line, index): Item => [[17 + ageOf(index, recent) * 4, line]]);
}

/** A merge or rebase that the log shows to have moved the branch. */
const joinsBranches = (name: string, text: string, one: Call): boolean =>
  /^git (?:merge|rebase)$/.test(name) &&
  factsAt(one).git.some(
    ({ action, subject, mayBeIdle }) => action === 'reset' && subject === text && !mayBeIdle,
  );

/**
 * The branches and worktrees that were made, merged or removed last, which the log's own folder and branch
 * need not show. The newest gets room first, so none is told as made without its removal.
 */
function branchItems(source: Source): Item[] {
  const branchingsIn = (one: Call): Command[] =>
    factsAt(one).commands.filter(
      ({ name, purpose, text }, at) =>
        scriptOf(one.call.entry)[at]?.git?.isNew ||
        joinsBranches(name, text, one) ||
        (purpose === 'git' &&
          /^git (?:worktree|branch)$/.test(name) &&
          !text.includes(' worktree list')),
    );
  const calls = source.cut.calls.filter(({ delegated }) => !delegated);
  // A call that failed may have removed a branch before it did.
  const doubt = calls.findLastIndex(
    (one) => factsAt(one).failure && branchingsIn(one).some(({ text }) => REMOVES.test(text)),
  );
  const commands = calls
    .slice(doubt + 1)
    .filter(hasWorked)
    .flatMap(branchingsIn)
    .slice(-MOST_BRANCHINGS);
  return commands.map((command, index): Item => [
    [16 + ageOf(index, commands) * 9, `${source.words.ran} ${commandCode(command, 60, source)}`],
  ]);
}

export function doneSection(source: Source, shipped: ReturnType<typeof shippedIn>): Section {
  const { cut, words } = source;
  const ends = pullRequestEnds(endedCalls(cut), shipped.pullRequests);
  const requests = shipped.pullRequests.slice(-MOST_SHIPPED);
  const opened = requests.map((request, index): Item => {
    const { number, url, subject, event } = request;
    // The client also links a pull request that the session only pushed to.
    const end = ends.get(request) ?? (event.entry.note === 'pull-request' ? 'linked' : undefined);
    const write = (name: string): string =>
      [
        words.pullRequest,
        name,
        subject && `${words.openedAs} ${said(subject, 40)}`,
        end && `(${words[end]})`,
      ]
        .filter(Boolean)
        .join(' ');
    const age = ageOf(index, requests);
    const short = write(number ? `#${number}` : '');
    return [
      [8.5 + age * 0.5, short],
      [age ? 70 : 26, url ? `${short} ${code(clip(url, 50))}` : short],
    ];
  });
  const items = [
    ...branchItems(source),
    ...opened,
    ...commitItems(shipped, new Set(requests.map(({ subject }) => subject)), source),
    ...commitsElsewhere(source),
    ...installItems(source, shipped.made.at(-1)?.event),
  ].filter((item) => item.length);
  const moved = cut.calls[lastMove(cut)]?.call.order ?? -1;
  const isRewritten = shipped.commits.some(({ event }) => event.order < moved);
  return {
    title: words.done,
    lead: isRewritten ? words.rewritten : undefined,
    layout: 'list',
    items,
    counted: words.count.done,
  };
}
