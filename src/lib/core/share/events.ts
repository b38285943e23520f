import { EVENTS, type LogEvent } from '../model/events';
import type { LinkedEvent } from '../model/session';
import type { TreeNode } from '../model/tree';
import { SHARED } from '../model/shared';
import { pick } from './fields';
import { isOutputNote, withheld } from './redraw';
import type { ShareRequest } from './request';
import type { ShareEvent } from '../model/share-file';

export interface Writing {
  request: ShareRequest;
  renumber: (id: string) => string;
  mask: (text: string) => string;
}

function allowed(event: LogEvent, { level, thinking, notes }: ShareRequest): LogEvent {
  if (event.private && !notes) return withheld(event);
  if (event.kind === 'thinking' && (!thinking || level === 'outline'))
    return { ...event, kind: 'link' };
  if (event.kind === 'note' && level !== 'tools' && isOutputNote(event))
    return { ...event, text: '' };
  return event;
}

/** What the tree and briefs know of an event from text that stays behind. */
function summaryOf(
  { entry }: LinkedEvent,
  isDecision: boolean,
  { request, renumber, mask }: Writing,
): object {
  const { level } = request;
  const { signature, changes, tally, commit } = entry;
  const questions =
    level === 'outline' && isDecision
      ? entry.questions?.map(({ text, options }) => ({
          text: mask(text),
          options: options.map(mask),
        }))
      : undefined;
  const known = { signature, changes, questions, tally, commit };
  const summary = pick(known, SHARED, level, renumber);
  const hasSubject = commit && entry.gist && level !== 'outline';
  return hasSubject ? { ...summary, gist: mask(entry.gist) } : summary;
}

/** An event's own fields as they leave. */
export function writeEvent(
  masked: LogEvent,
  linked: LinkedEvent | undefined,
  shownAs: TreeNode | undefined,
  writing: Writing,
): ShareEvent {
  const { request, renumber, mask } = writing;
  const { level } = request;
  const event = allowed(masked, request);
  const written = {
    kind: event.kind,
    ...pick(event, EVENTS[event.kind], level, renumber),
  } as ShareEvent;
  // A share of a share may lack the text even at the fullest level.
  if (!linked || (level === 'tools' && !event.shared)) return written;

  const summary = summaryOf(linked, shownAs?.kind === 'decision', writing);
  if (Object.keys(summary).length) written.summary = summary;
  const { gist } = linked.entry;
  if (written.kind === 'call' && level === 'conversation') written.subject = mask(gist);
  if (level !== 'outline' || !gist) return written;
  // An outline has no text but its labels.
  const isShown = shownAs?.label.includes(gist) || shownAs?.hint === gist;
  if (isShown && (written.kind === 'prompt' || written.kind === 'reply')) written.text = mask(gist);
  if (isShown && written.kind === 'call') written.subject = mask(gist);
  return written;
}
