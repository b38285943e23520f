import type { Entry } from '../model/entry';
import { EVENTS, type LogEvent } from '../model/events';
import type { Level } from '../model/field';
import type { ShareEvent } from '../model/share-file';
import { SHARED } from '../model/shared';
import type { TreeNode } from '../model/tree';
import { pick } from '../outgoing/levels';

export interface Writing {
  level: Level;
  renumber: (id: string) => string;
}

/** What the tree and briefs know of an event from text that stays behind. */
function summaryOf(entry: Entry, isDecision: boolean, { level, renumber }: Writing): object {
  const questions = level === 'outline' && isDecision ? entry.questions : undefined;
  const summary = pick({ ...entry, questions }, SHARED, level, renumber);
  const hasSubject = entry.kind === 'result' && entry.gist && level !== 'outline';
  return hasSubject ? { ...summary, gist: entry.gist } : summary;
}

/** An event's own fields as they leave. A node that the user added has no entry. */
export function writeEvent(
  event: LogEvent,
  entry: Entry | undefined,
  shownAs: TreeNode | undefined,
  writing: Writing,
): ShareEvent {
  const { level, renumber } = writing;
  // Thinking that stays behind only holds its place in the history.
  const kind = event.kind === 'thinking' && !event.text ? 'link' : event.kind;
  const written = { kind, ...pick(event, EVENTS[kind], level, renumber) } as ShareEvent;
  // A share of a share may lack the text even at the fullest level.
  // Nor can a recipient tell a silent command from one whose output was left out.
  const isSilent = entry?.facts && event.kind === 'result' && !event.text;
  if (!entry || (level === 'tools' && !event.shared && !isSilent)) return written;

  const summary = summaryOf(entry, shownAs?.kind === 'decision', writing);
  if (Object.keys(summary).length) written.summary = summary;
  const { gist } = entry;
  if (written.kind === 'call' && level === 'conversation') written.subject = gist;
  if (level !== 'outline' || !gist) return written;
  // An outline has no text but its labels.
  const isShown = shownAs?.label.includes(gist) || shownAs?.hint === gist;
  if (isShown && (written.kind === 'prompt' || written.kind === 'reply')) written.text = gist;
  if (isShown && written.kind === 'call') written.subject = gist;
  return written;
}
