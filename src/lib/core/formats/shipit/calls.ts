import type { ResultStatus } from '../../model/events';
import type { Chain } from '../chain';
import { asNumber, asObject, asString, asText, toText, type JsonObject } from '../json';
import { actsOn, asks, firstText, toCall, toolTable, type CallMeaning } from '../tools';

function writes(input: JsonObject): CallMeaning {
  const path = asText(input.path);
  const change = { path, action: 'create', after: asText(input.content) } as const;
  return { meaning: 'edit', subject: path, changes: [change] };
}

const TOOLS = toolTable({
  bash: actsOn('run', 'command'),
  run_code: actsOn('run', 'code'),
  read_file: actsOn('read', 'path'),
  write_file: writes,
  edit_file: (input) => {
    const path = asText(input.path);
    const [before, after] = [asText(input.old_text), asText(input.new_text)];
    return { meaning: 'edit', subject: path, changes: [{ path, action: 'update', before, after }] };
  },
  workspace_files: (input) =>
    input.action === 'write'
      ? writes(input)
      : actsOn(input.action === 'read' ? 'read' : 'other', 'path', 'action')(input),
  glob_files: actsOn('search', 'pattern'),
  grep_files: actsOn('search', 'pattern'),
  web_search: actsOn('search', 'query'),
  open_url: actsOn('fetch', 'url'),
  ask_user: (input) => asks([input]),
  sub_agent: (input) => ({ ...actsOn('delegate', 'task')(input), text: asText(input.task) }),
});

const ENDINGS = new Map<unknown, ResultStatus>([
  ['tool_completed', 'ok'],
  ['tool_failed', 'error'],
  ['tool_denied', 'denied'],
]);

interface Open {
  callId: string;
  tool: string;
  ownId?: string;
  /** A failed call is also reported as completed. */
  failed?: true;
}

/** Pairs calls with their endings: by id where there is one, else by name and order. */
export class Calls {
  private open: Open[] = [];

  constructor(private readonly chain: Chain) {}

  /** The newest call that has not ended. */
  get running(): Open | undefined {
    return this.open.findLast((call) => !call.failed);
  }

  /** Nothing that came before can end after this. */
  clear(): void {
    this.open = [];
  }

  /** False for an event that is not about a call. */
  read(type: unknown, message: string, payload: JsonObject, id: string): boolean {
    const status = ENDINGS.get(type);
    if (!status && type !== 'tool_called') return false;
    // Early versions name the tool only in the message, after the colon.
    const tool = asString(payload.tool) ?? message.slice(message.indexOf(':') + 1).trim();
    const ownId = asString(payload.call_id);
    const call =
      (status && this.find(tool, ownId, status, !!payload.tool)) || this.begin(tool, payload, id);
    if (!status) return true;
    this.chain.add(`${call.callId}/result`, {
      kind: 'result',
      callId: call.callId,
      status,
      text: status === 'ok' ? toText(payload.output) : firstText(payload, 'error', 'reason'),
      durationMs: asNumber(payload.duration_ms),
    });
    if (status === 'ok') this.open.splice(this.open.lastIndexOf(call), 1);
    else call.failed = true;
    return true;
  }

  private begin(tool: string, payload: JsonObject, callId: string): Open {
    const call = { callId, tool, ownId: asString(payload.call_id) };
    if (this.open.at(-1)?.failed && !call.ownId) this.open.pop();
    this.open.push(call);
    this.chain.add(callId, toCall(TOOLS, callId, tool, asObject(payload.arguments)));
    return call;
  }

  private find(
    tool: string,
    ownId: string | undefined,
    status: ResultStatus,
    newestFirst: boolean,
  ): Open | undefined {
    const byId = ownId && this.open.findLast((call) => call.ownId === ownId);
    if (byId) return byId;
    const named = this.open.filter((call) => call.tool === tool && !(ownId && call.ownId));
    const failed = status === 'ok' ? named.find((call) => call.failed) : undefined;
    return failed ?? named.filter((call) => !call.failed).at(newestFirst ? -1 : 0);
  }
}
