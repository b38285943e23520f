import { digest } from '../../model/digest';
import type { Format, RecordReader, Sink } from '../format';
import { asArray, asObject, asObjects, asString, asText, isObject, toText } from '../json';
import type { JsonObject } from '../json';
import { Trace } from './trace';

const OPENING = /^(?:run_started|step_started|tool_called|run_completed)$/;

const isEvent = (record: JsonObject): boolean =>
  OPENING.test(asText(record.type)) &&
  typeof record.message === 'string' &&
  isObject(record.payload);

/** A stored trace, or a saved `AgentResult`. */
const isDocument = (record: JsonObject): boolean =>
  Array.isArray(record.events) &&
  (!!asString(record.trace_id) || 'tool_results' in record) &&
  asObjects(record.events).some(isEvent);

/** What the model said before each round of calls in the last run. */
function asidesOf(messages: JsonObject[]): string[] {
  return messages
    .slice(messages.findLastIndex(({ role }) => role === 'user') + 1)
    .filter(({ metadata }) => asArray(asObject(metadata).tool_calls).length > 0)
    .map(({ content }) => asText(content));
}

function readDocument(document: JsonObject, sink: Sink, line: number): void {
  const events = asObjects(document.events);
  const nativeId = asString(document.trace_id);
  // Trace ids can repeat, so a trace is also known by its first event. A saved result never grows,
  // so it is known by all its events.
  const identity = nativeId
    ? [nativeId, asObject(document.metadata).session_id, events[0]]
    : events;
  const trace = new Trace(sink, `shipit:${digest(toText(identity))}`);
  trace.chain.thread.describe({ nativeId });
  trace.asides = asidesOf(asObjects(document.messages));
  for (const event of events) trace.read(event, line);
  trace.flush();
}

function openReader(sink: Sink): RecordReader {
  let lines: Trace | undefined;
  return {
    read(record, line) {
      if (Array.isArray(record.events)) return readDocument(record, sink, line);
      lines ??= new Trace(sink, `shipit:${digest(toText(record))}`);
      lines.read(record, line);
    },
    flush: () => lines?.flush(),
  };
}

export const shipit: Format = {
  id: 'shipit',
  agent: 'shipit_agent',
  version: 1,
  recognises: (record) => isEvent(record) || isDocument(record),
  open: openReader,
};
