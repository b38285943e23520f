import { digest } from '../../model/digest';
import type { LogEvent } from '../../model/events';
import { SHARED_TREE, type Shared } from '../../model/shared';
import { ROOT_ID } from '../../model/tree';
import { SHARE_FORMAT, type ReadShare } from '../../share/schema';
import type { Format, Sink } from '../format';
import type { JsonObject } from '../json';
import { validate } from './validate';

const isShare = ({ format }: JsonObject): boolean => format === SHARE_FORMAT;

/**
 * Every id is put under a name made from the content, which the file cannot choose. So it joins
 * nothing that the recipient has, and the same file always gives the same session.
 */
class Names {
  readonly share: string;
  private readonly root: string | undefined;

  constructor({ nodes, events, ...rest }: ReadShare) {
    const parts = [rest, ...nodes, ...events].map((part) => digest(JSON.stringify(part)));
    this.share = `share:${digest(parts.join())}`;
    this.root = nodes[0]?.id;
  }

  of = (id: string): string => `${this.share}/${id}`;

  maybe = (id: string | undefined): string | undefined => id && this.of(id);

  /** Events get their digests behind the sink. A node that an event opens must get the same. */
  node = (id: string): string =>
    id === this.root ? ROOT_ID : id.replace(/^\d+/, (event) => digest(this.of(event)));
}

function eventOf(read: ReadShare['events'][number], names: Names): LogEvent {
  const { node, summary, ...fields } = read;
  const { of, maybe } = names;
  const shared: Shared = { ...summary, node: node && names.node(node) };
  if (summary?.signature) shared.signature = digest(of(summary.signature));
  const event: LogEvent = {
    ...fields,
    id: of(read.id),
    parent: maybe(read.parent) ?? null,
    shared,
  };
  if (event.usage) event.usage = { ...event.usage, key: of(event.usage.key) };
  if ('callId' in event) event.callId &&= of(event.callId);
  if (event.kind === 'call') event.within = maybe(event.within);
  if (event.kind === 'compaction') event.keptFrom = maybe(event.keptFrom);
  if (event.kind === 'result') {
    event.thread = maybe(event.thread);
    event.fullOutput = maybe(event.fullOutput);
  }
  return event;
}

function readShare(file: ReadShare, sink: Sink): void {
  const names = new Names(file);
  const main = sink.thread({ id: names.share });
  const { agent, ...facts } = file.session;
  const hasCalls = file.events.some(({ kind }) => kind === 'call');
  const leftOut = {
    outline: 'the conversation, which the sender left out',
    conversation: hasCalls ? 'tool output, which the sender left out' : undefined,
    tools: undefined,
  }[file.level];
  main.describe({ ...facts, name: file.nodes[0]?.label, sharedFrom: agent, leftOut });
  for (const [index, { last, ...node }] of file.nodes.entries()) {
    const parent = index && node.parent ? names.node(node.parent) : null;
    main.emit({
      kind: 'link',
      id: `${names.share}#${index}`,
      parent: null,
      drawn: {
        node: { ...node, id: names.node(node.id), parent },
        event: last && digest(names.of(last)),
      },
    });
  }
  const subagents = new Map(
    file.subagents.map(({ id, call, parent }) => {
      const thread = names.maybe(parent) ?? names.share;
      const header = { thread, relation: 'subagent', call: names.maybe(call) } as const;
      return [id, sink.thread({ id: names.of(id), parent: header })];
    }),
  );
  for (const { subagent = '', ...event } of file.events)
    (subagents.get(subagent) ?? main).emit(eventOf(event, names));
}

export const share: Format = {
  id: SHARED_TREE,
  agent: 'Coppice',
  version: 1,
  recognises: isShare,
  open: (sink) => ({
    read(record) {
      if (isShare(record)) readShare(validate(record), sink);
    },
  }),
};
