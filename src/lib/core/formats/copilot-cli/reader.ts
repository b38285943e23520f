import { digest } from '../../model/digest';
import type { CallEvent, Place, ResultEvent } from '../../model/events';
import type { ThreadDetails } from '../../model/thread';
import { Chain, type NewEvent } from '../chain';
import type { RecordReader, Sink } from '../format';
import { asNumber, asObject, asObjects, asString, asText, asTime, toText } from '../json';
import type { JsonObject } from '../json';
import { inputOf, toCall, type ToolTable } from '../tools';
import { readUnknown } from '../unknown';
import { NOTICES, noticeIn, userEvent } from './messages';
import { exitCodeOf, outcomeOf } from './results';
import { TodoTable } from './todos';
import { Tokens } from './usage';

export const threadKey = (sessionId: string): string => `copilot:${sessionId}`;

/** The families of records that the maker publishes. Those not read here are bookkeeping. */
const BOOKKEEPING =
  /^(?:session|system|assistant|model|tool|tool_search|external_tool|hook|permission|subagent|skill|user_input|elicitation|exit_plan_mode)\./;
const UUID = /^[0-9a-f]{8}-[0-9a-f-]{27}$/;

/** A shell or an agent that goes on after its call has returned. */
interface Job {
  chain: Chain;
  result: NewEvent<ResultEvent>;
}

/** Reads Copilot's events in file order. `parentId` is only the line before, so it is not used. */
export class EventReader implements RecordReader {
  private key?: string;
  private details: ThreadDetails = {};
  private place?: Place;
  private main?: Chain;
  /** By the call that started each. Their events lie between those of the main conversation. */
  private readonly subagents = new Map<string, Chain>();
  private readonly callOfAgent = new Map<unknown, string>();
  private readonly calls = new Map<string, NewEvent<CallEvent>>();
  private readonly jobs = new Map<unknown, Job>();
  private readonly ranByUser = new Set<string>();
  private readonly seen = new Set<string>();
  private readonly todos = new TodoTable();
  private readonly tokens = new Tokens();
  /** Of the record that is being read. */
  private record = { id: '', time: undefined as number | undefined, caller: '' };

  constructor(
    private readonly sink: Sink,
    private readonly tools: ToolTable,
  ) {}

  read(record: JsonObject, line: number): void {
    const { type, agentId } = record;
    const data = asObject(record.data);
    const time = asTime(record.timestamp);
    this.key ??= threadKey(asString(data.sessionId) ?? digest(toText(record)));
    const ownId = asString(record.id) ?? `#${line}`;
    // A real id stays the same in a fork's copy. Any other is unique only in its own file.
    const id = UUID.test(ownId) ? `${ownId}@${time}` : `${this.key}/${ownId}`;
    if (this.seen.has(id)) return;
    this.seen.add(id);
    if (type === 'subagent.started' && asString(agentId))
      this.callOfAgent.set(agentId, asText(data.toolCallId));
    const caller = this.callOfAgent.get(agentId) ?? asText(data.parentToolCallId ?? agentId);
    this.record = { id, time, caller };

    switch (type) {
      case 'session.start':
        this.describe({ nativeId: asString(data.sessionId), started: time });
        return this.moveTo(asObject(data.context));
      case 'session.resume':
        return this.moveTo(asObject(data.context));
      case 'session.context_changed':
        return this.moveTo(data);
      case 'session.model_change':
        return this.useModel(data.newModel);
      case 'user.message':
        return this.userMessage(data, UUID.test(ownId));
      case 'assistant.message':
        return this.modelMessage(data);
      case 'tool.execution_start':
        return this.call(data.toolCallId, data.toolName, data.arguments);
      case 'tool.user_requested':
        this.ranByUser.add(asText(data.toolCallId));
        return this.add({
          kind: 'prompt',
          input: 'shell',
          text: asText(inputOf(data.arguments).command),
        });
      case 'tool.execution_complete':
        return this.complete(data);
      case 'system.notification':
        return this.notify(data);
      case 'session.usage_record':
        return this.add({ kind: 'link', usage: this.tokens.ofRecord(id, data) });
      case 'session.shutdown':
        // Without its time, which says only when the person closed the program.
        for (const usage of this.tokens.ofShutdown(id, data))
          this.add({ kind: 'link', usage, time: undefined }, usage.key);
        return;
    }
    const notice = NOTICES.get(type)?.(data);
    if (notice) this.add(notice);
    else if (!BOOKKEEPING.test(asText(type)))
      for (const event of readUnknown(data)) this.add(event);
  }

  private describe(details: ThreadDetails): void {
    this.details = { ...this.details, ...details };
    this.main?.thread.describe(details);
  }

  private moveTo({ cwd, branch, headCommit, repository, repositoryHost }: JsonObject): void {
    if (!asString(cwd) || this.record.caller) return;
    this.place = { folder: asText(cwd), branch: asString(branch), commit: asString(headCommit) };
    const host = asString(repositoryHost) ?? 'github.com';
    const url = asString(repository) && `https://${host}/${asText(repository)}`;
    if (!this.details.folder) this.describe({ ...this.place, repository: url });
  }

