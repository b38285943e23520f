import { bothTexts } from '../annotations/both-texts';
import { patched } from '../annotations/change';
import { isSameDraft, type Mark } from '../model/mark';
import { ROOT_ID } from '../model/tree';

function mergedPicks(...marks: Mark[]): Mark['picks'] {
  const picks = marks.flatMap((mark) => mark.picks ?? []);
  const distinct = new Map(picks.map((pick) => [`${pick.mode} ${pick.time}`, pick]));
  return picks.length ? [...distinct.values()].sort((a, b) => a.time - b.time) : undefined;
}

function mergedDrafts({ drafts: own }: Mark, { drafts: restored = [] }: Mark): Mark['drafts'] {
  const missing = restored.filter((draft) => !own?.some((mine) => isSameDraft(mine, draft)));
  return missing.length ? [...(own ?? []), ...missing] : own;
}

const FROM_BACKUP = 'From a backup:';

const joined = (own?: string, restored?: string): string | undefined =>
  own && restored ? bothTexts(own, restored, FROM_BACKUP) : (own ?? restored);

/** Nothing tells which of two texts is the newer, so both stay. A second name goes into the note. */
function merged(own: Mark, restored: Mark): Mark {
  const isRenamed = own.label && restored.label && own.label !== restored.label;
  const name = isRenamed ? `Its name in a backup: ${restored.label}` : undefined;
  const note = joined(own.note, restored.note);
  const fields = [
    ...Object.entries(restored),
    ...Object.entries(own),
    ...Object.entries({
      note: name && !note?.includes(name) ? [note, name].filter(Boolean).join('\n\n') : note,
      text: joined(own.text, restored.text),
      picks: mergedPicks(own, restored),
      drafts: mergedDrafts(own, restored),
    }),
  ];
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined)) as Mark;
}

const differs = (own: Mark, next: Mark, name: keyof Mark): boolean =>
  JSON.stringify(own[name]) !== JSON.stringify(next[name]);

/**
 * The marks to write, and those of them that now hold text from both sides. A backup adds, and never
 * takes anything away: its deleted topics stay deleted only if their tree was not here (`isNew`).
 */
export function mergeMarks(
  local: Mark[],
  restored: Mark[],
  isNew: boolean,
): { marks: Mark[]; keptBoth: Mark[] } {
  if (isNew && !local.length) return { marks: restored, keptBoth: [] };
  // A mark may name another thread of its session than it did when the backup was made.
  const byNode = new Map(local.map((mark) => [mark.node, mark]));
  const marks: Mark[] = [];
  const keptBoth: Mark[] = [];
  for (const mark of restored) {
    const own = byNode.get(mark.node) ?? { thread: mark.thread, node: mark.node };
    // Whatever hangs under a topic that was deleted here would be hidden with it.
    const parent = byNode.get(mark.parent ?? '')?.removed ? undefined : mark.parent;
    const next = patched(merged(own, { ...mark, parent, removed: undefined }), {});
    if (!next || !(Object.keys(next) as (keyof Mark)[]).some((name) => differs(own, next, name)))
      continue;
    marks.push(next);
    const hasBoth = (name: 'note' | 'text'): boolean =>
      differs(own, next, name) && next[name] !== mark[name];
    if (hasBoth('note') || hasBoth('text')) keptBoth.push(next);
  }
  return { marks, keptBoth };
}

/** Such as `7.2 in “Fix the checkout”`. */
export function nameOfMark({ node, label, seenAs }: Mark, title: string): string {
  if (node === ROOT_ID) return `“${label ?? title}”`;
  const unnumbered = node.endsWith('.chapter') ? 'a chapter' : 'a node';
  return `${label ? `“${label}”` : (seenAs?.number ?? unnumbered)} in “${title}”`;
}
