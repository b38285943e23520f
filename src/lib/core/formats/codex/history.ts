import { digest } from '../../model/digest';
import type { Chain, NewEvent } from '../chain';

export const UUID = /^[0-9a-f]{8}-[0-9a-f-]{27}$/i;

/**
 * Names events so that a fork's copies get the ids of the originals. Copies have new times and
 * most records have no id, so an event is named by its turn, its kind and a count.
 */
export class History {
  private counts = new Map<string, number>();
  private readonly earlierCounts = new Map<string, Map<string, number>>();
  private hasTurnIds = false;

  constructor(
    readonly chain: Chain,
    private scope: string,
  ) {}

  /** A copied header tells whose history follows. */
  inherit(origin: string): void {
    if (this.chain.tip === null) this.scope = origin;
  }

  /** Some versions number their turns from 0 in every process, which names nothing. */
  beginTurn(turnId: string): void {
    if (!UUID.test(turnId)) return;
    this.hasTurnIds = true;
    this.enter(`codex:${turnId}`);
  }

  /** Without turn ids, only the prompts tell where a fork left. A few bits give no text away. */
  beginPrompt(text: string): void {
    if (this.hasTurnIds) return;
    this.enter(digest(`${this.scope}/${text.length}/${digest(text).slice(-3)}`));
  }

  private enter(scope: string): void {
    this.earlierCounts.set(this.scope, this.counts);
    this.counts = this.earlierCounts.get(scope) ?? new Map();
    this.scope = scope;
  }

  name(key: string): string {
    return `${this.scope}/${key}`;
  }

  next(kind: string): string {
    const count = this.counts.get(kind) ?? 0;
    this.counts.set(kind, count + 1);
    return this.name(`${kind}/${count}`);
  }

  add(event: NewEvent): string {
    const id = this.next(event.kind === 'note' ? event.note : event.kind);
    this.chain.add(id, event);
    return id;
  }
}
