import type { Item, Section } from '../fit';
import { hasWorked } from '../runs';
import { isInside, resolvePath } from '../../facts/paths';
import { ageOf, loadBodies, pathCode, type Source } from '../source';
import { changedFiles, changesMade } from '../../tree/work';

const MOST_CHANGED = 1000;
const MOST_READ = 120;

const MOST_REMOVALS = 60;

/** Tells which paths an `rm` or `mv` took away after they were last read or changed. */
function removals(source: Source): (path: string) => boolean {
  const { calls, place } = source.cut;
  const removed = calls
    .flatMap((one, index) =>
      changesMade(one).flatMap(({ path, action }) => (action === 'delete' ? { path, index } : [])),
    )
    .slice(-MOST_REMOVALS);
  const lastUse = new Map<string, number>();
  for (const [index, one] of removed.length ? calls.entries() : []) {
    if (one.call.entry.meaning === 'read' && hasWorked(one))
      lastUse.set(one.call.entry.gist, index);
    for (const { path } of changesMade(one)) lastUse.set(path, index);
  }
  return (file) => {
    const whole = resolvePath(file, place.folder);
    return removed.some(
      ({ path, index }) => index > (lastUse.get(file) ?? Infinity) && isInside(whole, path),
    );
  };
}

export async function fileSections(source: Source): Promise<Section[]> {
  const isGone = removals(source);
  return [changedSection(source, isGone), await readSection(source, isGone)];
}

function changedSection(
  { cut, words, budget }: Source,
  isGone: (path: string) => boolean,
): Section {
  const all = changedFiles(cut.calls);
  const files = all.slice(-MOST_CHANGED);
  // Past a few, a small brief needs its room for other things first.
  const many = budget / 30;
  const items = files.map(({ path, action, created, added, removed, shell }, index): Item => {
    const age = ageOf(index, files);
    const name = pathCode(path, cut.place.folder);
    if (action === 'delete') return [[7 + age * 0.1, `${name} (${words.deleted})`]];
    if (isGone(path)) return [[7 + (age / many) * 8, `${name} (${words.gone})`]];
    const rank = age < 3 ? 5 : 7 + (age / many) * 8;
    if (shell) return [[rank, name]];
    return [
      [rank, name],
      [Math.max(rank, 66), `${name} (${created ? `${words.created}, ` : ''}+${added} −${removed})`],
    ];
  });
  return {
    title: words.changed,
    lead: cut.calls.some(({ unlogged }) => unlogged)
      ? `${words.changedLead} ${words.unlogged}`
      : words.changedLead,
    layout: 'run',
    items,
    total: all.length,
    counted: words.count.changed,
  };
}

/** Files read and not changed. Those read lately or often are the likeliest to be needed again. */
async function readSection(
  { cut, load, words }: Source,
  isGone: (path: string) => boolean,
): Promise<Section> {
  const changed = new Set(changedFiles(cut.calls).map(({ path }) => path));
  const reads = cut.calls.filter(
    ({ call, result }) =>
      call.entry.meaning === 'read' && call.entry.gist && result?.entry.status === 'ok',
  );
  const recent = reads.slice(-MOST_READ * 4);
  const bodies = await loadBodies(
    load,
    recent.map(({ call }) => (call.entry.gist.endsWith('…') ? call : undefined)),
  );
  const weights = new Map<string, number>();
  recent.forEach(({ call, delegated }, index) => {
    const path = bodies.subject(call);
    const weight = (delegated ? 0.4 : 1) / (4 + ageOf(index, recent));
    if (!changed.has(path)) weights.set(path, (weights.get(path) ?? 0) + weight);
  });
  const items = [...weights]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_READ)
    .filter(([path]) => !isGone(path))
    .map(([path], place): Item => [[13 + place * 0.9, pathCode(path, cut.place.folder)]]);
  return {
    title: words.read,
    layout: 'run',
    items,
    total: weights.size,
    counted: words.count.read,
  };
}
