import { digest } from '../../model/digest';
import type { Image, Place } from '../../model/events';
import { note, type NewEvent } from '../chain';
import { asArray, asObject, asObjects, asText, type JsonObject } from '../json';
import { between } from '../tools';
import type { History } from './history';
import { imagesOf, readOutput } from './output';
import { isContext, isInjected, lateAnswersIn, promptParts, type LateAnswer } from './user-text';

/** Most words are written twice: as the model saw them, and for display. */
export type Side = 'model' | 'display';

/** A warning, or the summary of a compaction. */
const CLIENTS_OWN = /^(?:Warning: |Another language model|You were originally given)/;
const PLAN_TAG = /^<\/?proposed_plan>$/m;

function withoutCitations(text: string): string {
  if (!text.trimEnd().endsWith('</oai-mem-citation>')) return text;
  return text.slice(0, Math.max(text.lastIndexOf('<oai-mem-citation>'), 0)) || text;
}

const keyOf = (kind: string, text: string): string =>
  `${kind}/${digest(text.trim().replace(/\n+/g, '\n'))}`;

/** Prompts, replies and reasoning, each taken from whichever side gives it first. */
export class Messages {
  place: Place = {};
  inPlanMode?: true;
  /** Between a turn's start and end, so a second prompt is one typed while the agent worked. */
  turn?: { id?: string; prompts: number };
  /** For each live prompt, the event before it. */
  private readonly starts: (string | null)[] = [];
  private readonly unechoed = new Map<string, number>();
  private displaysPrompts = false;
  /** Prompts from the model's side that have no answer yet. A displayed one would replace them. */
  private guesses: string[] = [];
  private guessedPlace?: Place;
  /** Some versions never display what was sent while the agent worked. It waits here for its display. */
  private readonly undisplayed: string[] = [];
  /** A turn's first message, until it is displayed or answered. The log may end between the two. */
  private opening?: { text: string; images?: Image[] };
  /** The last event is a reply. Versions that mark no turns show in no other way that one has ended. */
  private hasReplied = false;
  /** The last prompt was displayed before the model's side had it. */
  private awaitsEcho = false;
  private lastPrompt?: string;
  /** The objective of the thread's goal, once the log has named one. */
  goal?: string;

  constructor(
    private readonly history: History,
    private readonly onAnswer: (answer: LateAnswer) => void,
  ) {}

  /** `/goal` starts work without any message, so the goal is the person's prompt. */
  setGoal(objective: string): void {
    const isNew = objective && objective !== this.goal && objective !== this.lastPrompt;
    this.goal = objective;
    if (!isNew) return;
    this.settle();
    const text = `/goal ${objective}`;
    const event = { kind: 'prompt', input: 'command', text, place: this.takePlace() } as const;
    this.history.chain.add(this.history.next('goal'), event);
  }

  displayedPrompt(text: string, images: Image[] | undefined): void {
    // Some versions display their own context as if it were a prompt.
    if (isContext(text)) return;
    this.displaysPrompts = true;
    this.hasReplied = false;
    // A copy of the log that ends before the display has the model's side under this id.
    const revision = this.opening && 1;
    this.opening = undefined;
    const guess = this.guesses.pop();
    this.awaitsEcho = !guess && !revision && !this.takeUndisplayed(text);
    if (this.turn && guess) this.turn.prompts = 0;
    const event = this.promptEvent(text, images);
    if (guess) event.place = this.guessedPlace;
    if (guess) {
      for (const id of this.guesses) this.history.chain.add(id, { kind: 'link', revision: 1 });
      this.starts.length = Math.max(this.starts.length - this.guesses.length, 0);
      this.history.chain.add(guess, { ...event, revision: 1 });
    } else this.addPrompt(text, { ...event, revision });
    this.guesses = [];
  }

  /** The user role also carries injected text, so it makes a prompt only in files that display nothing. */
  userMessage(item: JsonObject): void {
    const kinds = asArray(
      asObject(item.internal_chat_message_metadata_passthrough).content_item_kinds,
    );
    const texts = asObjects(item.content).map((block) => asText(block.text));
    for (const text of texts) {
      if (text.startsWith('<user_shell_command>')) this.shellEscape(text);
      if (text.startsWith('<skill>')) this.skill(text);
      if (text.startsWith('<environment_context>') && !this.place.folder) {
        this.place = { ...this.place, folder: between(text, '<cwd>', '</cwd>') };
        this.history.chain.thread.describe(this.place);
      }
    }
    const text = texts
      .filter((each, index) => each && (kinds[index] ?? 'user.text') === 'user.text')
      .filter((each) => !isInjected(each))
      .join('\n');
    if (!text) return;
    if (this.displaysPrompts) {
      // Versions that mark their turns display every message. The older ones add little else.
      const isUsers = !CLIENTS_OWN.test(text) && !this.awaitsEcho;
      if (isUsers) this.awaitDisplay(text, imagesOf(item.content));
      this.awaitsEcho = false;
    } else this.guess(text, imagesOf(item.content));
  }

