import { messageOf } from '../model/event-text';
import type { Argument, CallEvent, Context, Image, LogEvent, NoteKind } from '../model/events';
import type { LinkedEvent, LoadEvents } from '../model/session';
import type { Cut } from '../tree/cut';
import type { BriefRequest, UserTopic } from '../resume/request';
import type { Item, ToolUse } from './message';
import type { FileWording } from './wording';

/** No context window holds more, so of the events before these only the prompts are read. */
const MOST_EVENTS = 4000;
/** How far back to look for a summary that is not encrypted. */
const MOST_COMPACTIONS = 8;

/** Notes that the model was told, and those in which an agent speaks. It never saw the others. */
const TOLD: Partial<Record<NoteKind, 'output' | 'report' | 'branchSummary' | 'info'>> = {
  'command-output': 'output',
  report: 'report',
  'branch-summary': 'branchSummary',
  info: 'info',
  approval: 'info',
  connection: 'info',
  artifact: 'info',
};
const SAID = new Set<NoteKind>(['observation', 'decision']);

const isSummary = ({ entry }: LinkedEvent): boolean =>
  entry.kind === 'compaction' || entry.note === 'summary';

/** The last summary that can be read, the events that its compaction kept, and all after it. */
async function inContext(history: LinkedEvent[], load: LoadEvents): Promise<LinkedEvent[]> {
  const others = (events: LinkedEvent[]): LinkedEvent[] =>
    events.filter((event) => !isSummary(event));
  const summaries = history.filter(isSummary).slice(-MOST_COMPACTIONS);
  const events = await load(summaries);
  const last = events.findLastIndex((event) => 'text' in event && event.text?.trim());
  const summary = summaries[last];
  if (!summary) return others(history);
  const compaction = events.slice(0, last + 1).findLast((event) => event.kind === 'compaction');
  const at = history.indexOf(summary);
  const from = history.findIndex(({ entry }) => entry.id === compaction?.keptFrom);
  const kept = from < 0 ? [] : history.slice(from, at);
  return [summary, ...others(kept), ...others(history.slice(at + 1))];
}

function valueOf({ value, json }: Argument): unknown {
  try {
    return json ? JSON.parse(value) : value;
  } catch {
    // A placeholder may stand where a number did.
    return value;
  }
}

function inputOf({ args, subject }: CallEvent): ToolUse['input'] {
  if (!args.length) return subject ? { input: subject } : {};
  return Object.fromEntries(args.map((arg) => [arg.name, valueOf(arg)]));
}

const written = ({ label, text }: UserTopic): string => [label, text].filter(Boolean).join('\n\n');

/** The text that a command or a skill stood for. The next agent may not have that command. */
const expansionsOf = ({ context = [] }: { context?: Context[] }): string =>
  context.flatMap(({ source, text }) => (source === 'expansion' ? text : [])).join('\n\n');

class Translation {
  readonly items: Item[] = [];
  /** By call id. Null for a call inside a script, which the model never saw. */
  private readonly calls = new Map<string, ToolUse | null>();

  constructor(
    private readonly cut: Cut,
    private readonly request: BriefRequest,
    private readonly words: FileWording,
  ) {}

  add(event: LogEvent, linked: LinkedEvent): void {
    const { words } = this;
    if (event.kind === 'prompt') {
      const ran = event.input === 'shell' || event.input === 'local';
      const lead = linked.startedBy ? words.subagentTask : ran ? words.userRan : '';
      const text = [messageOf(event), expansionsOf(event)].filter(Boolean).join('\n\n');
      this.tell(lead, this.withImages({ ...event, text }));
    } else if (event.kind === 'link') this.tell('', expansionsOf(event));
    else if (event.kind === 'reply') this.say(event.text);
    else if (event.kind === 'call') this.call(event, linked);
    else if (event.kind === 'result') {
      const call = this.calls.get(event.callId);
      const isUnknown = event.status === 'unknown';
      const silence = isUnknown ? words.notRecorded : words.noOutput;
      const output = this.withImages(event).trim() ? this.withImages(event) : silence;
      if (call) Object.assign(call, { output, failed: event.status !== 'ok' && !isUnknown });
      else if (call === undefined) this.tell(words.output, output);
    } else if (event.kind === 'topic') {
      const edit = this.request.edits?.find(({ node }) => node === linked.node);
      this.tell('', edit?.label ?? event.label);
      this.say(edit?.text ?? event.text);
      if (linked === this.cut.history.at(-1)) this.say(event.briefs?.continue ?? '');
    } else if (isSummary(linked) && 'text' in event) {
      this.items.push({ kind: 'summary', text: `${words.summary}\n${event.text}` });
    } else if (event.kind === 'note') {
      const lead = TOLD[event.note];
      if (lead) this.tell(words[lead], event.text);
      else if (SAID.has(event.note)) this.say(event.text);
      else if (event.note === 'interjection') this.tell('', event.text);
      else if (event.note === 'interrupt') this.tell('', words.interrupt);
    }
  }

  tell(lead: string, text: string): void {
    if (text.trim()) this.items.push({ kind: 'user', text: lead ? `${lead}\n${text}` : text });
  }

  private say(text: string): void {
    if (text.trim()) this.items.push({ kind: 'assistant', text });
  }

  private call(event: CallEvent, linked: LinkedEvent): void {
    if (event.within) return void this.calls.set(event.callId, null);
    const call: ToolUse = {
      kind: 'tool',
      name: event.tool.replace(/[^\w-]/g, '_').slice(0, 64) || 'tool',
      input: inputOf(event),
      output: linked === this.cut.asking ? this.words.awaitsAnswer : this.words.noResult,
      failed: false,
    };
    this.calls.set(event.callId, call);
    this.items.push(call);
  }

  private withImages({ text, images }: { text: string; images?: Image[] }): string {
    return images?.length ? `${text}\n${this.words.image}`.trimStart() : text;
  }
}

/** What the model had before it at a cut, and how many events were too old to read. */
export async function historyItems(
  cut: Cut,
  load: LoadEvents,
  request: BriefRequest,
  words: FileWording,
): Promise<{ items: Item[]; unread: number }> {
  const whole = await inContext(cut.history, load);
  const context = whole.filter(
    ({ entry: { kind, expands } }) => (kind !== 'link' && kind !== 'thinking') || expands,
  );
  const isRead = (event: LinkedEvent, index: number): boolean =>
    index >= context.length - MOST_EVENTS || event.entry.kind === 'prompt' || isSummary(event);
  const wanted = context.filter(isRead);
  const translation = new Translation(cut, request, words);
  (await load(wanted)).forEach((event, at) => translation.add(event, wanted[at] as LinkedEvent));
  for (const topic of request.added?.slice(0, request.mode === 'fork' ? -1 : undefined) ?? [])
    translation.tell('', written(topic));
  const unread = context.filter((event, at) => !isRead(event, at) && event.entry.kind !== 'result');
  return { items: translation.items, unread: unread.length };
}
