/** Works out a file's text between each two of its steps, from every whole text among them. */

import { applied, isAmbiguous, unapplied } from './edit';
import { isOfOtherBranch, type Gap, type Step, type Text } from './steps';

export interface Version {
  /** Absent unless it is exact. */
  text?: Text;
  /** What the logged edits alone give. It serves to show those edits, and never leaves as a file. */
  asEdited?: Text;
  /** Why there is no `text`. Without either, the log simply never shows the whole file. */
  gap?: Gap;
}

/** A place where the user or an unknown program could have changed a file. It counts only if one did. */
export interface Opening extends Pick<Step, 'at' | 'event'> {
  kind: 'opening';
  /** No prompt or command, only the time after a step. It is blamed where nothing else can be. */
  isPause?: boolean;
}
export type Moment = Step | Opening;

const plain = (text: Text): Text => text && text.replace(/^\uFEFF|\r(?=\n)|\r?\n$/g, '');

type Carried = Text | undefined;

/** A text before the first moment and after each. From an edit that does not fit, it is undefined. */
function played(text: Carried, moments: Moment[], play: typeof applied): Carried[] {
  const texts = [text];
  for (const moment of moments) {
    const last = texts.at(-1);
    if (moment.kind !== 'edit') texts.push(last);
    else texts.push(typeof last === 'string' ? play(moment.edit, last) : undefined);
  }
  return texts;
}

interface Doubt {
  index: number;
  gap: Gap;
}

/** Both ends agree. Only between two git commands may the file have been different for a while. */
function confirmed(texts: Carried[], doubts: Doubt[]): Version[] {
  const moves = doubts.filter(({ gap }) => gap.cause === 'git');
  const [away, back] = [moves[0], moves.at(-1)];
  return texts.map((text, at) =>
    away && back && at > away.index && at <= back.index
      ? { asEdited: text, gap: away.gap }
      : { text, asEdited: text },
  );
}

/** The text played forwards holds up to version `until`, and the one played backwards after `since`. */
interface Trust {
  until: number;
  since: number;
  /** What ends the trust in the text played forwards. */
  gap?: Gap;
}

/** An edit did not fit, or the two ends differ. A doubt takes the blame, or else any opening may. */
function trustInConflict(
  moments: Moment[],
  forwards: Carried[],
  doubts: Doubt[],
  end?: Moment,
): Trust {
  const lost = forwards.indexOf(undefined);
  const misfit = lost < 0 ? moments.length : lost - 1;
  const [first, since] = [doubts[0], doubts.at(-1)?.index ?? -1];
  if (first && first.index < misfit) return { until: first.index, since, gap: first.gap };
  const openingsOf = (isPause: boolean): number[] =>
    moments.flatMap((moment, index) =>
      moment.kind === 'opening' && !!moment.isPause === isPause && index < misfit ? index : [],
    );
  const openings = openingsOf(false);
  const [refused, found] = [moments[misfit], forwards[misfit]];
  const isOpen =
    refused?.kind === 'edit' && typeof found === 'string' && isAmbiguous(refused.edit, found);
  return {
    until: openings[0] ?? openingsOf(true)[0] ?? -1,
    since: Math.max(since, openings.at(-1) ?? misfit),
    gap: { cause: isOpen ? 'ambiguous' : 'unseen', event: (refused ?? end)?.event },
  };
}

/** The versions around the moments that lie between two reads or writes. `text` is what `start` left. */
function between(
  start: Moment | undefined,
  moments: Moment[],
  end: Moment | undefined,
  text: Carried,
): Version[] {
  const doubts = moments.flatMap((moment, index) =>
    moment.kind === 'doubt' ? { index, gap: moment.gap } : [],
  );
  const forwards = played(text, moments, applied);
  const last = forwards.at(-1);
  const seen = end?.kind === 'seen' ? end : undefined;
  const isComparable = seen && last !== undefined;
  const hasRead = seen?.isRead || (start?.kind === 'seen' && start.isRead);
  const isAlike = isComparable && hasRead && plain(last) === plain(seen.text);
  if (isComparable && (last === seen.text || (isAlike && seen.isRead)))
    return confirmed(forwards, doubts);

  const backwards = played(seen?.text, moments.toReversed(), unapplied).reverse();
  const own = doubts.filter(({ gap }) => !isOfOtherBranch(gap));
  const conflicts = text !== undefined && (last === undefined || (seen && !isAlike));
  const trust: Trust = conflicts
    ? trustInConflict(moments, forwards, doubts, end)
    : { until: own[0]?.index ?? Infinity, since: doubts.at(-1)?.index ?? -1, gap: own[0]?.gap };
  const gapAt = (at: number): Gap | undefined => {
    if (text !== undefined) return trust.gap;
    if (start?.kind === 'write' && start.gap) return start.gap;
    if (backwards[at] !== undefined) return doubts.find(({ index }) => index >= at)?.gap;
    return start && own.findLast(({ index }) => index < at)?.gap;
  };

  return forwards.map((ahead, at): Version => {
    const behind = backwards[at];
    const isAhead = ahead !== undefined && at <= trust.until;
    // Where the ends differ only as a read may, the later text has the true line breaks.
    if (behind !== undefined && at > trust.since && (isAlike || !isAhead))
      return { text: behind, asEdited: behind };
    if (isAhead) return { text: ahead, asEdited: ahead };
    return { asEdited: ahead === undefined ? behind : ahead, gap: gapAt(at) };
  });
}

/** One version more than there are moments: the first is the file before all of them. */
export function versionsOf(moments: Moment[]): Version[] {
  const versions: Version[] = [];
  let from = 0;
  let text: Text | undefined;
  for (let at = 0; at <= moments.length; at++) {
    const end = moments[at];
    if (end && end.kind !== 'seen' && end.kind !== 'write') continue;
    for (const version of between(moments[from - 1], moments.slice(from, at), end, text))
      versions.push(version);
    const known = versions.at(-1)?.text;
    const isConfirmed =
      end?.kind === 'seen' && end.isRead && known !== undefined && plain(known) === plain(end.text);
    [from, text] = [at + 1, isConfirmed ? known : end?.text];
  }
  const away: Gap[] = [];
  return versions.map((version, at) => {
    const moment = moments[at - 1];
    if (moment?.kind === 'away') away.push(moment.gap);
    if (moment?.kind === 'back') away.pop();
    return away.length ? { asEdited: version.asEdited, gap: away[0] } : version;
  });
}
