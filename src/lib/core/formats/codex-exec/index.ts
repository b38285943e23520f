import { atHeaders } from '../boundaries';
import { split } from 'shlex';
import { digest } from '../../model/digest';
import type { CallEvent, FileChange } from '../../model/events';
import { Chain, note, type NewEvent } from '../chain';
import { readCompletion } from '../codex/output';
import { errorText } from '../codex/rollout';
import { commandLine, TOOLS } from '../codex/tools';
import type { Format, RecordReader, Sink } from '../format';
import { asNumber, asObject, asObjects, asString, asText, toText, type JsonObject } from '../json';
import { setsTodos, toCall } from '../tools';
import { readUnknown, skipUnknown } from '../unknown';

const ACTIONS = new Map<unknown, FileChange['action']>([
  ['add', 'create'],
  ['delete', 'delete'],
]);

const PROSE = new Map<unknown, 'reply' | 'thinking'>([
  ['agent_message', 'reply'],
  ['assistant_message', 'reply'],
  ['plan', 'reply'],
  ['reasoning', 'thinking'],
]);

/** The stream quotes the whole argument list, with the shell that ran the command. */
function unwrap(command: string): string {
  try {
    const words = split(command);
    const inner = commandLine(words);
    return inner === words.at(-1) ? inner : command;
  } catch {
    return command;
  }
}

function callOf(type: unknown, item: JsonObject, id: string): NewEvent<CallEvent> | undefined {
  switch (type) {
    case 'command_execution':
      return toCall(TOOLS, id, 'exec_command', { cmd: unwrap(asText(item.command)) });
    case 'file_change': {
      const changes = asObjects(item.changes).map(({ path, kind }) => ({
        path: asText(path),
        action: ACTIONS.get(kind) ?? 'update',
      }));
      return { ...toCall(TOOLS, id, 'apply_patch', {}), subject: changes[0]?.path ?? '', changes };
    }
    case 'mcp_tool_call':
      return toCall(
        TOOLS,
        id,
        `${asText(item.server)}__${asText(item.tool)}`,
        asObject(item.arguments),
      );
    case 'collab_tool_call':
      return toCall(TOOLS, id, asText(item.tool), { prompt: asText(item.prompt) });
    case 'web_search':
      return toCall(TOOLS, id, 'web_search', { query: asText(item.query) });
    case 'todo_list':
      return {
        ...toCall(TOOLS, id, 'update_plan', { plan: item.items }),
        ...setsTodos(item.items, 'text'),
      };
    default:
      return undefined;
  }
}

/** The stream holds no prompt and no times, and each process numbers its items from 0. */
class ExecReader implements RecordReader {
  private readonly threads = new Map<string, { chain: Chain; id: string; output: number }>();
  private nativeId = '';
  private process = 0;
  private count = 0;
  private lastError = '';

  constructor(private readonly sink: Sink) {}

  read(record: JsonObject, line: number): void {
    this.count++;
    switch (record.type) {
      case 'thread.started':
        this.nativeId = asText(record.thread_id);
        this.process++;
        return;
      case 'turn.started':
        this.lastError = '';
        return;
      case 'item.started':
      case 'item.updated':
      case 'item.completed':
        return this.item(record);
      case 'turn.completed':
        return this.endTurn(record);
      case 'turn.failed':
        this.error(record, errorText(record.error));
        return this.endTurn(record);
      case 'error':
        return this.error(record, errorText(record));
      default:
        skipUnknown(record, asText(record.type), line, this.sink);
    }
  }

  /** A resumed run repeats the thread's id, so its first record has to tell the files apart. */
  private threadFor(record: JsonObject): { chain: Chain; id: string; output: number } {
    let thread = this.threads.get(this.nativeId);
    if (!thread) {
      const id = `codex-exec:${this.nativeId}/${digest(toText(record))}`;
      thread = { id, chain: new Chain(this.sink.thread({ id })), output: 0 };
      thread.chain.thread.describe({ nativeId: asString(this.nativeId) });
      this.threads.set(this.nativeId, thread);
    }
    return thread;
  }

  private item(record: JsonObject): void {
    const item = asObject(record.item);
    const type = item.type ?? item.item_type;
    const { chain, id: threadId } = this.threadFor(record);
    const done = record.type === 'item.completed';
    // A todo list is one item that lasts the whole turn, and each update of it is a call.
    const isTodo = type === 'todo_list';
    if (isTodo && done) return;
    const id = `${threadId}/${this.process}/${(!isTodo && asString(item.id)) || this.count}`;
    const call = callOf(type, item, id);
    const kind = PROSE.get(type);
    if (call) {
      // A search learns its query only when it ends.
      chain.add(id, { ...call, revision: done && type === 'web_search' ? 1 : undefined });
      if (!done && !isTodo) return;
      const { status, text, exitCode } = readCompletion(item);
      chain.add(`${id}/result`, { kind: 'result', callId: id, status, text, exitCode });
    } else if (!done) return;
    else if (kind) chain.add(id, { kind, text: asText(item.text) });
    else if (type === 'error') chain.add(id, note('error', errorText(item)));
    else for (const kept of readUnknown(item)) chain.add(id, kept);
  }

  private error(record: JsonObject, text: string): void {
    if (text === this.lastError) return;
    this.lastError = text;
    const { chain, id } = this.threadFor(record);
    chain.add(`${id}/error/${this.count}`, note('error', text));
  }

  /** The usage is the thread's running total, which says nothing of the size of the context. */
  private endTurn(record: JsonObject): void {
    const thread = this.threadFor(record);
    const key = `${thread.id}/end/${this.count}`;
    const total = asNumber(asObject(record.usage).output_tokens) ?? thread.output;
    const output = total >= thread.output ? total - thread.output : total;
    thread.output = total;
    thread.chain.add(key, { kind: 'link', endsTurn: true, usage: { key, input: 0, output } });
  }
}

export const codexExec: Format = {
  id: 'codex-exec',
  agent: 'Codex',
  version: 2,
  recognises: (record) => record.type === 'thread.started' && !!asString(record.thread_id),
  open: (sink) => new ExecReader(sink),
  boundaries: atHeaders((record) =>
    record.type === 'thread.started' ? record.thread_id : undefined,
  ),
};
