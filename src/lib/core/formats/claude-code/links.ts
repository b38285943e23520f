import type { InputKind } from '../../model/kinds';

/** The events since one human input. Claude Code never branches inside one. */
interface Run {
  tail: string;
  /** The model call whose blocks and results end the run. */
  reply?: string;
  /** Set when its missing start turned up in another run. */
  joined?: Run;
}

/** Where a record leads: to itself if it is shown, else to the nearest shown record above it. */
interface Slot {
  id: string | null;
  run?: Run;
  reply?: string;
  /** The hidden record at the top, where `id` is null. */
  root?: string;
  viaProgress?: boolean;
  isCaveat?: boolean;
  /** A shown record already hangs from this hidden one. */
  used?: boolean;
}

export interface Placement {
  parent: string | null;
  inferred?: true;
}

const FOR_THE_MODEL = new Set<unknown>(['typed', 'command', 'plan']);

function current(run: Run): Run {
  let found = run;
  while (found.joined) found = found.joined;
  return found;
}

/**
 * Turns `parentUuid` links into true history. Raw links run through hidden records, and fan out
 * around parallel calls and hook ticks; only a human input can really start a branch.
 */
export class Links {
  private readonly slots = new Map<string, Slot>();
  /** Parents that were named before they were written, with the run that waits on each. */
  private readonly awaited = new Map<string, Run | undefined>();
  private latest?: Run;
  private start?: { root?: string; input?: InputKind };

  has(uuid: string): boolean {
    return this.slots.has(uuid);
  }

  isAwaited(uuid: string): boolean {
    return this.awaited.has(uuid);
  }

  get last(): string | undefined {
    return this.latest?.tail;
  }

  /** Whether a record with this parent goes on from the newest shown record. */
  leadsToLast(parentUuid: string | undefined): boolean {
    return this.slots.get(parentUuid ?? '')?.id === this.last;
  }

  hide(uuid: string, parentUuid: string | undefined, type: unknown): void {
    const above = parentUuid ? this.slotOf(parentUuid) : { id: null, root: uuid };
    this.slots.set(uuid, {
      ...above,
      used: false,
      isCaveat: type === 'user',
      viaProgress: type === 'progress' || above.viaProgress,
    });
  }

  /** `reply` is the model call that an assistant record is part of. */
  place(
    uuid: string,
    parentUuid: string | undefined,
    input?: InputKind,
    reply?: string,
  ): Placement {
    const above = parentUuid ? this.slotOf(parentUuid) : { id: null };
    const run = above.run && current(above.run);
    const placement = this.parentFor(above, run, input);
    const continued = placement.inferred ? this.latest : run;
    // A prompt typed mid-turn must not cut off the results that are still to come.
    const own = (input && input !== 'queued' ? undefined : continued) ?? { tail: uuid };
    if (above.id && !run) this.awaited.set(above.id, input ? undefined : own);
    if (above.id !== parentUuid) above.used = true;

    own.tail = uuid;
    own.reply = reply ?? own.reply;
    this.slots.set(uuid, { id: uuid, run: own, reply: own.reply });
    const waiting = this.awaited.get(uuid);
    if (waiting && !waiting.joined && waiting !== own) {
      own.tail = waiting.tail;
      waiting.joined = own;
    }
    this.latest = own;
    return placement;
  }

  private slotOf(uuid: string): Slot {
    const slot = this.slots.get(uuid);
    if (!slot && !this.awaited.has(uuid)) this.awaited.set(uuid, undefined);
    return slot ?? { id: uuid };
  }

  private parentFor(above: Slot, run: Run | undefined, input?: InputKind): Placement {
    const last = this.last;
    if (!last) {
      this.start = { root: above.root, input };
      return { parent: above.id };
    }
    // Version 1.0 hangs each later client command from its first caveat record.
    if (above.isCaveat && above.used && (input === 'local' || input === 'shell'))
      return { parent: last, inferred: true };
    if (above.id === null) {
      const editsFirstPrompt = above.root
        ? input && above.root === this.start?.root
        : FOR_THE_MODEL.has(input) &&
          FOR_THE_MODEL.has(this.start?.input) &&
          // An approved plan starts a cleared context, which goes on from the old one.
          input !== 'plan';
      return editsFirstPrompt ? { parent: null } : { parent: last, inferred: true };
    }
    if (!run) return { parent: above.id };
    const rewinds =
      input &&
      input !== 'queued' &&
      !above.viaProgress &&
      !(above.reply && above.reply === run.reply);
    return { parent: rewinds ? above.id : run.tail };
  }
}
