import { boundaries } from './boundaries';
import { agent } from './agent';
import type { Format, RecordReader, Sink, ThreadWriter } from '../format';
import { asString, asText, asTime, isObject, type JsonObject } from '../json';
import { threadKey } from './output';
import { Rollout } from './rollout';

const WRAPPED = new Set<unknown>(['session_meta', 'response_item', 'event_msg']);

const isBareHeader = (record: JsonObject): boolean =>
  !('type' in record) &&
  'instructions' in record &&
  !!asString(record.id) &&
  asTime(record.timestamp) !== undefined;

const isIndexLine = (record: JsonObject): boolean =>
  !('type' in record) && !!asString(record.id) && typeof record.thread_name === 'string';

function openReader(sink: Sink, path: string): RecordReader {
  const names = new Map<string, ThreadWriter>();
  let rollout: Rollout | undefined;

  function readName(record: JsonObject): void {
    const id = asText(record.id);
    const parent = { thread: threadKey(id), relation: 'companion' } as const;
    const thread = names.get(id) ?? sink.thread({ id: `codex-name:${id}`, parent });
    names.set(id, thread);
    thread.describe({ name: asText(record.thread_name) });
  }

  return {
    read(record, line) {
      if (rollout) rollout.read(record);
      else if (isIndexLine(record)) readName(record);
      else if (isBareHeader(record) || record.type === 'session_meta') {
        rollout = new Rollout(sink, record, path);
      } else if (WRAPPED.has(record.type)) {
        sink.problem({ line, kind: 'missing-parent', detail: 'The header is missing' });
        rollout = new Rollout(sink, record, path);
        rollout.read(record);
      }
    },
    flush: () => rollout?.flush(),
  };
}

export const codex: Format = {
  id: 'codex',
  agent: agent.name,
  version: 4,
  recognises: (record) =>
    (WRAPPED.has(record.type) && isObject(record.payload)) ||
    isBareHeader(record) ||
    isIndexLine(record),
  open: openReader,
  boundaries,
};
