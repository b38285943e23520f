import { shapeTree } from '$lib/core/view/shape';
import { describeError } from '$lib/platform/errors';
import { nextTask } from '$lib/platform/tasks';
import { closeTree, openTree, sessionClient } from '$lib/platform/trees';
import { found } from './found.svelte';
import type { Library } from './library.svelte';
import { storePlaces, takePlaces, type Place } from './place';
import { Router } from './router.svelte';
import { coalesced, queue } from './serial';
import { OpenSession } from './session.svelte';
import type { Settings } from './settings.svelte';
import { Tabs } from './tabs.svelte';
import { hrefOf, type Route, type SessionRoute } from './url';

export { sessionClient };

/** Sessions kept loaded, with their folding and filters. */
const MOST_LOADED = 12;
const MOST_PLACES = 50;
/** Shaping and drawing more new nodes than this in one task would hold up the page. */
const MANY_NODES = 3000;

interface Loaded {
  session: OpenSession;
  /** The id that the worker knows the tree by. */
  key: string;
  stale: boolean;
}

/** Follows the route: loads sessions, keeps them in step with storage, and knows which is on show. */
export class Workspace {
  readonly router = new Router((route) => void this.#enter(route));
  readonly tabs: Tabs;
  current: OpenSession | undefined = $state.raw();
  /** Why the route's session is not on show. */
  problem: string | undefined = $state();

  /** The id of the session that was on show last. */
  lastShown: string | undefined;

  readonly #library: Library;
  readonly #settings: Settings;
  readonly #inTurn = queue();
  /** The one used last comes last. */
  #loaded: Loaded[] = [];
  /** By session id: the places of sessions that are not loaded. */
  readonly #places = takePlaces();
  #previewId: string | undefined;
  #entering: Promise<void> = Promise.resolve();

  constructor(library: Library, settings: Settings) {
    this.#library = library;
    this.#settings = settings;
    this.tabs = new Tabs(library);
    addEventListener('pagehide', () => this.#storePlaces());
    // A browser may discard a hidden page without telling it.
    document.addEventListener('visibilitychange', () =>
      document.hidden ? this.#storePlaces() : takePlaces(),
    );
  }

  /** Resolves when the route's session is on show, or has failed to open. */
  get settled(): Promise<void> {
    return this.#entering;
  }

  start(ready: Promise<unknown>): void {
    this.#entering = ready.then(() => this.#enter(this.router.route));
  }

  /** Shows a session: at a node if one is named, else as it was left. */
  open(
    id: string,
    at: Omit<SessionRoute, 'session'> = {},
    { replace = false } = {},
  ): Promise<void> {
    const known = this.#find(id)?.session;
    const { route } = known ?? this.#places.get(this.#library.find(id)?.id ?? id) ?? {};
    const left = at.node ? { pane: route?.pane === 'wide' ? route.pane : undefined } : route;
    if (at.node) known?.forgetReading(at.node);
    this.router.go({ ...left, ...at, session: id }, { replace });
    return this.#entering;
  }

  /** Any session by any of its thread ids, up to date, without showing it. */
  load(id: string): Promise<OpenSession> {
    return this.#inTurn(async () => {
      const known = this.#find(id);
      const loaded = known && !known.stale ? known : await this.#read(id, known);
      this.#loaded = [...this.#loaded.filter((other) => other !== loaded), loaded];
      const oldest = this.#loaded.find(({ session }) => session !== this.current);
      if (oldest && this.#loaded.length > MOST_LOADED) this.#unload(oldest);
      return loaded.session;
    });
  }

  openPreview(id: string): Promise<void> {
    // A stored session is shown as it is until the import replaces it.
    if (!this.#library.find(id)) this.#previewId = id;
    return this.open(id);
  }

  /** Lets the stored session take its preview's place. Says whether the preview was on show. */
  async endPreview(stored: string | undefined): Promise<boolean> {
    await this.#entering;
    const id = this.#previewId;
    const loaded = this.#loaded.find(({ session }) => session.preview);
    const { route } = this.router;
    const shown = 'session' in route && (route.session === id || !!this.current?.preview);
    this.#previewId = undefined;
    if (loaded && stored && !this.#loaded.some((other) => other !== loaded && has(other, stored))) {
      if (loaded.key !== stored) closeTree(loaded.key);
      Object.assign(loaded, { key: stored, stale: true });
    } else if (loaded) this.#unload(loaded);
    if (shown && stored) await this.open(stored, {}, { replace: true });
    else if (shown) this.router.go({ page: '' }, { replace: true });
    return shown;
  }

  /** Storage changed these threads, or any if none is named. */
  changed(threads?: string[]): Promise<void> {
    const touched = new Set(threads);
    for (const loaded of this.#loaded) {
      const now = this.#library.find(loaded.key)?.threads ?? [];
      const own = [...loaded.session.summary.threads, ...now];
      if (!loaded.session.preview && (!threads || own.some((id) => touched.has(id))))
        loaded.stale = true;
    }
    if (document.hidden) this.#storePlaces();
    return this.#refreshCurrent();
  }

  closeTab({ id }: { id: string }): void {
    const neighbour = this.tabs.close(id);
    const loaded = this.#find(id);
    if (loaded && loaded.session === this.current) {
      if (neighbour) void this.open(neighbour);
      else this.router.go({ page: '' });
    }
    if (loaded) this.#unload(loaded);
  }

  readonly #refreshCurrent = coalesced(async () => {
    await this.#entering;
    const session = this.current;
    if (!session || session.preview) return;
    try {
      await this.load(session.id);
    } catch (error) {
      if (session !== this.current) return;
      if (this.#library.find(session.id)) throw error;
      this.router.go({ page: '' }, { replace: true });
    }
  });

  #find(id: string): Loaded | undefined {
    const canonical = this.#library.find(id)?.id ?? id;
    return this.#loaded.find((loaded) => has(loaded, id) || has(loaded, canonical));
  }