  prose(kind: 'reply' | 'thinking', side: Side, whole: string, endsTurn?: true): void {
    this.settle();
    // The display side leaves out citations, and gives a proposed plan as an item of its own.
    const pieces = withoutCitations(whole).split(PLAN_TAG);
    const wasJoined = pieces.length > 1 && this.takeJoined(kind, pieces);
    for (const [index, text] of pieces.entries()) {
      const words = text.trim();
      if (!words || (wasJoined && index % 2 === 0)) continue;
      const key = keyOf(kind, words);
      const balance = this.unechoed.get(key) ?? 0;
      const step = side === 'model' ? 1 : -1;
      this.unechoed.set(key, balance + step);
      const plan = kind === 'reply' && index % 2 === 1 && { isPlan: true as const };
      if (balance * step >= 0) this.history.add({ kind, text: words, endsTurn, ...plan });
    }
    this.hasReplied = kind === 'reply';
  }

  /** The agent has answered, so the prompts before were real. */
  settle(): void {
    this.flush();
    this.guesses.length = 0;
    this.hasReplied = false;
    this.interject(this.undisplayed.splice(0));
  }

  /** Writes a turn's first message if it has not been displayed so far. */
  flush(): void {
    if (this.opening) this.guess(this.opening.text, this.opening.images);
    this.opening = undefined;
  }

  rollBack(turns: number): void {
    this.settle();
    if (turns < 1 || !this.starts.length) return;
    const [target = null] = this.starts.splice(-turns);
    this.history.chain.rewind(this.history.next('rollback'), target);
  }

  private awaitDisplay(text: string, images: Image[] | undefined): void {
    if (this.turn ? !this.turn.prompts : this.hasReplied) this.opening = { text, images };
    else if (!this.turn) {
      // Of two messages in a row, the display may be that of either.
      this.undisplayed.push(...(this.opening ? [this.opening.text] : []), text);
      this.opening = undefined;
    }
    this.hasReplied = false;
  }

  private guess(text: string, images: Image[] | undefined): void {
    const event = this.promptEvent(text, images);
    if (!this.guesses.length) this.guessedPlace = event.place;
    this.guesses.push(this.addPrompt(text, event));
  }

  /** Whether the model's side had this prompt just before. The messages before that one stay undisplayed. */
  private takeUndisplayed(displayed: string): boolean {
    const wordsIn = (text: string): string => promptParts(text).text.replace(/\s+/g, '');
    const at = this.undisplayed.findIndex((text) => wordsIn(text) === wordsIn(displayed));
    this.interject(this.undisplayed.splice(0, at < 0 ? Infinity : at));
    return this.undisplayed.shift() !== undefined;
  }

  private interject(texts: string[]): void {
    for (const text of texts) this.history.add(note('interjection', promptParts(text).text));
  }

  /** Whether the words before and after a plan were displayed as one message, which this echoes. */
  private takeJoined(kind: string, pieces: string[]): boolean {
    const key = keyOf(kind, pieces.filter((_, index) => index % 2 === 0).join(''));
    return (this.unechoed.get(key) ?? 0) < 0 && this.unechoed.delete(key);
  }

  private promptEvent(text: string, images: Image[] | undefined): NewEvent {
    const input = this.turn?.prompts ? 'queued' : 'typed';
    if (this.turn) this.turn.prompts++;
    const parts = promptParts(text);
    this.lastPrompt = parts.text;
    const { inPlanMode } = this;
    return { kind: 'prompt', input, ...parts, images, inPlanMode, place: this.takePlace() };
  }

  /** The log names the branch only at its start, and any command may have changed it since. */
  private takePlace(): Place {
    const { place } = this;
    this.place = { folder: place.folder };
    return place;
  }

  private skill(block: string): void {
    const name = between(block.slice(0, 300), '<name>', '</name>');
    const text = (between(block, '<skill>', '</skill>') ?? block).trim();
    const context = [{ source: 'expansion' as const, name, text }];
    this.history.chain.add(this.history.next('skill'), { kind: 'link', expands: true, context });
  }

  private addPrompt(text: string, event: NewEvent): string {
    lateAnswersIn(text).forEach((answer) => this.onAnswer(answer));
    this.unechoed.clear();
    this.starts.push(this.history.chain.tip);
    this.history.beginPrompt(text);
    return this.history.add(event);
  }

  private shellEscape(text: string): void {
    const [head = '', result = ''] = text.split('</command>\n<result>\n');
    const command = head.slice(head.indexOf('<command>') + '<command>'.length).trim();
    const output = readOutput(between(result, '', '\n</result>') ?? result).text;
    this.history.add({ kind: 'prompt', input: 'shell', text: command, place: this.takePlace() });
    this.history.add(note('command-output', output));
  }
}
