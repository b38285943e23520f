import { digest } from '../../model/digest';
import { messageOf } from '../../model/event-text';
import type { ThreadDetails } from '../../model/thread';
import { note, type NewEvent } from '../chain';
import type { RecordReader, Sink, ThreadWriter } from '../format';
import { asNumber, asObject, asString, asText, asTime, toText, type JsonObject } from '../json';
import { readUnknown } from '../unknown';
import { assistantEvents, spokenEvents, userEvents } from './blocks';
import { expansionIn, unstoredContext } from './context';
import { Lane } from './lane';
import { leafKey, sessionKey } from './names';
import { MessageQueue } from './queue';
import { keepSubagentUsage } from './usage';
import { SubagentWriter } from './warm-up';

export const TREE_RECORDS = new Set<unknown>([
  'user',
  'assistant',
  'system',
  'attachment',
  'progress',
]);

/** Records whose text repeats the conversation, or is the client's own. */
const BOOKKEEPING =
  /^(?:agent-(?:name|setting)|last-prompt|file-history-.+|tools-used|call-started|declined-call|api-request.*|content-replacement|attribution-snapshot|tag)$/;

/** Early versions wrote a session's title into the file of a later one. */
const TITLED_ELSEWHERE = /^(?:[01]\.|2\.0\.|2\.1\.\d\d?$)/;

const COMMANDS = new Set<unknown>(['command', 'local']);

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
  if (attachment.type === 'edited_text_file')
    return [{ kind: 'link', foundChanged: asString(attachment.filename) }];
  if (attachment.type !== 'queued_command') return [];
  return spokenEvents(attachment.prompt, attachment).map((event): NewEvent => {
    if (event.kind !== 'prompt') return event;
    return (attachment.commandMode ?? 'prompt') === 'prompt'
      ? { ...event, input: 'queued' }
      : note('info', messageOf(event));
  });
}

