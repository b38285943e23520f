import type { ResumeMode } from '$lib/core/annotations/editor';

export interface SessionRoute {
  session: string;
  view?: string;
  /** A node's id, a node's number or an event's id. */
  node?: string;
  tab?: string;
  mode?: ResumeMode;
  /** Absent while the tree and the pane stand side by side. */
  pane?: 'closed' | 'wide';
}

export interface PageRoute {
  /** Empty for the home page. */
  page: string;
  params?: Record<string, string>;
}

export type Route = SessionRoute | PageRoute;

function query(params: Record<string, string | undefined>): string {
  const set = Object.entries(params).filter((entry): entry is [string, string] => !!entry[1]);
  return set.length ? `?${new URLSearchParams(set)}` : '';
}

/** `#/s/<session>/<view>?node=…&tab=…&mode=fork`, or `#/<page>?…`. Good as a link's `href`. */
export function hrefOf(route: Route): string {
  if ('page' in route) return `#/${route.page}${query(route.params ?? {})}`;
  const { session, view, node, tab, mode, pane } = route;
  const params = query({ node, tab, mode: mode === 'fork' ? mode : undefined, pane });
  return `#/s/${session}${view ? `/${view}` : ''}${params}`;
}

export function routeOf(hash: string): Route {
  const [, path = '', search] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const [page = '', session, view] = path.split('/');
  const params = Object.fromEntries(new URLSearchParams(search));
  if (page !== 's' || !session) return { page, params };
  const mode = params.mode === 'fork' ? 'fork' : undefined;
  const pane = params.pane === 'closed' || params.pane === 'wide' ? params.pane : undefined;
  return { session, view: view || undefined, node: params.node, tab: params.tab, mode, pane };
}
