import type { MarkedNode } from '$lib/core/annotations/apply';
import { oneLine } from '$lib/core/text/shorten';
import { findNodes, fuzzy } from '$lib/core/view/fuzzy';
import type { App } from '$lib/state/app.svelte';
import type { PaletteItem, PaletteSource } from '$lib/state/feature';
import type { OpenSession } from '$lib/state/session.svelte';
import { briefs } from './briefs';

const nodeItem = (session: OpenSession, node: MarkedNode): PaletteItem => ({
  prefix: node.number,
  title: node.label,
  detail: node.kind === 'turn' || node.kind === 'work' ? undefined : node.kind,
  run: () => session.goTo(node.id),
});

function nodes(query: string, { session }: App): PaletteItem[] {
  if (!session || !query) return [];
  return findNodes(session.nodes, query, 8).map(({ item, score }) => ({
    ...nodeItem(session, item),
    score,
  }));
}

function commands(query: string, app: App): PaletteItem[] {
  const all = app.commands.available.filter(({ id }) => id !== 'palette.open');
  const found = query
    ? fuzzy(all, ({ title }) => title, query, 8)
    : all.map((item) => ({ item, score: 0 }));
  return found.map(({ item: { id, title, keys }, score }) => ({
    title,
    keys: keys?.[0],
    score,
    run: () => app.commands.run(id),
  }));
}

function sessions(query: string, app: App): PaletteItem[] {
  const others = app.library.sessions.filter(({ id }) => id !== app.session?.id);
  const byId = others.filter(
    ({ nativeIds }) => query.length >= 4 && nativeIds.some((id) => id.startsWith(query)),
  );
  const found =
    query && !byId.length
      ? fuzzy(others, ({ title }) => title, query, 6)
      : (query ? byId : others).slice(0, 4).map((item) => ({ item, score: query ? 1 : 0 }));
  return found.map(({ item, score }) => ({
    title: item.title,
    detail: [item.folder && oneLine(app.library.homeOf(item).project.name, 80), item.agent]
      .filter(Boolean)
      .join(' · '),
    score,
    run: () => app.workspace.open(item.id),
  }));
}

export const SOURCES: PaletteSource[] = [
  {
    title: 'Brief',
    order: 0,
    items: (query, app) => briefs(query, app).map((item) => ({ ...item, score: 2 })),
  },
  { title: 'In this session', order: 10, items: nodes },
  { title: 'Sessions', order: 20, items: sessions },
  { title: 'Commands', order: 30, items: commands },
];
