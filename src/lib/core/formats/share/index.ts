import { digest } from '../../model/digest';
import type { LogEvent } from '../../model/events';
import { mapEventIds } from '../../model/ids';
import { SHARED_TREE } from '../../model/shared';
import { ROOT_ID } from '../../model/tree';
import { SHARE_FORMAT, type ShareEvent, type ShareFile } from '../../model/share-file';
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

  constructor({ nodes, events, ...rest }: ShareFile) {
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

function eventOf({ node, summary, parent, ...fields }: ShareEvent, names: Names): LogEvent {
  const shared = { ...summary, node: node && names.node(node) };
  return mapEventIds({ ...fields, parent: parent ?? null, shared }, names.of);
}

function readShare(file: ShareFile, sink: Sink): void {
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
        event: names.maybe(last),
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
