import type { Format, RecordReader, Sink } from '../format';
import { asObject, asString, asText, type JsonObject } from '../json';
import { skipUnknown } from '../unknown';
import { Run } from './run';

const MESSAGES = new Set<unknown>(['assistant', 'user', 'system', 'result']);

/** Partial messages, which come again whole, and reports on progress. */
const PROGRESS =
  /^(?:stream_event|tool_(?:progress|use_summary)|rate_limit_event|auth_status|keep_alive|control_\w+)$/;

function openReader(sink: Sink): RecordReader {
  const runs = new Map<string, Run>();
  /** Old versions give their first record no id, so it waits for one that has. */
  let init: JsonObject | undefined;
  let session = '';
  return {
    read(record, line) {
      if (!MESSAGES.has(record.type)) {
        const detail = asText(record.type);
        if (!PROGRESS.test(detail)) skipUnknown(record, detail, line, sink);
        return;
      }
      session = asString(record.session_id) ?? session;
      let run = runs.get(session);
      if (!run && record.type === 'system') {
        if (record.subtype === 'init') init = record;
        return;
      }
      if (!run) {
        // A resumed run repeats the session's id, so its first message tells the files apart.
        const first = asString(record.uuid) ?? asText(asObject(record.message).id);
        run = new Run(sink, `claude-stream:${session}/${first}`);
        runs.set(session, run);
        if (init) run.read(init);
      }
      run.read(record);
    },
  };
}

/** What `claude -p` prints with `--output-format stream-json` or `json`. */
export const claudeStream: Format = {
  id: 'claude-stream',
  agent: 'Claude Code',
  version: 2,
  recognises: (record) =>
    MESSAGES.has(record.type) &&
    !!asString(record.session_id) &&
    !('sessionId' in record || 'parentUuid' in record) &&
    ('subtype' in record || 'message' in record),
  open: openReader,
};