function eventsOf(record: JsonObject, lane: Lane): NewEvent[] {
  switch (record.type) {
    case 'user':
      return record.isMeta === true && !record.toolUseResult
        ? expansionIn(record, COMMANDS.has(lane.unanswered?.input))
        : userEvents(record, lane.files);
    case 'assistant':
      return assistantEvents(record);
    case 'system':
      return systemEvents(record);
    case 'attachment':
      return attachmentEvents(asObject(record.attachment));
    default:
      return [];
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
  private readonly pullRequests = new Set<string>();
  private readonly queue = new MessageQueue();
  private readonly subagents: SubagentWriter[] = [];
  private scrubbedId?: string;
  private lastMessage?: { uuid: string; endsTurn: boolean };
  private hasLeaf = false;
  private session = '';
  private ordinal = 0;
  private lastTimestamp?: unknown;

  constructor(private readonly sink: Sink) {}

  read(record: JsonObject, line: number): void {
    this.ordinal++;
    this.lastTimestamp = record.timestamp ?? this.lastTimestamp;
    let unknown: NewEvent[] | undefined;
    if (!TREE_RECORDS.has(record.type)) {
      const type = asText(record.type);
      if (type === 'pr-link') return this.pullRequest(record);
      if (type === 'queue-operation') return this.queue.read(record);
      if (this.readFact(record) || BOOKKEEPING.test(type)) return;
      unknown = readUnknown(record);
      if (!unknown.length && !record.uuid) return;
    }
    this.session = asString(record.sessionId) ?? this.session;
    if (record.type === 'progress') keepSubagentUsage(record, this.session, this.sink);
    let uuid = asString(record.uuid) ?? `${this.session}:${this.ordinal}`;
    const lane = record.isSidechain === true ? this.sideLane(record, uuid) : this.main;
    let parent = this.parentOf(record, lane);
    let events = unknown ?? eventsOf(record, lane);
    this.sink.scanOnly(unstoredContext(record));

    const words = wordsOf(events);
    const isMessage =
      words !== '' || events.some(({ kind }) => kind === 'call' || kind === 'result');
    // A publisher can scrub all ids to one value. Then only the order of the lines is left.
    if (lane.links.has(uuid) && (parent === uuid || uuid === this.scrubbedId)) {
      this.scrubbedId = uuid;
      uuid = `${uuid}:${this.ordinal}`;
      parent = lane.links.last;
    } else if (lane.links.has(uuid)) {
      // The files that the copy names have changed since.
      lane.files.forget();
      if (!isMessage || this.said.get(uuid) === fingerprint(events)) return;
      uuid = `${uuid}:${fingerprint(events)}`;
      if (lane.links.has(uuid)) return;
      this.sink.problem({ line, kind: 'repeated', detail: '' });
      parent = lane.links.last;
      events = events.map(asNote);
    }
    if (isMessage) this.said.set(uuid, fingerprint(events));

    if (lane.isResent(events, parent)) return lane.links.hide(uuid, lane.links.last, 'resent');
    if (lane === this.main) this.addQueued(record, events);
    lane.add(uuid, parent, record, events);
    if (lane === this.main && isMessage && TITLED_ELSEWHERE.test(asText(record.version)))
      this.lastMessage = { uuid, endsTurn: events.at(-1)?.kind === 'reply' };
    if (lane === this.main && words) this.noteSession(record);
  }

  flush(): void {
    const { writer, links } = this.main;
    const own = [...this.summaries].findLast(([leaf]) => links.has(leaf))?.[1];
    writer?.describe({ ...this.facts, title: this.facts.title ?? own });
    for (const subagent of this.subagents) subagent.flush();
    // A followed log is flushed at every write, and a title is only ever made for a log that has ended.
    if (this.lastMessage && (this.lastMessage.endsTurn || !this.hasLeaf)) {
      writer?.join({ aliases: [leafKey(this.lastMessage.uuid)] });
      this.hasLeaf = true;
    }
    this.lastMessage = undefined;
    // Most summaries are the titles of earlier sessions.
    for (const [leaf, title] of this.summaries) {
      if (links.has(leaf)) continue;
      const parent = { thread: leafKey(leaf), relation: 'companion' } as const;
      this.sink.thread({ id: `${leafKey(leaf)}:title`, parent }).describe({ title });
    }
  }

  private addQueued(next: JsonObject, nextEvents: NewEvent[]): void {
    for (const { text, timestamp, events } of this.queue.readBefore(next, nextEvents)) {
      const { last } = this.main.links;
      const id = `queued:${digest(asText(timestamp) + text)}`;
      if (!last || this.main.links.has(id)) continue;
      // It takes the time of its place, so that the time worked does not run backwards.
      this.main.add(id, last, { timestamp: next.timestamp, message: { content: text } }, events);
    }
  }

  /** The client writes this record again at every exit, so only the first marks the place. */
  private pullRequest(record: JsonObject): void {
    const url = asString(record.prUrl);
    const { last } = this.main.links;
    if (!url || !last || this.pullRequests.has(url)) return;
    this.pullRequests.add(url);
    this.main.add(`${last}:${url}`, last, record, [note('pull-request', url)]);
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

  /** The total is written when the client exits, so a resumed session can run on past it. */
  private readCost({ totalCostUSD, hasUnknownModelCost }: JsonObject): void {
    // The client guesses the price of a model that it does not know.
    if (hasUnknownModelCost === true) return;
    this.facts.costUsd = asNumber(totalCostUSD);
    this.facts.costTime = asTime(this.lastTimestamp);
  }

  private readFact(record: JsonObject): boolean {
    const { facts } = this;
    if (record.type === 'custom-title') facts.name = asString(record.customTitle) ?? facts.name;
    else if (record.type === 'ai-title') facts.title = asString(record.aiTitle) ?? facts.title;
    else if (record.type === 'cost-state') this.readCost(record);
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
    return new Lane(() => {
      const writer = new SubagentWriter(this.sink, this.session, agent);
      this.subagents.push(writer);
      return writer;
    });
  }
}
