import type { NoteKind } from '../../model/events';
import { Chain, note } from '../chain';
import type { Sink } from '../format';
import { asNumber, asObject, asString, asText, asTime, isObject, type JsonObject } from '../json';
import { firstText } from '../tools';
import { Calls } from './calls';

/** Events that become a note, and the fields of the payload that make its text. */
const NOTES = new Map<unknown, [NoteKind, ...fields: string[]]>([
  ['agent_decision', ['decision', 'summary']],
  ['agent_observation', ['observation', 'summary']],
  ['planning_completed', ['decision', 'output']],
  ['action_queued', ['approval', 'title', 'tag']],
  ['approval_required', ['approval', 'title', 'tag']],
  ['connection_requested', ['connection', 'title', 'reason']],
  ['artifact_created', ['artifact', 'title', 'path']],
  ['guardrail_triggered', ['info', 'reason']],
  ['lockdown_engaged', ['info', 'reason']],
  ['llm_retry', ['error', 'error']],
  ['run_failed', ['error', 'error']],
  ['run_cancelled', ['interrupt', 'reason']],
]);

const ENDS_RUN = new Set<unknown>(['run_completed', 'run_failed', 'run_cancelled']);

/** Events that only say that something began, or repeat another. */
const PROGRESS = /_(?:started|delta|tick)$|^tool_(?:retry|group_)|^interactive_request$/;

/** The events of one trace, which may hold many runs. They have no ids, so they are counted. */
export class Trace {
  readonly chain: Chain;
  /** Prose for each round of calls, which only a saved result has. */
  asides: string[] = [];
  private readonly calls: Calls;
  private readonly subagents = new Map<string, Calls>();
  private count = 0;
  private run = '';
  private streamed?: { id: string; text: string; chunks: number };
  private answered = false;
  private inRound = false;

  constructor(
    private readonly sink: Sink,
    private readonly id: string,
  ) {
    this.chain = new Chain(sink.thread({ id }));
    this.calls = new Calls(this.chain);
  }

  read(event: JsonObject, line: number): void {
    const { type } = event;
    const payload = asObject(event.payload);
    const id = `${this.id}/${this.count++}`;
    const seconds = asNumber(event.timestamp);
    if (type !== 'text_delta') this.flush();
    if (type !== 'text_delta' || !this.streamed) {
      this.chain.stamp = { time: asTime(seconds ? Math.round(seconds * 1000) : event.timestamp) };
    }
    switch (type) {
      case 'text_delta':
        this.streamed ??= { id, text: '', chunks: 0 };
        this.streamed.text += asText(payload.chunk);
        this.streamed.chunks++;
        return;
      case 'usage_tick':
        return this.usage(payload.usage ?? payload);
      case 'run_started':
        this.run = id;
        this.answered = false;
        this.calls.clear();
        this.subagents.clear();
        this.chain.add(id, { kind: 'prompt', input: 'typed', text: asText(payload.prompt) });
        break;
      case 'step_started':
        this.inRound = false;
        this.calls.clear();
        break;
      case 'reasoning_completed':
        this.say(id, 'thinking', asText(payload.content));
        break;
      case 'final_answer':
      case 'run_completed':
        if (!this.answered) this.say(id, 'reply', firstText(payload, 'output', 'content', 'text'));
        this.usage(payload.usage);
        break;
      case 'context_compacted':
        this.chain.add(id, { kind: 'compaction', text: asText(payload.summary) });
        break;
      case 'sub_agent_event':
      case 'subagent_event':
        this.delegated(payload, id);
        break;
      default:
        this.other(event, payload, id, line);
    }
    this.streamed = undefined;
    if (ENDS_RUN.has(type)) this.chain.add(`${id}/end`, { kind: 'link', endsTurn: true });
  }

  /**
   * Emits the reply streamed so far. The chunk count is its revision, so a longer version replaces
   * it.
   */
  flush(): void {
    if (this.streamed)
      this.say(this.streamed.id, 'reply', this.streamed.text, this.streamed.chunks);
  }

  private say(id: string, kind: 'reply' | 'thinking', text: string, revision?: number): void {
    if (!text.trim()) return;
    this.chain.add(id, { kind, text, revision });
    if (kind === 'reply') this.answered = true;
  }

  /** Each figure is the run's total so far, which says nothing of the size of the context. */
  private usage(usage: unknown): void {
    const output = asNumber(asObject(usage).completion_tokens);
    if (output === undefined) return;
    const key = `${this.run || this.id}/usage`;
    this.chain.add(key, { kind: 'link', usage: { key, input: 0, output }, revision: output });
  }

  private other(event: JsonObject, payload: JsonObject, id: string, line: number): void {
    const type = asText(event.type);
    const message = asText(event.message);
    if (!this.inRound && (type === 'tool_called' || type === 'tool_failed')) {
      this.inRound = true;
      this.say(`${id}/aside`, 'reply', this.asides.shift() ?? '');
    }
    const [kind, ...fields] = NOTES.get(type) ?? [];
    if (this.calls.read(type, message, payload, id)) this.answered = false;
    else if (kind) {
      const text = fields.flatMap((field) => asString(payload[field]) ?? []).join(': ') || message;
      this.chain.add(id, note(kind, payload.auto_approved ? `${text} (approved by rule)` : text));
    } else if (!PROGRESS.test(type)) this.sink.problem({ line, kind: 'unknown', detail: type });
  }

  /** A trace keeps only the calls of a subagent. */
  private delegated(payload: JsonObject, id: string): void {
    const task = asText(payload.task);
    const key = `${asText(payload.agent)}\n${task}`;
    let calls = this.subagents.get(key);
    if (!calls) {
      const running = this.calls.running;
      const call = running?.tool === 'sub_agent' ? running.callId : id;
      if (call === id) {
        const delegation = { tool: 'sub_agent', arguments: { task }, call_id: id };
        this.calls.read('tool_completed', '', delegation, id);
      }
      const parent = { thread: this.id, relation: 'subagent', call } as const;
      const chain = new Chain(this.sink.thread({ id: `${id}/agent`, parent }));
      chain.thread.describe({ title: asString(payload.agent) });
      chain.add(`${id}/task`, { kind: 'prompt', input: 'typed', text: task, ...this.chain.stamp });
      calls = new Calls(chain);
      this.subagents.set(key, calls);
    }
    const inner = asObject(payload.inner);
    const fields = isObject(inner.payload) ? inner.payload : inner;
    calls.read(payload.inner_type ?? inner.type, asText(inner.message), fields, `${id}/inner`);
  }
}
