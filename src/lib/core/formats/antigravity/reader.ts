import { digest } from '../../model/digest';
import type { CallEvent, ResultEvent, Usage } from '../../model/events';
import { Chain, note, type NewEvent } from '../chain';
import type { RecordReader, Sink } from '../format';
import { asNumber, asObjects, asString, asText, asTime, type JsonObject } from '../json';
import { applyChanges } from '../known-files';
import { between, setsChecklist } from '../tools';
import { readUnknown } from '../unknown';
import { commandOutcome, resultOf } from './results';
import { callOf } from './tools';
import { modelIn, partsOf } from './user-text';

const CONVERSATION = /([^/]+)\/\.system_generated\/logs\/[^/]+$/;
const CHILD = /"conversationId":\s*"([\w-]+)"/g;
const TASK = /background task with task id: (\S+)/;
const MESSAGE = /^\[Message\] .*?sender=(\S+) .*?content=([^]*)/;
const OBJECTIVE = /^# USER Objective:\n(?:#+ )?(.+)/m;
const TASK_LIST = /[\\/]brain[\\/][^\\/]+[\\/]task\.md$/;
const REMINDERS = new Set<unknown>([
  'CONVERSATION_HISTORY',
  'EPHEMERAL_MESSAGE',
  'KNOWLEDGE_ARTIFACTS',
  'KNOWLEDGE_GENERATION',
  'DIRECTORY_RULES',
]);
/** The short transcript keeps more than this of either end of a long text. */
const NEVER_CUT = 500;

const threadKey = (id: string): string => `antigravity:${id}`;

/** A step that the short transcript has cut gives way to the same step of the full one. */
const revisionOf = (step: JsonObject): number => (step.truncated_fields ? 0 : 1);

/**
 * Calls have no ids. Each takes one step for its result, in order, after the step that made it.
 * A step is written when it ends, so lines can be out of order.
 */
export class StepReader implements RecordReader {
  private key = '';
  private chain!: Chain;
  private model?: string;
  private folder?: string;
  private taskList?: string;
  /** The calls of the latest reply that have no result, by the step at which it is due. */
  private readonly waiting = new Map<number, NewEvent<CallEvent>>();
  /** Results that were written before their call. */
  private readonly early = new Map<number, JsonObject>();
  /** Background commands and subagents, by the name that their messages give as the sender. */
  private readonly jobs = new Map<string, NewEvent<ResultEvent>>();
  /** Commands that still run, by their step, which may be written again when they end. */
  private readonly running = new Map<number, NewEvent<CallEvent>>();
  private readonly prompts: { index: number; before: string | null }[] = [];
  private readonly seen = new Set<string>();

  constructor(
    private readonly sink: Sink,
    private readonly path: string,
  ) {}

  read(step: JsonObject, line: number): void {
    if (!this.key) this.begin(step);
    const index = asNumber(step.step_index) ?? line;
    const [type, text, time] = [asText(step.type), asText(step.content), asTime(step.created_at)];
    const id = `${this.key}/${index}@${time}`;
    const version = `${id} ${type} ${asText(step.status)} ${text.length}`;
    if (this.seen.has(version)) return;
    this.seen.add(version);
    this.chain.stamp = { time };
    const add = (event: NewEvent, name = ''): void =>
      this.chain.add(id + name, { ...event, revision: revisionOf(step) });

    if (type === 'USER_INPUT') add(this.prompt(id, index, text));
    else if (type === 'PLANNER_RESPONSE') this.reply(step, id, index, add);
    else if (type === 'SYSTEM_MESSAGE') add(this.message(text, revisionOf(step)));
    else if (type === 'CHECKPOINT') {
      this.chain.thread.describe({ title: OBJECTIVE.exec(text)?.[1] });
      // The first one follows the first reply however short that is, and cuts nothing.
      if (!text.startsWith('{{ CHECKPOINT 0 }}')) add({ kind: 'compaction', text });
    } else if (type === 'ERROR_MESSAGE') {
      if (!this.answer(step, index)) add(note('error', asString(step.error) ?? text));
    } else if (step.source === 'MODEL') {
      if (!this.answer(step, index)) this.early.set(index, step);
    } else if (step.source === 'USER_EXPLICIT') {
      // What the person did in the editor, such as editing a file.
      if (text) add(note('info', text));
    } else if (!REMINDERS.has(type)) for (const event of readUnknown(step)) add(event);
  }

  /** Only the folder names a conversation. A file that comes alone is known by its first step. */
  private begin(first: JsonObject): void {
    const nativeId = CONVERSATION.exec(this.path)?.[1];
    const text = asText(first.content);
    const opening = asText(first.created_at) + text.slice(0, NEVER_CUT) + text.slice(-NEVER_CUT);
    this.key = threadKey(nativeId ?? digest(opening));
    this.chain = new Chain(this.sink.thread({ id: this.key }));
    this.chain.thread.describe({ nativeId });
  }

