import { digest } from '../../model/digest';

const openingOf = (text: string): string => digest(text.trim().slice(0, 200));

/**
 * The CLI often writes its history out again under new ids: after compression, and whenever it
 * shortens old tool output. Nothing marks the copies, so they are known by what they repeat.
 */
export class Copies {
  /** From the first sign of copies until the record that closes them. */
  isCopying = false;
  private readonly ids = new Set<string>();
  /** The ids of the prompts with each text, by its digest. */
  private readonly prompts = new Map<string, string[]>();
  /** Prompts that repeat an earlier one and have no reply yet, each with the one that it repeats. */
  private readonly suspects = new Map<string, string>();
  private readonly replies = new Set<string>();

  has(id: string): boolean {
    return this.ids.has(id);
  }

  add(id: string): void {
    this.ids.add(id);
  }

  get sawPrompts(): boolean {
    return this.prompts.size > 0;
  }

  /** The latest real prompt with this text. */
  originalOf(text: string): string | undefined {
    return this.prompts.get(digest(text))?.findLast((id) => !this.ids.has(id));
  }

  /** A repeated prompt is real until the next record shows otherwise: people do type "go on" twice. */
  prompted(id: string, text: string): void {
    const original = this.originalOf(text);
    if (original && original !== id) this.suspects.set(id, original);
    const key = digest(text);
    if (!this.prompts.get(key)?.push(id)) this.prompts.set(key, [id]);
  }

  replied(text: string): void {
    this.settle();
    if (text) this.replies.add(openingOf(text));
  }

  wasReplied(text: string): boolean {
    return this.replies.has(openingOf(text));
  }

  /** The model has answered, so the prompts before were real. */
  settle(): void {
    this.isCopying = false;
    this.suspects.clear();
  }

  /** Gives the suspects that turn out to be copies, each with its original. */
  convict(isCopy: (id: string, original: string) => boolean): [id: string, original: string][] {
    const copies = [...this.suspects].filter(([id, original]) => isCopy(id, original));
    for (const [id] of copies) {
      this.ids.add(id);
      this.suspects.delete(id);
    }
    return copies;
  }
}
