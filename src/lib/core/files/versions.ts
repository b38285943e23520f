/** Works out a file's text between each two of its steps, from every whole text among them. */

import { applied, isAmbiguous, unapplied } from './edit';
import type { Gap, Step, Text } from './steps';

export interface Version {
  /** Absent unless it is exact. */
  text?: Text;
  /** What the logged edits alone give. It serves to show those edits, and never leaves as a file. */
  asEdited?: Text;
  /** Why there is no `text`. Without either, the log simply never shows the whole file. */
  gap?: Gap;
}

/** A place where the user or an unknown program could have changed a file. It counts only if one did. */
export type Opening = Pick<Step, 'at' | 'event'> & { kind: 'opening' };
export type Moment = Step | Opening;

const plain = (text: Text): Text => text && text.replace(/^\uFEFF|\r(?=\n)|\r?\n$/g, '');

/** The versions around `moments`, which are edits, doubts and openings between two whole texts. */
function between(
  start: Moment | undefined,
  moments: Moment[],
  end: Moment | undefined,
  hint: Text | undefined,
): Version[] {
  const forwards = [hint];
  let misfit: number | undefined;
  for (const [index, moment] of moments.entries()) {
    const text = forwards[index];
    const next =
      moment.kind !== 'edit'
        ? text
        : typeof text === 'string'
          ? applied(moment.edit, text)
          : undefined;
    if (text !== undefined && next === undefined) misfit = index;
    forwards.push(next);
  }
  const last = forwards.at(-1);
  const seen = end?.kind === 'seen' ? end : undefined;
  const isComparable = seen && last !== undefined;
  const startsLoosely = start?.kind === 'seen' && start.isRead;
  const isSame = isComparable && last === seen.text;
  const isAlike =
    isComparable && !isSame && (seen.isRead || startsLoosely) && plain(last) === plain(seen.text);
  const gapAt = (index: number | undefined): Gap | undefined => {
    const moment = moments[index ?? -1];
    return moment?.kind === 'doubt' ? moment.gap : undefined;
  };
  const doubts = moments.flatMap((_, index) => (gapAt(index) ? index : []));

  if (isSame || (isAlike && seen.isRead)) {
    // Between two git commands a file may differ, although it ends as it began.
    const moves = doubts.filter((index) => gapAt(index)?.cause === 'git');
    const [away = Infinity, back = -1] = [moves[0], moves.at(-1)];
    return forwards.map((text, at) =>
      at > away && at <= back ? { asEdited: text, gap: gapAt(away) } : { text, asEdited: text },
    );
  }

  const backwards = [seen?.text];
  for (const moment of moments.toReversed()) {
    const text = backwards.at(-1);
    backwards.push(
      moment.kind !== 'edit'
        ? text
        : typeof text === 'string'
          ? unapplied(moment.edit, text)
          : undefined,
    );
  }
  backwards.reverse();

  // Forwards holds up to the first thing that may have changed the file, and backwards after the last.
  const conflicts = misfit !== undefined || (isComparable && !isAlike);
  const explaining = doubts.filter((index) => index < (misfit ?? Infinity));
  const openings = moments.flatMap(({ kind }, index) =>
    kind === 'opening' && index < (misfit ?? Infinity) ? index : [],
  );
  const isUnexplained = conflicts && !explaining.length;
  const firstDoubt = doubts.find((index) => conflicts || gapAt(index)?.cause !== 'branch');
  const until = isUnexplained ? (openings[0] ?? -1) : (firstDoubt ?? Infinity);
  const unseenUntil = isUnexplained ? (openings.at(-1) ?? misfit ?? moments.length) : -1;
  const since = Math.max(unseenUntil, doubts.at(-1) ?? -1);
  const lost = start?.kind === 'write' && hint === undefined ? start.gap : undefined;
  const [refused, found] = [moments[misfit ?? -1], forwards[misfit ?? -1]];
  const isOpen =
    refused?.kind === 'edit' && typeof found === 'string' && isAmbiguous(refused.edit, found);
  const unseen: Gap | undefined = isUnexplained
    ? { cause: isOpen ? 'ambiguous' : 'unseen', event: (refused ?? end)?.event }
    : undefined;

  return forwards.map((ahead, at): Version => {
    const behind = backwards[at];
    const [isAhead, isBehind] = [
      ahead !== undefined && at <= until,
      behind !== undefined && at > since,
    ];
    if (isBehind && (isAlike || !isAhead)) return { text: behind, asEdited: behind };
    if (isAhead) return { text: ahead, asEdited: ahead };
    const passed = doubts.findLast((index) => index < at && gapAt(index)?.cause !== 'branch');
    const gap =
      hint !== undefined
        ? (unseen ?? gapAt(firstDoubt))
        : (lost ??
          (behind !== undefined
            ? gapAt(doubts.find((index) => index >= at))
            : start && gapAt(passed)));
    return { asEdited: ahead === undefined ? behind : ahead, gap };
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
