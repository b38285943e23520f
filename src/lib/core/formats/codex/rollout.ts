import { Chain, note } from '../chain';
import { textOf } from '../content';
import type { Sink } from '../format';
import { asNumber, asObject, asObjects, asString, asText, asTime, parseJson } from '../json';
import { isObject, toText, type JsonObject } from '../json';
import { between, firstText } from '../tools';
import { readUnknown } from '../unknown';
import { Calls } from './calls';
import { threadHeader } from './header';
import { History } from './history';
import { Messages } from './messages';
import { imagesOf, threadKey } from './output';
import { Tokens } from './tokens';

/** Records whose text repeats the conversation, or is the client's own. */
const BOOKKEEPING = new Set<unknown>([
  'world_state',
  'inter_agent_communication_metadata',
  'additional_tools',
  'ghost_snapshot',
  'compaction',
  'compaction_summary',
  'context_compaction',
  'retained_context',
  'dynamic_tools_updated',
  'configuration_update',
  'security_risk_score',
]);

const GOAL_CONTEXT = /^<(?:goal_context|codex_internal_context source="goal")>/;
const GOAL_SET = /^<codex_internal_context source="user_goal">\nUser set the goal: (".*")$/m;
const SUMMARY_PREAMBLE = /^Another language model started to solve this problem.*\n/;

/** A provider's error is often JSON inside the message. */
export function errorText(error: unknown): string {
  const message = asString(error) ?? asText(asObject(error).message);
  return asString(asObject(asObject(parseJson(message)).error).message) ?? message;
}

/** Reads the records that follow a rollout's first header. */
export class Rollout {
  private readonly history: History;
  private readonly messages: Messages;
  private readonly calls: Calls;
  private readonly tokens: Tokens;
  private readonly inheritedBelow: number;
  /** It goes on from another file, which may hold the goal's own record. */
  private readonly continues: boolean;
  private marksTurns = false;

  constructor(
    private readonly sink: Sink,
    first: JsonObject,
    path: string,
  ) {
    const given = first.type === 'session_meta' ? first.payload : first.type ? undefined : first;
    const meta: JsonObject = { timestamp: first.timestamp, ...asObject(given) };
    const header = threadHeader(first, meta, path);
    const thread = sink.thread(header);
    // Older forks open with a copy of their parent's history. Paginated ones only point to it.
    const source = asString(meta.forked_from_id) ?? asString(meta.id);
    const origin = source && first.ordinal === undefined ? threadKey(source) : header.id;
    this.history = new History(new Chain(thread), origin);
    this.messages = new Messages(this.history, (answer) => this.calls.answered(answer));
    this.continues = header.parent !== undefined;
    this.calls = new Calls(this.history);
    this.tokens = new Tokens(this.history);
    this.inheritedBelow = asNumber(meta.subagent_history_start_ordinal) ?? 0;
    const git = asObject(meta.git);
    this.messages.place = { folder: asString(meta.cwd), branch: asString(git.branch) };
    thread.describe({
      ...this.messages.place,
      commit: asString(git.commit_hash),
      repository: asString(git.repository_url),
      nativeId: asString(meta.id),
      started: asTime(meta.timestamp),
    });
  }

  read(record: JsonObject): void {
    const ordinal = asNumber(record.ordinal);
    if (ordinal !== undefined && ordinal < this.inheritedBelow) return;
    this.history.chain.stamp = { time: asTime(record.timestamp), ordinal };
    const payload = asObject(record.payload);
    switch (record.type) {
      case 'session_meta':
        return this.history.inherit(threadKey(asText(payload.id)));
      case 'turn_context':
        return this.context(payload);
      case 'event_msg':
        return this.event(payload);
      case 'response_item':
        // The summary comes again in the `compacted` record.
        if (asObject(record.metadata).compaction_output !== true) this.item(payload);
        return;
      case 'token_usage_record':
        return this.tokens.record(payload);
      case 'compacted':
        this.history.add({
          kind: 'compaction',
          text: asText(payload.message).replace(SUMMARY_PREAMBLE, ''),
          tokensBefore: this.tokens.context,
        });
        return;
      case 'inter_agent_communication':
        return this.agentMessage(payload);
      case 'realtime_item':
        return this.speech(payload);
      default:
        // The oldest files hold bare items.
        if (record.record_type === undefined) this.item(record);
    }
  }

