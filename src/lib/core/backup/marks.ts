import type { Mark } from '../model/mark';

function mergedPicks(...marks: Mark[]): Mark['picks'] {
  const picks = marks.flatMap((mark) => mark.picks ?? []);
  const distinct = new Map(picks.map((pick) => [`${pick.mode} ${pick.time}`, pick]));
  return picks.length ? [...distinct.values()].sort((a, b) => a.time - b.time) : undefined;
}

const TEXTS = ['note', 'label', 'text'] as const;

/**
 * The marks to write. A backup fills in what is missing here and never replaces anything;
 * `differing` counts the nodes where it had other text.
 */
export function mergeMarks(local: Mark[], restored: Mark[]): { marks: Mark[]; differing: number } {
  // A mark may name another thread of its session than it did when the backup was made.
  const byNode = new Map(local.map((mark) => [mark.node, mark]));
  const marks: Mark[] = [];
  let differing = 0;
  for (const mark of restored) {
    const own = byNode.get(mark.node);
    if (!own) {
      marks.push(mark);
      continue;
    }
    if (TEXTS.some((name) => own[name] && mark[name] && own[name] !== mark[name])) differing++;
    const fields: [string, unknown][] = [...Object.entries(mark), ...Object.entries(own)];
    fields.push(['picks', mergedPicks(own, mark)]);
    const merged = Object.fromEntries(fields.filter(([, value]) => value !== undefined));
    const isNews = Object.entries(merged).some(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(own[name as keyof Mark]),
    );
    if (isNews) marks.push(merged as Mark);
  }
  return { marks, differing };
}
