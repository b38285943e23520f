import { Chain, note, type NewEvent } from '../chain';
import { assistantEvents, userEvents } from '../claude-code/blocks';
import { usageOf } from '../claude-code/usage';
import type { Sink } from '../format';
import { asArray, asNumber, asObject, asObjects, asString, asText, asTime } from '../json';
import type { JsonObject } from '../json';
import { KnownFiles } from '../known-files';

/** What a stream says of one session. Its records come in order, with no parent links. */
export class Run {
  private readonly main: Chain;
  /** By the id of the call that started each. */
  private readonly subagents = new Map<string, Chain>();
  private readonly inBackground = new Set<string>();
  /** Output tokens by message, since the last result. */
  private readonly counted = new Map<string, number>();
  private readonly files = new KnownFiles();
  private context = 0;
  private previous?: NewEvent['kind'];
  private count = 0;

  constructor(
    private readonly sink: Sink,
    private readonly id: string,
  ) {
    this.main = new Chain(sink.thread({ id }));
  }

  read(record: JsonObject): void {
    const chain = this.chainOf(asString(record.parent_tool_use_id));
    const id = `${this.id}/${asString(record.uuid) ?? this.count++}`;
    const events = this.eventsOf(record, id, chain === this.main);
    chain.stamp = { time: asTime(record.timestamp ?? record.written_at) };
    events.forEach((event, index) => chain.add(`${id}/${index}`, event));
    if (chain === this.main) this.previous = events.at(-1)?.kind ?? this.previous;
  }

  private chainOf(call: string | undefined): Chain {
    if (!call) return this.main;
    const parent = { thread: this.id, relation: 'subagent', call } as const;
    const chain =
      this.subagents.get(call) ?? new Chain(this.sink.thread({ id: `${this.id}/${call}`, parent }));
    this.subagents.set(call, chain);
    return chain;
  }

  private eventsOf(record: JsonObject, id: string, isMain: boolean): NewEvent[] {
    this.main.thread.describe({ nativeId: asString(record.session_id) });
    if (record.type === 'assistant') return this.assistant(record, isMain);
    if (record.type === 'user') return this.user(record);
    return record.type === 'result' ? this.result(record, id) : this.system(record);
  }

  private assistant(record: JsonObject, isMain: boolean): NewEvent[] {
    const usage = usageOf(asObject(record.message));
    if (usage && isMain) {
      this.counted.set(usage.key, Math.max(usage.output, this.counted.get(usage.key) ?? 0));
      this.context = usage.input;
    }
    const events = assistantEvents({ ...record, isApiErrorMessage: !!record.error });
    return events.map((event) => ({ ...event, usage }));
  }

  /** The stream spells some flags of the session file in its own way. */
  private user(record: JsonObject): NewEvent[] {
    const isCompactSummary = record.isSynthetic === true && this.previous === 'compaction';
    const events = userEvents(
      {
        ...record,
        isCompactSummary,
        isMeta: record.isSynthetic === true && !isCompactSummary,
        toolDenialByPerson: asObjects(record.tool_result_meta).some(
          (meta) => meta.non_execution_kind === 'user-rejected',
        ),
      },
      record.parent_tool_use_id ? new KnownFiles() : this.files,
    );
    return events.map((event) => {
      if (event.kind !== 'result') return event;
      if (event.background) this.inBackground.add(event.callId);
      // Subagents are in this stream, and name their calls. Stored output is never beside it.
      return { ...event, thread: undefined, fullOutput: undefined };
    });
  }

  private system(record: JsonObject): NewEvent[] {
    const callId = asText(record.tool_use_id);
    if (record.subtype === 'init') {
      this.main.thread.describe({ folder: asString(record.cwd), model: asString(record.model) });
    } else if (record.subtype === 'compact_boundary') {
      const tokensBefore = asNumber(asObject(record.compact_metadata).pre_tokens);
      return [{ kind: 'compaction', text: '', tokensBefore }];
    } else if (record.subtype === 'task_notification' && this.inBackground.delete(callId)) {
      return [{ kind: 'note', note: 'report', text: asText(record.summary), callId }];
    }
    return [];
  }

  /** A message is printed before its tokens are known. Only the result has the true sum. */
  private result(record: JsonObject, key: string): NewEvent[] {
    this.main.thread.describe({ costUsd: asNumber(record.total_cost_usd) });
    let output = asNumber(asObject(record.usage).output_tokens) ?? 0;
    for (const counted of this.counted.values()) output -= counted;
    this.counted.clear();
    const usage = { key, input: this.context, output: Math.max(output, 0) };
    const end: NewEvent = { kind: 'link', endsTurn: true, usage };
    const text = asText(record.result);
    if (record.is_error !== true && !asText(record.subtype).startsWith('error')) {
      return text && this.previous !== 'reply' ? [{ kind: 'reply', text, usage }, end] : [end];
    }
    // A failed request was printed as a message already.
    if (text && this.previous === 'note') return [end];
    const errors = asArray(record.errors).map(asText).join('\n');
    return [note('error', text || errors || asText(record.subtype)), end];
  }
}
