import { digest } from '../../model/digest';
import type { ThreadDetails } from '../../model/thread';
import { note, type NewEvent } from '../chain';
import { textOf } from '../content';
import type { RecordReader, Sink, ThreadWriter } from '../format';
import { asNumber, asObject, asString, asText, toText, type JsonObject } from '../json';
import { assistantEvents, spokenEvents, userEvents } from './blocks';
import { unstoredContext } from './context';
import { Lane } from './lane';
import { agentKey, sessionKey } from './names';

export const TREE_RECORDS = new Set<unknown>([
  'user',
  'assistant',
  'system',
  'attachment',
  'progress',
]);

/** Known records that add nothing to the conversation. */
const BOOKKEEPING =
  /^(?:agent-(?:name|color|setting)|last-prompt|(?:permission-)?mode|queue-operation|file-history-.+|pr-link|atis-latch|tools-used|call-started|declined-call|api-request.*|worktree-state|tag)$/;

function systemEvents(record: JsonObject): NewEvent[] {
  const text = asText(record.content);
  switch (record.subtype) {
    case 'compact_boundary': {
      const { preTokens, preservedSegment } = asObject(record.compactMetadata);
      const keptFrom = asString(asObject(preservedSegment).headUuid);
      return [{ kind: 'compaction', text: '', tokensBefore: asNumber(preTokens), keptFrom }];
    }
    case 'turn_duration':
      return [{ kind: 'link', endsTurn: true }];
    case 'local_command':
      return text.startsWith('<') ? spokenEvents(text, {}) : [];
    case 'api_error':
      return [{ kind: 'note', note: 'error', text: text || 'The request failed and was retried.' }];
    case 'away_summary':
    case 'model_refusal_fallback':
      return text ? [{ kind: 'note', note: 'info', text }] : [];
    default:
      return [];
  }
}

function attachmentEvents(attachment: JsonObject): NewEvent[] {
  if (attachment.type !== 'queued_command') return [];
  return spokenEvents(attachment.prompt, attachment).map((event): NewEvent => {
    if (event.kind !== 'prompt') return event;
    return (attachment.commandMode ?? 'prompt') === 'prompt'
      ? { ...event, input: 'queued' }
      : { kind: 'note', note: 'info', text: event.text };
  });
}

function eventsOf(record: JsonObject): NewEvent[] {
  switch (record.type) {
    case 'user':
      return userEvents(record);
    case 'assistant':
      return assistantEvents(record);
    case 'system':
      return systemEvents(record);
    case 'attachment':
      return attachmentEvents(asObject(record.attachment));
    case 'progress':
      return [];
    default: {
      const text = textOf(asObject(record.message).content);
      return text ? [{ kind: 'note', note: 'unknown', text }] : [];
    }
  }
}

const wordsOf = (events: NewEvent[]): string =>
  events
    .map((event) => (event.kind === 'prompt' || event.kind === 'reply' ? event.text : ''))
    .join('');

/** Tells a replayed record from another message under the same id. */
const fingerprint = (events: NewEvent[]): string =>
  digest(wordsOf(events) + events.map((event) => ('callId' in event ? event.callId : '')).join());

/** A message under an id that is taken is kept as a note, so that it counts for nothing. */
const asNote = (event: NewEvent): NewEvent =>
  note(
    'unknown',
    event.kind === 'call'
      ? `${event.tool} ${toText(event.args)}`
      : 'text' in event
        ? event.text
        : '',
  );

/** Sorts a file's records into its main thread and its subagents' threads. */
export class SessionReader implements RecordReader {
  private readonly main = new Lane((record) => this.openMain(record));
  private readonly agents = new Map<string, Lane>();
  private readonly sideLanes = new Map<string, Lane>();
  private lastSideLane?: Lane;
  private readonly said = new Map<string, string>();
  private readonly summaries = new Map<string, string>();
  private readonly facts: ThreadDetails = {};
  private session = '';
  private ordinal = 0;

  constructor(private readonly sink: Sink) {}

