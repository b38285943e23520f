import { costOf, type Cost } from '$lib/core/cost/cost';
import { PriceList, type PriceTable } from '$lib/core/cost/price-list';
import type { Bill } from '$lib/core/model/bill';
import { pacer } from '$lib/platform/tasks';
import type { Settings } from './settings.svelte';

/** The bundled prices with the user's own. The table is fetched when a cost is first asked for. */
export class Prices {
  // Assigned first in the constructor; the derived fields read it only later.
  readonly #settings!: Settings;
  #table: PriceTable | undefined = $state.raw();
  #loading: Promise<void> | undefined;

  // As text, so that a change to another setting does not price the whole library again.
  readonly #own = $derived(JSON.stringify(this.#settings.values.prices));
  readonly #list = $derived(this.#table && new PriceList(this.#table, JSON.parse(this.#own)));

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Undefined until it has loaded. */
  get table(): PriceTable | undefined {
    void this.load();
    return this.#table;
  }

  get list(): PriceList | undefined {
    return this.table && this.#list;
  }

  costOf(bill: Bill | undefined): Cost | undefined {
    return bill && this.list && costOf(this.list.chargesOf(bill));
  }

  /** The list remembers each bill's charges. This works them out over several tasks. */
  async priceAhead(sessions: { bill?: Bill }[]): Promise<void> {
    const pace = pacer();
    for (const { bill } of sessions) {
      if (bill) this.#list?.chargesOf(bill);
      await pace();
    }
  }

  /** Never fails: without the table, no cost is shown. */
  load(): Promise<void> {
    return (this.#loading ??= import('$lib/core/cost/table').then(
      ({ bundledPrice }) => void (this.#table = bundledPrice),
      () => (this.#loading = undefined),
    ));
  }
}
