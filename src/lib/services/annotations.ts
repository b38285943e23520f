import { digest } from '$lib/core/model/digest';
import type { Mark } from '$lib/core/model/mark';
import type { Thread } from '$lib/core/model/thread';
import { RULES_VERSION } from '$lib/core/redact/redactor';
import { buildSession } from '$lib/core/tree/build';
import { OWN_TREE } from '$lib/core/tree/join';
import { LibraryWriter } from '$lib/storage/import-store';
import { saveMarks } from '$lib/storage/marks';
import { getSession, loadEvents } from './sessions';
import { typedTextRedactor } from './typed-text';

export const annotations = {
  /** For text that must be redacted before it is shortened into a label. */
  async redact(value: unknown): Promise<unknown> {
    const redactor = await typedTextRedactor([]);
    return redactor.scrub(redactor.deep(value));
  },

  /** Returns the marks as they were stored. */
  async save(marks: Mark[], removed: Mark[]): Promise<Mark[]> {
    const redactor = await typedTextRedactor(marks.map(({ thread }) => thread));
    const clean = marks
      .map((mark) => redactor.deep(mark))
      .map((mark) => redactor.scrub<Mark>(mark));
    await saveMarks(clean, removed);
    return clean;
  },

  /** An imported topic's text as its file had it. */
  async topicText(id: string, nodeId: string): Promise<string> {
    const { spans } = await getSession(id);
    const [event] = await loadEvents(spans.get(nodeId)?.events.slice(0, 1) ?? []);
    return event?.kind === 'topic' ? event.text : '';
  },

  async createTree(title: string): Promise<string> {
    const redactor = await typedTextRedactor([]);
    const id = digest(crypto.randomUUID());
    const thread = redactor.deep<Thread>({
      id,
      format: OWN_TREE,
      agent: 'Coppice',
      details: { name: title, started: Date.now() },
      fileName: '',
      joins: [id],
      chunks: [],
      problems: [],
      rules: RULES_VERSION,
    });
    const summary = buildSession([{ thread, chunks: [] }])?.summary;
    const summaries = summary ? [redactor.scrub(summary)] : [];
    await new LibraryWriter().commit(async () => ({ threads: [thread], summaries, retired: [] }));
    return id;
  },
};