  async #read(id: string, known: Loaded | undefined): Promise<Loaded> {
    const key = known?.key ?? id;
    // Cleared first, so that a change during the read is not missed.
    if (known) known.stale = false;
    const tree = await openTree(key).catch((error: unknown) => {
      if (known) known.stale = true;
      throw error;
    });
    if (!tree) {
      if (known) this.#unload(known);
      throw new Error('This session is not in this browser’s library. Import its log to open it.');
    }
    const newNodes = tree.nodes.length - (known?.session.loggedNodes.length ?? 0);
    // Marks give the session other nodes, for which this shape would be of no use.
    if (newNodes > MANY_NODES && !this.#library.marksOf(tree.summary).length) {
      await nextTask();
      shapeTree(tree.nodes, this.#settings.values.subagents);
      await nextTask();
    }
    const preview = key === this.#previewId;
    known?.session.update(tree, preview);
    if (known) return known;
    const session = new OpenSession(tree, preview, {
      library: this.#library,
      settings: this.#settings,
      moved: (moved, replace) => {
        if (moved === this.current) this.router.write(moved.route, { replace });
      },
    });
    const place = this.#places.get(session.id);
    if (place) session.place = place;
    this.#places.delete(session.id);
    return { session, key, stale: false };
  }

  #storePlaces(): void {
    // The text of a filter may have been redacted since, unless its session is up to date.
    const places = new Map([...this.#places].map(([id, place]) => [id, withoutText(place)]));
    for (const { session, stale } of this.#loaded)
      places.set(session.id, stale ? withoutText(session.place) : session.place);
    storePlaces(new Map([...places].filter(([id]) => this.#library.find(id)).slice(-MOST_PLACES)));
  }

  #unload(loaded: Loaded): void {
    this.#loaded = this.#loaded.filter((other) => other !== loaded);
    const { id, place, preview } = loaded.session;
    if (!preview && this.#library.find(id)) this.#places.set(id, place);
    closeTree(loaded.key);
  }

  #enter(route: Route): Promise<void> {
    this.problem = undefined;
    if ('page' in route || this.#find(route.session)?.session !== this.current)
      this.current = undefined;
    return (this.#entering = 'page' in route ? Promise.resolve() : this.#show(route));
  }

  async #show(route: SessionRoute): Promise<void> {
    try {
      const session = await this.load(route.session);
      const { node, event } = await resolvePlace(session, route.node);
      if (route !== this.router.route) return;
      const view = route.view ?? session.view;
      const unmoved =
        hrefOf({ ...route, session: session.id, view, node }) === hrefOf(session.route);
      // `open` forgets the place in a node that it is asked for, even in the selected one.
      const startsOver = !!node && !session.reading && session === this.current;
      if (event) {
        session.restore({ ...route, node, tab: route.tab ?? 'transcript' });
        found.hit = { session: session.id, event, terms: [] };
      } else if (!unmoved || startsOver) session.restore({ ...route, node });
      this.current = session;
      if (session.preview) return;
      this.lastShown = session.id;
      this.tabs.add(session.id);
      this.router.write(session.route, { replace: true });
    } catch (error) {
      if (route !== this.router.route) return;
      this.current = undefined;
      this.problem = describeError(error);
    }
  }
}

const withoutText = (place: Place): Place => ({
  ...place,
  filters: { ...place.filters, text: '' },
});

const has = ({ key, session }: Loaded, id: string): boolean =>
  key === id || session.summary.threads.includes(id);

/** The node that a route names, and the event in it if the name is an event's id. */
async function resolvePlace(
  session: OpenSession,
  name: string | undefined,
): Promise<{ node?: string; event?: string }> {
  if (!name) return {};
  if (session.shape.byId.has(name) || session.byId.has(name)) return { node: name };
  if (session.marks.some(({ node }) => node === name))
    return { node: session.placement.homeOf(name) };
  const numbered = session.byNumber.get(name);
  if (numbered) return { node: numbered.id };
  const node = await (await sessionClient()).sessionWorker().tree.nodeOfEvent(session.id, name);
  return node ? { node, event: name } : {};
}
