import { hrefOf, routeOf, type Route } from './url';

/** Read before SvelteKit starts, which writes the hash back with its escapes undone. */
const FIRST_HASH = globalThis.location?.hash ?? '';

/** Browsers refuse history writes at the rate of a held arrow key. */
const WRITE_GAP_MS = 120;

/**
 * Keeps the route in the URL. SvelteKit's own navigation is not used, since it takes several
 * frames.
 */
export class Router {
  route: Route = $state.raw(routeOf(FIRST_HASH));
  readonly #onroute: (route: Route) => void;
  #lastWrite = 0;
  #lateWrite: ReturnType<typeof setTimeout> | undefined;

  constructor(onroute: (route: Route) => void) {
    this.#onroute = onroute;
    addEventListener('popstate', (event) => {
      // SvelteKit would reload the page for an edited hash, and so end a running import.
      event.stopImmediatePropagation();
      clearTimeout(this.#lateWrite);
      this.#follow(routeOf(location.hash));
    });
  }

  /** The query of the page on show. */
  get params(): Record<string, string> {
    return ('page' in this.route && this.route.params) || {};
  }

  go(route: Route, { replace = false } = {}): void {
    this.write(route, { replace });
    this.#onroute(route);
  }

  /** Records where the app already is. */
  write(route: Route, { replace = false } = {}): void {
    const left = hrefOf(this.route);
    const href = hrefOf(route);
    this.route = route;
    clearTimeout(this.#lateWrite);
    if (!replace && href !== left) {
      if (left !== location.hash) this.#replace(left);
      history.pushState(history.state, '', href);
    } else if (href !== location.hash) {
      const wait = this.#lastWrite + WRITE_GAP_MS - Date.now();
      if (wait > 0) this.#lateWrite = setTimeout(() => this.#replace(href), wait);
      else this.#replace(href);
    }
  }

  #replace(href: string): void {
    this.#lastWrite = Date.now();
    history.replaceState(history.state, '', href);
  }

  #follow(route: Route): void {
    this.route = route;
    this.#onroute(route);
  }
}