  flush(): void {
    this.messages.flush();
  }

  private context(payload: JsonObject): void {
    // Some logs lack the records that end one turn and begin the next.
    const [id, open] = [asString(payload.turn_id), this.messages.turn?.id];
    if (id && open && id !== open) this.messages.turn = { id, prompts: 0 };
    this.history.beginTurn(asText(payload.turn_id));
    this.tokens.model = asString(payload.model) ?? this.tokens.model;
    this.messages.inPlanMode = asObject(payload.collaboration_mode).mode === 'plan' || undefined;
    const folder = asString(payload.cwd);
    if (folder) this.messages.place = { ...this.messages.place, folder };
    this.history.chain.thread.describe({ model: this.tokens.model });
  }

  private item(item: JsonObject): void {
    const type = asText(item.type);
    if (type === 'message') return this.message(item);
    if (BOOKKEEPING.has(type)) return;
    if (type === 'reasoning') {
      this.messages.settle();
      for (const part of asObjects(item.summary).concat(asObjects(item.content))) {
        this.messages.prose('thinking', 'model', asText(part.text));
      }
    } else if (type === 'agent_message') this.agentMessage(item);
    else if (item.name === 'goal_objective') this.goalInContext(textOf(item.output));
    else if (type.endsWith('_call')) {
      this.messages.settle();
      // A goal that the model sets for itself is not the person's.
      if (item.name === 'create_goal')
        this.messages.goal = asText(asObject(parseJson(asText(item.arguments))).objective).trim();
      this.calls.call(item);
    } else if (type.endsWith('_output')) this.calls.output(item);
    else for (const kept of readUnknown(item)) this.history.add(kept);
  }

  private agentMessage(item: JsonObject): void {
    this.messages.settle();
    const text = textOf(item.content);
    const [head = '', payload] = text.split(/^Payload:\n/m, 2);
    const callId = this.calls.spawnOf(item.author);
    if (callId && payload && head.includes('FINAL_ANSWER')) {
      const report = text.slice(head.length).replace(/^.*\n/, '');
      this.history.add({ kind: 'note', note: 'report', text: report, callId });
    } else {
      const isReadable = payload || (typeof item.content === 'string' && text);
      this.history.add(note('info', isReadable ? text : `A task from ${asText(item.author)}`));
    }
  }

  /** A voice conversation beside the thread. What it hands to the agent comes as a prompt. */
  private speech({ role, text }: JsonObject): void {
    const speaker = role === 'user' ? 'The user' : 'The assistant';
    if (asString(text)) this.history.add(note('info', `${speaker} said aloud: ${asText(text)}`));
  }

  private goalUpdated({ objective, status, tokensUsed }: JsonObject): void {
    const words = asText(objective).trim();
    // A fork's first record of a goal can be only a count of the tokens spent on it.
    const isInherited = this.continues && this.messages.goal === undefined && !!tokensUsed;
    if (isInherited || (status ?? 'active') !== 'active') this.messages.goal = words;
    else this.messages.setGoal(words);
  }

  /** The client repeats the goal to the model in every turn, which tells it where no event did. */
  private goalInContext(objective: string): void {
    if (!this.continues && this.messages.goal === undefined)
      this.messages.setGoal(objective.trim());
  }