  read(record: JsonObject, line: number): void {
    this.ordinal++;
    const inTree = TREE_RECORDS.has(record.type);
    if (!inTree) {
      if (this.readFact(record) || BOOKKEEPING.test(asText(record.type))) return;
      this.sink.problem({ line, kind: 'unknown', detail: asText(record.type) });
    }
    this.session = asString(record.sessionId) ?? this.session;
    let uuid = asString(record.uuid) ?? `${this.session}:${this.ordinal}`;
    const lane = record.isSidechain === true ? this.sideLane(record, uuid) : this.main;
    let parent = this.parentOf(record, lane);
    let events = eventsOf(record);
    this.sink.scanOnly(unstoredContext(record));

    const words = wordsOf(events);
    const isMessage =
      words !== '' || events.some(({ kind }) => kind === 'call' || kind === 'result');
    if (lane.links.has(uuid)) {
      this.sink.problem({ line, kind: 'repeated', detail: '' });
      if (!isMessage || this.said.get(uuid) === fingerprint(events)) return;
      uuid = `${uuid}:${fingerprint(events)}`;
      if (lane.links.has(uuid)) return;
      parent = lane.links.last;
      events = events.map(asNote);
    }
    if (isMessage) this.said.set(uuid, fingerprint(events));

    lane.add(uuid, parent, record, events);
    if (lane === this.main && words) this.noteSession(record);
  }

  flush(): void {
    // Most summaries describe some other file.
    const summary = [...this.summaries].findLast(([leaf]) => this.main.links.has(leaf))?.[1];
    this.main.writer?.describe({ ...this.facts, title: this.facts.title ?? summary });
  }

  private noteSession(record: JsonObject): void {
    const { writer } = this.main;
    if (this.session !== this.facts.nativeId) writer?.join({ aliases: [sessionKey(this.session)] });
    this.facts.nativeId = this.session;
    // `--fork-session` rewrites `sessionId`, but a copied reply still names who asked for it.
    const source = asString(record.requestSessionId);
    if (source && source !== this.session && !record.forkedFrom)
      writer?.join({ parent: { thread: sessionKey(source), relation: 'fork' } });
  }

  private parentOf(record: JsonObject, lane: Lane): string | undefined {
    if (!('parentUuid' in record)) return lane.links.last;
    const logical = asString(record.logicalParentUuid);
    return (
      asString(record.parentUuid) ?? (logical && lane.links.has(logical) ? logical : undefined)
    );
  }

  private readFact(record: JsonObject): boolean {
    const { facts } = this;
    if (record.type === 'custom-title') facts.name = asString(record.customTitle) ?? facts.name;
    else if (record.type === 'ai-title') facts.title = asString(record.aiTitle) ?? facts.title;
    else if (record.type === 'cost-state') facts.costUsd = asNumber(record.totalCostUSD);
    else if (record.type === 'summary')
      this.summaries.set(asText(record.leafUuid), asText(record.summary));
    else return false;
    return true;
  }

  private openMain(record: JsonObject): ThreadWriter {
    const source = asString(asObject(record.forkedFrom).sessionId);
    return this.sink.thread({
      id: sessionKey(this.session || asText(record.uuid)),
      parent: source ? { thread: sessionKey(source), relation: 'fork' } : undefined,
    });
  }

  /** Version 1.0 interleaves subagents in the session's file, and tells them apart by links alone. */
  private sideLane(record: JsonObject, uuid: string): Lane {
    const agent = asString(record.agentId);
    const parent = asString(record.parentUuid) ?? asString(record.logicalParentUuid);
    const known = agent
      ? this.agents.get(agent)
      : (this.sideLanes.get(uuid) ??
        (parent ? (this.sideLanes.get(parent) ?? this.lastSideLane) : undefined));
    const lane = known ?? this.newSideLane(agent ?? uuid);
    if (agent) this.agents.set(agent, lane);
    else this.sideLanes.set(uuid, lane);
    return (this.lastSideLane = lane);
  }

  private newSideLane(agent: string): Lane {
    let isWarmup = false;
    return new Lane((_, first) => {
      isWarmup ||= first.kind === 'prompt' && first.text === 'Warmup';
      if (isWarmup) return undefined;
      return this.sink.thread({
        id: agentKey(this.session, agent),
        parent: { thread: sessionKey(this.session), relation: 'subagent' },
      });
    });
  }
}
