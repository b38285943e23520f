import { digest } from '../model/digest';
import { isSameDraft, type DraftName, type Mark } from '../model/mark';
import type { SessionSummary } from '../model/summary';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { oneLine } from '../text/shorten';
import { applyMarks, marksByNode, childrenByParent, type MarkedNode } from './apply';
import { patched, type MarkChange } from './change';
import { placeMarks } from './placement';

export type AddedKind = NonNullable<Mark['added']>['kind'];
export type ResumeMode = NonNullable<Mark['picks']>[number]['mode'];

const LABEL_LIMIT = 300;

/** What the user made, and the topics of a tree that was itself drawn by hand, can be reshaped. */
export const isMovable = (node: MarkedNode, format: string): boolean =>
  !!node.mark?.added || (format === 'entree' && node.parent !== null);

/** Collects edits to one session's marks. Each throws a readable Error when it cannot be made. */
export class MarkEditor {
  readonly #summary: Pick<SessionSummary, 'id' | 'format'>;
  readonly #logged: TreeNode[];
  readonly #before: Mark[];
  #marks: Mark[];
  #nodes: Map<string, MarkedNode> | undefined;

  constructor(summary: Pick<SessionSummary, 'id' | 'format'>, logged: TreeNode[], marks: Mark[]) {
    this.#summary = summary;
    this.#logged = logged;
    this.#before = this.#marks = marks;
  }

  star(id: string, starred = true): void {
    const guests = starred ? [] : placeMarks(this.#logged, this.#marks).guests.get(id);
    for (const { node } of guests ?? []) this.#set(node, { star: undefined });
    this.#set(id, { star: starred || undefined });
  }

  /** An empty label brings back the log's own. */
  rename(id: string, label: string): void {
    const line = oneLine(label, LABEL_LIMIT);
    if (!line && this.#node(id).mark?.added) throw new Error('An added node needs a label.');
    this.#set(id, { label: line || undefined });
  }

  retitle(title: string): void {
    this.rename(ROOT_ID, title);
  }

  note(id: string, note: string): void {
    this.#set(id, { note: note.trim() ? note : undefined });
  }

  /** The body of an added node or a topic. */
  setText(id: string, text: string): void {
    this.#set(id, { text });
  }

  setModelText(id: string, byModel: Mark['byModel']): void {
    this.#set(id, { byModel: byModel && { ...this.#node(id).mark?.byModel, ...byModel } });
  }

  /** Takes a model's labels and summaries off every node. Explanations of options stay. */
  removeModelLabels(): void {
    this.#marks = this.#marks.flatMap((mark) =>
      mark.byModel && !mark.byModel.consequences
        ? (patched(mark, { byModel: undefined }) ?? [])
        : mark,
    );
    this.#nodes = undefined;
  }

  /** An empty text removes the draft. */
  setDraft(id: string, name: DraftName, text: string): void {
    const stored = marksByNode(this.#marks).get(id)?.drafts ?? [];
    const others = stored.filter((draft) => !isSameDraft(draft, name));
    const drafts = text ? [...others, { ...name, text }] : others;
    this.#set(id, { drafts: drafts.length ? drafts : undefined });
  }

  setSwitch(id: string, name: 'planOnly' | 'triedNext', isOn: boolean): void {
    this.#set(id, { [name]: isOn || undefined });
  }

  /** Taking a brief or a session file from a node also stars it. */
  recordPick(id: string, mode: ResumeMode): void {
    const picks = [...(this.#node(id).mark?.picks ?? []), { mode, time: Date.now() }];
    this.#set(id, { picks, star: true });
  }

  /** Returns the new node's id. */
  add(parent: string, kind: AddedKind, label: string, text?: string): string {
    this.#node(parent);
    const line = oneLine(label, LABEL_LIMIT);
    if (!line) throw new Error('An added node needs a label.');
    const id = digest(`${Date.now()} ${Math.random()}`);
    // Times order the siblings, so no two may be equal.
    const time = this.#marks.reduce(
      (latest, mark) => Math.max(latest, (mark.added?.time ?? 0) + 1),
      Date.now(),
    );
    const mark = patched(
      { thread: this.#summary.id, node: id },
      { added: { kind, time }, parent, label: line, text },
    );
    if (mark) this.#marks = [...this.#marks, mark];
    this.#nodes = undefined;
    return id;
  }

  move(id: string, parent: string): void {
    this.#node(parent);
    if (this.#movableSubtree(id).some((node) => node.id === parent))
      throw new Error('A node cannot be moved under itself.');
    this.#set(id, { parent });
    this.#nodes = undefined;
  }

  /** Removes the node and all under it. */
  remove(id: string): void {
    const subtree = this.#movableSubtree(id);
    const added = new Set(subtree.filter((node) => node.mark?.added).map((node) => node.id));
    for (const node of subtree)
      if (!added.has(node.id)) this.#set(node.id, { removed: true, star: undefined });
    this.#marks = this.#marks.filter((mark) => !added.has(mark.node));
    this.#nodes = undefined;
  }

  changes(): MarkChange[] {
    const key = (mark: Mark): string => `${mark.thread}/${mark.node}`;
    const changes = new Map<string, MarkChange>();
    for (const before of this.#before) changes.set(key(before), { before });
    for (const after of this.#marks) changes.set(key(after), { ...changes.get(key(after)), after });
    return [...changes.values()].filter(
      ({ before, after }) => JSON.stringify(before) !== JSON.stringify(after),
    );
  }

  #all(): Map<string, MarkedNode> {
    return (this.#nodes ??= new Map(
      applyMarks(this.#logged, this.#marks).map((node) => [node.id, node]),
    ));
  }

  #node(id: string): MarkedNode {
    const node = this.#all().get(id);
    if (!node) throw new Error('That node is not in this session.');
    return node;
  }

  #movableSubtree(id: string): MarkedNode[] {
    const top = this.#node(id);
    if (!isMovable(top, this.#summary.format))
      throw new Error('Only nodes that you added can be moved or deleted.');
    const children = childrenByParent([...this.#all().values()]);
    const subtree = [top];
    for (const node of subtree)
      for (const child of children.get(node.id) ?? []) subtree.push(child);
    return subtree;
  }

  /** Patches the node's mark under every thread that has one, so no older value shows through. */
  #set(id: string, patch: Partial<Mark>): void {
    const own = this.#marks.filter((mark) => mark.node === id);
    // A mark can be edited after its node has gone, and text may be typed just as its node goes.
    const node =
      own.length || patch.note || 'drafts' in patch ? this.#all().get(id) : this.#node(id);
    const seenAs = node && { seenAs: node.number ? { number: node.number } : undefined };
    const next = (own.length ? own : [{ thread: this.#summary.id, node: id }]).flatMap(
      (mark) => patched(mark, { ...patch, ...seenAs }) ?? [],
    );
    this.#marks = this.#marks.filter((mark) => mark.node !== id).concat(next);
    if (node) this.#all().set(id, { ...node, mark: next[0] });
  }
}
