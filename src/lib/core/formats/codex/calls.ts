import type { ResultEvent } from '../../model/events';
import type { NewEvent } from '../chain';
import { asArray, asObject, asObjects, asString, asText, isObject, parseJson } from '../json';
import type { JsonObject } from '../json';
import { toCall } from '../tools';
import type { History } from './history';
import { readCompletion, readOutput, threadKey, type Outcome } from './output';
import { SCRIPT_TOOL, TOOLS } from './tools';

interface Call {
  callId: string;
  tool: string;
  questionIds?: string[];
  /** From a completion that came before the output. */
  early?: Outcome;
  /** The status of the result already written. */
  answered?: ResultEvent['status'];
}

/** Tools that the provider runs. No output follows them. */
const HOSTED = new Set(['web_search', 'image_generation']);

function inputOf(item: JsonObject): JsonObject {
  const given = item.arguments ?? item.action;
  const parsed = typeof given === 'string' ? parseJson(given) : given;
  if (isObject(parsed)) return parsed;
  const input = asString(item.input) ?? asString(given) ?? asString(item.revised_prompt);
  return input ? { input } : {};
}

/** The call that a completion implies, where the model's own record of it is absent. */
function impliedCall(item: JsonObject): [tool: string, input: JsonObject] | undefined {
  if (item.command !== undefined) return ['exec_command', { cmd: item.command }];
  if (isObject(item.changes)) return ['apply_patch', {}];
  const { server, tool, arguments: input } = asObject(item.invocation ?? item);
  if (asString(server)) return [`${asText(server)}__${asText(tool)}`, asObject(input)];
  return undefined;
}

/** Pairs calls with their outputs, and with the completions that may come before or after those. */
export class Calls {
  private readonly byId = new Map<string, Call>();
  /** The call that started each subagent, by the subagent's id and path. */
  private readonly spawns = new Map<string, string>();
  private script?: string;

  constructor(private readonly history: History) {}

  spawnOf(agent: unknown): string | undefined {
    return this.spawns.get(asText(agent));
  }

  call(item: JsonObject): void {
    const tool = asString(item.name) ?? asText(item.type).replace(/_call$/, '');
    const call = this.begin(asString(item.call_id) ?? asString(item.id), tool, inputOf(item));
    if (tool === SCRIPT_TOOL) this.script = call.callId;
    if (item.name === undefined && HOSTED.has(tool)) {
      this.finish(call, { status: item.status === 'failed' ? 'error' : 'ok', text: '' });
    }
  }

  output(item: JsonObject): void {
    const id = asText(item.call_id);
    const call = this.byId.get(id) ?? { callId: this.history.name(`call/${id}`), tool: '' };
    const said = readOutput(
      item.output ?? asObjects(item.tools).map(({ name }) => ({ text: name })),
    );
    const { early } = call;
    this.finish(call, {
      ...said,
      status:
        early && early.status !== 'ok' && said.status !== 'denied' ? early.status : said.status,
      durationMs: early?.durationMs ?? said.durationMs,
      changes: early?.changes,
      ...(call.tool === 'spawn_agent' && this.spawned(call, said.text)),
      ...(call.questionIds && { answers: answersTo(call.questionIds, said.text) }),
    });
  }

  completion(id: string, item: JsonObject): void {
    const call = this.byId.get(id);
    const outcome = readCompletion(item);
    if (!call) this.unannounced(id, item, outcome);
    else if (!call.answered) call.early = outcome;
    else if (call.answered === 'ok' && outcome.status !== 'ok') {
      // The command outlived the wait for its output, and failed later.
      this.finish(call, { ...outcome, revision: 1 });
    }
  }

  private unannounced(id: string, item: JsonObject, outcome: Outcome): void {
    const within = id.startsWith('exec-') ? (this.script ?? id) : undefined;
    const [tool, input] = impliedCall(item) ?? (within ? [asText(item.type), item] : []);
    if (!tool || !input || item.source === 'user_shell') return;
    const { changes } = outcome;
    const extra = changes ? { within, changes, subject: changes[0]?.path ?? '' } : { within };
    this.finish(this.begin(id, tool, input, extra), { ...outcome, changes: undefined });
  }

  private begin(id: string | undefined, tool: string, input: JsonObject, extra = {}): Call {
    const callId = id ? this.history.name(`call/${id}`) : this.history.next('call');
    const known = this.byId.get(id ?? '');
    if (known?.callId === callId) return known;
    const call: Call = { callId, tool };
    if (tool === 'request_user_input') {
      call.questionIds = asObjects(input.questions).map((question) => asText(question.id));
    }
    if (id) this.byId.set(id, call);
    this.history.chain.add(callId, { ...toCall(TOOLS, callId, tool, input), ...extra });
    return call;
  }

  private finish(call: Call, outcome: Omit<NewEvent<ResultEvent>, 'kind' | 'callId'>): void {
    const { callId } = call;
    call.answered = outcome.status;
    call.early = undefined;
    this.history.chain.add(`${callId}/result`, { kind: 'result', callId, ...outcome });
  }

  private spawned(call: Call, output: string): Pick<ResultEvent, 'thread' | 'background'> {
    const { agent_id, task_name } = asObject(parseJson(output));
    for (const name of [agent_id, task_name]) {
      if (asString(name)) this.spawns.set(asText(name), call.callId);
    }
    const thread = asString(agent_id) ? threadKey(asText(agent_id)) : call.early?.thread;
    return thread ? { thread, background: true } : {};
  }
}

function answersTo(questionIds: string[], output: string): string[] {
  const answers = new Map(Object.entries(asObject(asObject(parseJson(output)).answers)));
  return questionIds.map((id) =>
    asArray(asObject(answers.get(id)).answers)
      .map((answer) => asText(answer).replace(/^user_note: /, ''))
      .join(', '),
  );
}