  /** After a rewind, the numbers start again from the prompt that was taken back. */
  private prompt(id: string, index: number, message: string): NewEvent {
    if (!this.chain.has(id)) {
      while ((this.prompts.at(-1)?.index ?? -Infinity) >= index)
        this.chain.tip = this.prompts.pop()?.before ?? null;
      this.prompts.push({ index, before: this.chain.tip });
    }
    const parts = partsOf(message);
    this.model = modelIn(parts) ?? this.model;
    this.chain.thread.describe({ model: this.model });
    return { kind: 'prompt', input: 'typed', ...parts };
  }

  private reply(
    step: JsonObject,
    id: string,
    index: number,
    add: (event: NewEvent, name?: string) => void,
  ): void {
    const [text, thinking] = [asText(step.content), asText(step.thinking)];
    const calls = asObjects(step.tool_calls).map((call, at) => callOf(call, `${id}/${at}`));
    const marks = { usage: this.usageOf(step, id), endsTurn: !calls.length || undefined };
    if (thinking.trim()) add({ kind: 'thinking', text: thinking }, '/thinking');
    add(text.trim() ? { kind: 'reply', text, ...marks } : { kind: 'link', ...marks });
    this.waiting.clear();
    calls.forEach((call, at) => {
      add(call, `/${at}`);
      this.waiting.set(index + 1 + at, call);
      if (call.folder && (!this.folder || this.folder.startsWith(call.folder)))
        this.chain.thread.describe({ folder: (this.folder = call.folder) });
    });
    for (const due of [...this.waiting.keys()]) {
      const result = this.early.get(due);
      if (this.early.delete(due) && result) this.answer(result, due);
    }
  }

  /** Only newer versions log tokens. Their input leaves out what came from the cache. */
  private usageOf(step: JsonObject, key: string): Usage | undefined {
    const output = asNumber(step.output_tokens);
    if (output === undefined) return undefined;
    const [freshInput = 0, cacheRead] = [step.input_tokens, step.cache_read_tokens].map(asNumber);
    const model = asString(step.model) ?? this.model;
    return { key, input: freshInput + (cacheRead ?? 0), output, freshInput, cacheRead, model };
  }

  /** Says whether a call was waiting for this step. */
  private answer(step: JsonObject, index: number): boolean {
    const [oldest = Infinity] = this.waiting.keys();
    const due =
      this.waiting.has(index) || this.running.has(index) ? index : Math.min(oldest, index);
    const call = this.waiting.get(due) ?? this.running.get(due);
    if (!call) return false;
    this.waiting.delete(due);
    this.running.delete(due);
    const result = resultOf(step, call);
    if (result.running) this.running.set(index, call);
    const task = result.running && TASK.exec(result.text)?.[1];
    if (task) this.jobs.set(task, result);
    if (call.meaning === 'delegate') this.adopt(result);
    if (result.status === 'ok' && call.changes && TASK_LIST.test(call.subject)) {
      this.taskList = applyChanges(this.taskList, call.changes);
      result.todos = setsChecklist(this.taskList ?? '').todos;
    }
    const revision = revisionOf(step) + (result.running ? 0 : 2);
    this.chain.add(`${call.callId}/result`, { ...result, revision });
    return true;
  }

  /** A subagent's own file does not say that it is one, so its parent's says so for it. */
  private adopt(result: NewEvent<ResultEvent>): void {
    for (const [, child = ''] of result.text.matchAll(CHILD)) {
      const parent = { thread: this.key, relation: 'subagent', call: result.callId } as const;
      this.sink.thread({ id: threadKey(child), parent });
      Object.assign(result, { background: true, thread: result.thread ?? threadKey(child) });
      this.jobs.set(child, result);
    }
  }

  /** A notice, a subagent's report, or the end of a background command. */
  private message(content: string, revision: number): NewEvent {
    const whole = (between(content, '\n<SYSTEM_MESSAGE>', '</SYSTEM_MESSAGE>') ?? content).trim();
    const [, sender = '', text = whole] = MESSAGE.exec(whole) ?? [];
    const job = this.jobs.get(sender);
    if (job?.background) return { kind: 'note', note: 'report', text, callId: job.callId };
    const [, outcome] = text.split('finished with result:');
    if (!job || outcome === undefined) return note('info', text);
    const ended = { ...job, ...commandOutcome(outcome), running: undefined };
    this.chain.add(`${job.callId}/result`, { ...ended, revision: 4 + revision });
    return { kind: 'link' };
  }
}
