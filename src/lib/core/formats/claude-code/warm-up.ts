import type { LogEvent } from '../../model/events';
import type { ThreadDetails } from '../../model/thread';
import type { Sink, ThreadWriter } from '../format';
import { agentKey, sessionKey } from './names';

const WARM_UP_PROMPT = 'Warmup';

/**
 * Version 2.0 greets its subagents at each start, to fill the cache. Such a file has the prompt
 * "Warmup", or only a reply. So a subagent's thread opens at its first real task or call.
 */
export class SubagentWriter implements ThreadWriter {
  private thread?: ThreadWriter;
  private held: LogEvent[] = [];
  private details: ThreadDetails = {};
  private isWarmUp = false;

  constructor(
    private readonly sink: Sink,
    private readonly session: string,
    private readonly agent: string,
  ) {}

  emit(event: LogEvent): void {
    if (this.thread) return this.thread.emit(event);
    this.isWarmUp ||= !this.held.length && event.kind === 'prompt' && event.text === WARM_UP_PROMPT;
    const isGreeting =
      ['reply', 'thinking', 'link'].includes(event.kind) &&
      (this.held.length > 0 || event.parent === null);
    this.held.push(event);
    if (this.isWarmUp || isGreeting) return;
    this.thread = this.open('', 'subagent');
    this.thread.describe(this.details);
    for (const held of this.held.splice(0)) this.thread.emit(held);
  }

  describe(details: ThreadDetails): void {
    if (this.thread) return this.thread.describe(details);
    const given = Object.entries(details).filter(([, value]) => value !== undefined);
    Object.assign(this.details, Object.fromEntries(given));
  }

  join(keys: Parameters<ThreadWriter['join']>[0]): void {
    this.thread?.join(keys);
  }

  /** A greeting is no conversation, but its tokens were paid for. */
  flush(): void {
    for (const { id, time, usage } of this.held) {
      if (!usage) continue;
      const link = { kind: 'link', id: `${id}:usage`, parent: null, time, usage } as const;
      this.open(':warm-up', 'companion').emit(link);
    }
  }

  private open(suffix: string, relation: 'subagent' | 'companion'): ThreadWriter {
    const id = agentKey(this.session, this.agent) + suffix;
    return this.sink.thread({ id, parent: { thread: sessionKey(this.session), relation } });
  }
}