  private message(item: JsonObject): void {
    // Injected instructions and the editor's selection come in this role, and are dropped.
    if (item.role === 'user') this.sink.scanOnly(textOf(item.content));
    if (item.role === 'assistant') {
      for (const block of asObjects(item.content)) this.reply('model', block.text, item.phase);
    } else if (item.role === 'user') {
      this.messages.userMessage(item);
      const notice = asText(asObjects(item.content)[0]?.text);
      const objective = GOAL_CONTEXT.test(notice) && between(notice, '<objective>', '</objective>');
      if (objective) this.goalInContext(objective);
      const set = notice.startsWith('<codex_') && GOAL_SET.exec(notice)?.[1];
      if (set) this.messages.setGoal(asText(parseJson(set)).trim());
      if (!notice.startsWith('<subagent_notification>')) return;
      const { agent_path, agent_id, status } = asObject(
        parseJson(between(notice, '>', '</') ?? ''),
      );
      const text = toText(isObject(status) ? Object.values(status)[0] : status);
      const callId = this.calls.spawnOf(agent_path ?? agent_id);
      this.history.add({ kind: 'note', note: 'report', text, callId });
    }
  }

  /** Old files do not mark where a turn ends, and their models spoke only then. */
  private reply(side: 'model' | 'display', text: unknown, phase: unknown): void {
    // Some versions give this notice of their own as the agent's message.
    if (side === 'display' && text === 'Compact task completed') return;
    const ends = !this.marksTurns && phase !== 'commentary';
    this.messages.prose('reply', side, asText(text), ends || undefined);
  }

  private event(event: JsonObject): void {
    const type = asText(event.type);
    switch (type) {
      case 'task_started':
      case 'turn_started':
        this.marksTurns = true;
        // Some versions write a turn's context only after its prompt.
        if (event.collaboration_mode_kind)
          this.messages.inPlanMode = event.collaboration_mode_kind === 'plan' || undefined;
        this.messages.turn = { id: asString(event.turn_id), prompts: 0 };
        return this.history.beginTurn(asText(event.turn_id));
      case 'task_complete':
      case 'turn_complete':
      case 'turn_aborted':
        return this.endTurn(event);
      case 'user_message':
        return this.messages.displayedPrompt(asText(event.message), imagesOf(event.images));
      case 'agent_message':
        return this.reply('display', event.message, event.phase);
      case 'agent_reasoning':
        return this.messages.prose('thinking', 'display', asText(event.text));
      case 'item_completed':
        return this.completed(asObject(event.item));
      case 'token_count':
        return this.tokens.count(asObject(event.info));
      case 'thread_rolled_back':
        return this.messages.rollBack(asNumber(event.num_turns) ?? 0);
      case 'thread_goal_updated':
        return this.goalUpdated(asObject(event.goal));
      case 'thread_name_updated':
        return this.history.chain.thread.describe({ name: asString(event.thread_name) });
      case 'entered_review_mode':
        this.history.add(note('info', `Review: ${firstText(event, 'user_facing_hint', 'prompt')}`));
        return;
      case 'error':
        this.history.add(note('error', errorText(event)));
        return;
      default:
        if (type.endsWith('_end')) this.calls.completion(asText(event.call_id), event);
    }
  }

  private completed(item: JsonObject): void {
    if (item.type === 'UserMessage') {
      this.messages.displayedPrompt(textOf(item.content), imagesOf(item.content));
    } else if (item.type === 'AgentMessage') {
      for (const block of asObjects(item.content)) this.reply('display', block.text, item.phase);
    } else if (item.type === 'Plan') {
      this.reply('display', `<proposed_plan>\n${asText(item.text)}\n</proposed_plan>`, item.phase);
    } else this.calls.completion(asText(item.id), item);
  }

  private endTurn(event: JsonObject): void {
    this.messages.settle();
    this.messages.turn = undefined;
    const error = errorText(event.error);
    if (error) this.history.add(note('error', error));
    if (event.type === 'turn_aborted') this.history.add(note('interrupt', 'Interrupted'));
    this.history.add({ kind: 'link', endsTurn: true });
  }
}
