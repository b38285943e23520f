import { digest } from '../../model/digest';
import type { Image, Place } from '../../model/events';
import { note, type NewEvent } from '../chain';
import { asArray, asObject, asObjects, asText, type JsonObject } from '../json';
import { between } from '../tools';
import type { History } from './history';
import { imagesOf, readOutput } from './output';

/** Most words are written twice: as the model saw them, and for display. */
export type Side = 'model' | 'display';

const INJECTED =
  /^\s*(?:# AGENTS\.md instructions|<\/?(?:environment_context|user_instructions|user_action|turn_aborted|user_shell_command|subagent_notification|skill|image)\b)/;
const IDE_REQUEST = /^## My request for Codex:\s*/m;
const PLAN_TAG = /^<\/?proposed_plan>$/m;

function withoutCitations(text: string): string {
  if (!text.trimEnd().endsWith('</oai-mem-citation>')) return text;
  return text.slice(0, Math.max(text.lastIndexOf('<oai-mem-citation>'), 0)) || text;
}

function typedPart(text: string): string {
  const request = text.startsWith('#') && IDE_REQUEST.exec(text);
  return request ? text.slice(request.index + request[0].length) : text;
}

/** Prompts, replies and reasoning, each taken from whichever side gives it first. */
export class Messages {
  place: Place = {};
  /** Between a turn's start and end, so a second prompt is one typed while the agent worked. */
  turn?: { prompts: number };
  /** For each live prompt, the event before it. */
  private readonly starts: (string | null)[] = [];
  private readonly unechoed = new Map<string, number>();
  private displaysPrompts = false;
  /** Prompts from the model's side that have no answer yet. A displayed one would replace them. */
  private guesses: string[] = [];

  constructor(private readonly history: History) {}

  displayedPrompt(text: string, images: Image[] | undefined): void {
    this.displaysPrompts = true;
    const guess = this.guesses.pop();
    if (this.turn && guess) this.turn.prompts = 0;
    const event = this.promptEvent(text, images);
    if (guess) {
      for (const id of this.guesses) this.history.chain.add(id, { kind: 'link', revision: 1 });
      this.starts.length = Math.max(this.starts.length - this.guesses.length, 0);
      this.history.chain.add(guess, { ...event, revision: 1 });
    } else this.addPrompt(text, event);
    this.guesses = [];
  }

  /** The user role also carries injected text, so it counts only in files that display nothing. */
  userMessage(item: JsonObject): void {
    const kinds = asArray(
      asObject(item.internal_chat_message_metadata_passthrough).content_item_kinds,
    );
    const texts = asObjects(item.content).map((block) => asText(block.text));
    for (const text of texts) {
      if (text.startsWith('<user_shell_command>')) this.shellEscape(text);
      if (text.startsWith('<environment_context>') && !this.place.folder) {
        this.place = { ...this.place, folder: between(text, '<cwd>', '</cwd>') };
        this.history.chain.thread.describe(this.place);
      }
    }
    if (this.displaysPrompts) return;
    const text = texts
      .filter((each, index) => each && (kinds[index] ?? 'user.text') === 'user.text')
      .filter((each) => !INJECTED.test(each))
      .join('\n');
    if (!text) return;
    this.guesses.push(this.addPrompt(text, this.promptEvent(text, imagesOf(item.content))));
  }

  prose(kind: 'reply' | 'thinking', side: Side, whole: string, endsTurn?: true): void {
    this.settle();
    // The display side leaves out citations, and gives a proposed plan as an item of its own.
    for (const text of withoutCitations(whole).split(PLAN_TAG)) {
      const words = text.trim();
      if (!words) continue;
      const key = `${kind}/${digest(words)}`;
      const balance = this.unechoed.get(key) ?? 0;
      const step = side === 'model' ? 1 : -1;
      this.unechoed.set(key, balance + step);
      if (balance * step >= 0) this.history.add({ kind, text: words, endsTurn });
    }
  }

  /** The agent has answered, so the prompts before were real. */
  settle(): void {
    this.guesses.length = 0;
  }

  rollBack(turns: number): void {
    this.settle();
    if (turns < 1 || !this.starts.length) return;
    const [target = null] = this.starts.splice(-turns);
    this.history.chain.rewind(this.history.next('rollback'), target);
  }

  private promptEvent(text: string, images: Image[] | undefined): NewEvent {
    const input = this.turn?.prompts ? 'queued' : 'typed';
    if (this.turn) this.turn.prompts++;
    return { kind: 'prompt', input, text: typedPart(text), images, place: this.place };
  }

  private addPrompt(text: string, event: NewEvent): string {
    this.unechoed.clear();
    this.starts.push(this.history.chain.tip);
    this.history.beginPrompt(text);
    return this.history.add(event);
  }

  private shellEscape(text: string): void {
    const [head = '', result = ''] = text.split('</command>\n<result>\n');
    const command = head.slice(head.indexOf('<command>') + '<command>'.length).trim();
    const output = readOutput(between(result, '', '\n</result>') ?? result).text;
    this.history.add({ kind: 'prompt', input: 'shell', text: command, place: this.place });
    this.history.add(note('command-output', output));
  }
}
