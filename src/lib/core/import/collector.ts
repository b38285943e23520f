import type { Format, ThreadWriter } from '../formats/format';
import { digest } from '../model/digest';
import { versionKey, type LogEvent } from '../model/events';
import { originOf } from '../model/origin';
import type { Problem, ThreadDetails, ThreadHeader } from '../model/thread';
import { joinsOf, mapEventIds, mapHeaderIds } from '../model/ids';
import { MAX_PROBLEMS_KEPT } from './limits';
import { Refusal } from '../formats/refusal';
import type { FileSink } from './parser';

const EVENT_OVERHEAD = 200;

function weightOf(event: LogEvent): number {
  const text = 'text' in event ? (event.text?.length ?? 0) : 0;
  const args =
    event.kind === 'call' ? event.args.reduce((sum, arg) => sum + arg.value.length, 0) : 0;
  return EVENT_OVERHEAD + text + args;
}

/** What one file says of one thread. Its events wait here, unredacted, until they are taken. */
export class ThreadBuffer implements ThreadWriter {
  readonly header: ThreadHeader;
  parentName?: string;
  readonly details: ThreadDetails = {};
  /** The thread that its brief or session file was made from. One at most, or it could fuse two. */
  private origin?: string;
  /** About how many characters are waiting. */
  weight = 0;
  hasContent = false;
  private waiting: LogEvent[] = [];
  private readonly parents = new Map<string, string | null>();
  private readonly forwardLinks: { id: string; line: number }[] = [];
  private hasReply = false;

  constructor(
    header: ThreadHeader,
    readonly format: Format,
    private readonly currentLine: () => number,
  ) {
    this.header = mapHeaderIds(header, digest);
    this.parentName = header.parent?.thread;
  }

  get joins(): string[] {
    return [...joinsOf(this.header), ...(this.origin ? [this.origin] : [])];
  }

  emit(emitted: LogEvent): void {
    const event = mapEventIds(emitted, digest);
    const key = versionKey(event);
    if (this.parents.has(key)) return;
    if (event.parent && !this.parents.has(event.parent)) {
      this.forwardLinks.push({ id: key, line: this.currentLine() });
    }
    this.parents.set(key, event.parent);
    if (!this.parents.has(event.id)) this.parents.set(event.id, event.parent);

    const origin = event.kind === 'prompt' && this.hasReply ? undefined : originOf(event);
    this.origin = origin?.thread ?? this.origin;
    this.hasReply ||= event.kind === 'reply' || event.kind === 'call';
    this.hasContent ||= event.kind !== 'link';
    this.waiting.push(event);
    this.weight += weightOf(event);
  }

  describe(details: ThreadDetails): void {
    for (const key of Object.keys(details) as (keyof ThreadDetails)[]) {
      if (details[key] !== undefined) Object.assign(this.details, { [key]: details[key] });
    }
  }

  join(keys: Omit<ThreadHeader, 'id'>): void {
    const { aliases = [], anchors = [], parent } = mapHeaderIds({ id: '', ...keys }, digest);
    this.header.parent = parent ?? this.header.parent;
    this.parentName = keys.parent?.thread ?? this.parentName;
    (this.header.aliases ??= []).push(...aliases);
    (this.header.anchors ??= []).push(...anchors);
  }

  /** Hands over the first of the waiting events, about `weight` characters of them. */
  take(weight: number): LogEvent[] {
    const left = this.weight - weight;
    let count = 0;
    while (count < this.waiting.length && this.weight > left)
      this.weight -= weightOf(this.waiting[count++] as LogEvent);
    return this.waiting.splice(0, count);
  }

  /** The links that led nowhere or in a circle, since this was last asked. */
  oddLinks(): Problem[] {
    const walked = new Map<string, string>();
    return this.forwardLinks.splice(0).flatMap(({ id, line }): Problem[] => {
      let above = this.parents.get(id);
      if (above && !this.parents.has(above)) return [{ line, kind: 'missing-parent', detail: '' }];
      for (; above && !walked.has(above); above = this.parents.get(above)) walked.set(above, id);
      return above && walked.get(above) === id ? [{ line, kind: 'cycle', detail: '' }] : [];
    });
  }
}

/** Collects the threads and problems of one file. */
export class FileCollector implements FileSink {
  format?: Format;
  line = 0;
  readonly buffers = new Map<string, ThreadBuffer>();
  readonly problems: Problem[] = [];
  problemCount = 0;
  readonly unstored: string[] = [];

  recognised(format: Format): void {
    this.format = format;
  }

  thread(header: ThreadHeader): ThreadWriter {
    const buffer =
      this.buffers.get(header.id) ??
      new ThreadBuffer(header, this.format as Format, () => this.line);
    this.buffers.set(header.id, buffer);
    return buffer;
  }

  scanOnly(text: string): void {
    if (text) this.unstored.push(text);
  }

  expectThreads(): void {
    if (this.buffers.size) return;
    throw new Refusal(`is from ${this.format?.agent}, but holds no conversation.`, 'foreign');
  }

  problem(problem: Problem): void {
    if (this.problemCount++ < MAX_PROBLEMS_KEPT) this.problems.push(problem);
  }
}
