import * as v from 'valibot';
import { Refusal } from '../refusal';
import { SHARE_VERSION, ShareSchema, type ShareFile } from '../../model/share-file';
import type { JsonObject } from '../json';

const damaged = (fault: string): Refusal => new Refusal(`is a damaged share file: ${fault}.`);

const LONGEST_EXPECTATION = 60;

/** Names the place and the rule, and never quotes the value, which has not been redacted. */
function describe({ path, input, expected, kind, type }: v.BaseIssue<unknown>): string {
  const place = (path ?? [])
    .map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .slice(1);
  if (input === undefined) return `${place} is missing`;
  if (type === 'min_length') return `${place} is empty`;
  const isTelling = kind === 'schema' && expected && expected.length < LONGEST_EXPECTATION;
  return isTelling ? `${place} must be ${expected}` : `${place} has a value that is not allowed`;
}

function idsOf(name: string, items: { id: string }[]): Map<string | undefined, number> {
  const positions = new Map<string | undefined, number>();
  items.forEach(({ id }, index) => {
    if (positions.has(id)) throw damaged(`${name}[${index}] repeats an id`);
    positions.set(id, index);
  });
  return positions;
}

function checkLinks({ nodes, events, subagents }: ShareFile): void {
  const ids = {
    nodes: idsOf('nodes', nodes),
    events: idsOf('events', events),
    subagents: idsOf('subagents', subagents),
  };
  const expect = (id: string | undefined, among: keyof typeof ids, place: () => string): void => {
    if (id && !ids[among].has(id)) throw damaged(`${place()} names none of its ${among}`);
  };
  nodes.forEach(({ kind, parent, last }, index) => {
    if ((kind === 'session') !== (index === 0))
      throw damaged('its first node, and no other, must be of the kind "session"');
    if (index && !((ids.nodes.get(parent) ?? index) < index))
      throw damaged(`nodes[${index}].parent names no node before it`);
    expect(last, 'events', () => `nodes[${index}].last`);
  });
  events.forEach(({ parent, node, subagent }, index) => {
    expect(parent, 'events', () => `events[${index}].parent`);
    expect(node, 'nodes', () => `events[${index}].node`);
    expect(subagent, 'subagents', () => `events[${index}].subagent`);
  });
  subagents.forEach(({ parent }, index) =>
    expect(parent, 'subagents', () => `subagents[${index}].parent`),
  );
}

/** The known fields of a share file. Anything wrong refuses the whole of it. */
export function validate(record: JsonObject): ShareFile {
  const { version } = record;
  if (Number.isInteger(version) && Number(version) > SHARE_VERSION) {
    throw new Refusal(
      `was shared from a newer Coppice (format ${version}; this one reads up to ${SHARE_VERSION}). Update Coppice and open it again.`,
    );
  }
  const result = v.safeParse(ShareSchema, record, { abortEarly: true });
  if (!result.success) throw damaged(describe(result.issues[0]));
  checkLinks(result.output);
  return result.output;
}