  private useModel(model: unknown): void {
    if (asString(model) && model !== 'auto' && !this.record.caller)
      this.describe({ model: asText(model) });
  }

  private userMessage(data: JsonObject, hasRealId: boolean): void {
    const { id, caller } = this.record;
    const isFirst = !this.main;
    const event = userEvent(data, !!caller && !this.subagents.has(caller));
    this.add(event.kind === 'prompt' ? { ...event, place: this.place } : event);
    if (isFirst && hasRealId) this.main?.thread.join({ anchors: [id] });
  }

  private modelMessage(data: JsonObject): void {
    const { id } = this.record;
    const [text, thinking] = [asText(data.content), asText(data.reasoningText)];
    const requests = asObjects(data.toolRequests);
    const hasMore =
      data.phase === 'commentary' ||
      (asNumber(data.chunkIndex) ?? 0) + 1 < (asNumber(data.chunkCount) ?? 0);
    const marks = {
      usage: this.tokens.ofMessage(id, data),
      endsTurn: (!requests.length && !hasMore) || undefined,
    };
    this.useModel(data.model);
    if (thinking.trim()) this.add({ kind: 'thinking', text: thinking }, `${id}/thinking`);
    this.add(text.trim() ? { kind: 'reply', text, ...marks } : { kind: 'link', ...marks });
    for (const request of requests) this.call(request.toolCallId, request.name, request.arguments);
  }

  /** A call is logged when it is asked for, and again when it starts. */
  private call(given: unknown, tool: unknown, input: unknown): void {
    const ownId = asText(given);
    if (this.calls.has(ownId) || this.ranByUser.has(ownId)) return;
    const callId = `${this.record.id}/${ownId}`;
    const call = toCall(this.tools, callId, asText(tool), inputOf(input));
    this.calls.set(ownId, call);
    this.add(call, callId);
  }

  private complete(data: JsonObject): void {
    const ownId = asText(data.toolCallId);
    const call = this.calls.get(ownId);
    const { result, job } = outcomeOf(data, call?.callId ?? ownId, call);
    if (this.ranByUser.has(ownId) || data.isUserRequested === true)
      return this.add({ kind: 'note', note: 'command-output', text: result.text });
    const query = call?.meaning === 'todo' && call.args.find(({ name }) => name === 'query');
    if (query && result.status === 'ok') result.todos = this.todos.apply(query.value);
    // Some providers number their calls from 0 in every reply. A subagent still needs its call.
    if (!result.background) this.calls.delete(ownId);
    this.add(result, `${result.callId}/result`);
    if (job) this.jobs.set(job, { chain: this.chain(), result });
    const polled = call?.args.find(({ name }) => name === 'shellId' || name === 'sessionId');
    if (call?.meaning !== 'run')
      this.endShell(polled?.value, exitCodeOf(asObject(data.result)), result.text);
  }

  private endShell(shell: unknown, exitCode: number | undefined, output = ''): void {
    const job = this.jobs.get(shell);
    if (!job?.result.running || exitCode === undefined) return;
    job.chain.add(`${job.result.callId}/result`, {
      ...job.result,
      running: undefined,
      status: exitCode ? 'failed' : 'ok',
      text: output || job.result.text,
      exitCode,
      revision: output ? 2 : 1,
    });
  }

  private notify({ content, kind }: JsonObject): void {
    const { agentId, shellId, exitCode } = asObject(kind);
    const callId = this.jobs.get(agentId)?.result.callId;
    this.endShell(shellId, asNumber(exitCode));
    this.add({ kind: 'note', note: callId ? 'report' : 'info', text: noticeIn(content), callId });
  }

  private add(event: NewEvent, id = this.record.id): void {
    // A session that was opened and closed again is none.
    if (event.kind !== 'link' || this.main) this.chain(event.kind === 'prompt').add(id, event);
  }

  /** The chain of the record that is being read. */
  private chain(isPrompt = false): Chain {
    const { caller, time } = this.record;
    const key = this.key as string;
    if (!this.main) {
      this.main = new Chain(this.sink.thread({ id: key }));
      this.main.thread.describe(this.details);
    }
    let chain = caller ? this.subagents.get(caller) : this.main;
    if (!chain) {
      const call = this.calls.get(caller);
      const parent = { thread: key, relation: 'subagent', call: call?.callId } as const;
      const id = `${key}/${caller}`;
      this.subagents.set(caller, (chain = new Chain(this.sink.thread({ id, parent }))));
      // Older versions log no message for a subagent's task.
      if (!isPrompt && call?.text)
        chain.add(`${call.callId}/task`, { kind: 'prompt', input: 'typed', text: call.text, time });
    }
    chain.stamp = { time };
    return chain;
  }
}
