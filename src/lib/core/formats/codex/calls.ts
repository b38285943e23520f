import { opensPullRequest } from '../../facts/programs';
import type { CallEvent, ResultEvent } from '../../model/events';
import type { NewEvent } from '../chain';
import {
  asArray,
  asObject,
  asObjects,
  asString,
  asText,
  isObject,
  parseJson,
  toText,
} from '../json';
import type { JsonObject } from '../json';
import { toCall } from '../tools';
import type { History } from './history';
import { finished, readCompletion, readOutput, threadKey, type Outcome } from './output';
import { namesFileTwice } from './patch';
import { readScript, type Script, type ScriptCall } from './script';
import { outcomesOf, printedBy } from './script-results';
import { commandLine, SCRIPT_TOOL, TOOLS } from './tools';
import type { LateAnswer } from './user-text';

type Result = Outcome & Pick<ResultEvent, 'answers' | 'background'>;

interface ScriptState {
  printed: string[];
  /** The kinds of call that the log reported by itself. */
  reported: Set<string>;
  began?: number;
  /** The wall times of its outputs so far. */
  waited: number;
}

interface Call extends Pick<CallEvent, 'callId' | 'tool' | 'meaning' | 'subject'> {
  questionIds?: string[];
  /** The call's own changes are fuller than those that Codex reports. */
  keepsChanges?: boolean;
  /** From a completion that came before the output. */
  early?: Outcome;
  /** The result already written. Its text is kept only while more may follow. */
  result?: Result;
  revision: number;
  /** For a poll: the process or script that it waits for. */
  polls?: string;
  /** A poll has sent its process Ctrl-C, so that its exit code is no verdict. */
  isInterrupted?: true;
  hasComplained?: true;
  script?: Script & ScriptState;
}

/** Tools that the provider runs. No output follows them. */
const HOSTED = new Set(['web_search', 'image_generation']);
const COMPLAINT = /^(?:error\b|(?:--- )?FAIL)/m;
const ASKS_LATER = 'request_user_input_async';
/** The kinds of call that are worth reading out of a script. */
const FROM_SCRIPTS = new Set<unknown>(['run', 'edit', 'todo']);

function inputOf(item: JsonObject): JsonObject {
  const given = item.arguments ?? item.action;
  const parsed = typeof given === 'string' ? parseJson(given) : given;
  if (isObject(parsed)) return parsed;
  const input = asString(item.input) ?? asString(given) ?? asString(item.revised_prompt);
  return input ? { input } : {};
}

/** The call that a completion implies, where the model's own record of it is absent. */
function impliedCall(item: JsonObject, inScript: boolean): ScriptCall | undefined {
  const { command, cwd, query } = item;
  if (command !== undefined)
    return {
      tool: 'exec_command',
      input: { cmd: command, ...(asString(cwd) && { workdir: cwd }) },
    };
  if (isObject(item.changes)) return { tool: 'apply_patch', input: {} };
  const { server, tool, arguments: input } = asObject(item.invocation ?? item);
  if (asString(server))
    return { tool: `${asText(server)}__${asText(tool)}`, input: asObject(input) };
  if (!inScript) return undefined;
  return asString(query)
    ? { tool: 'web_search', input: { query } }
    : { tool: asText(item.type), input: item };
}

function polledBy(tool: string, input: JsonObject): string | undefined {
  if (tool === 'write_stdin') return toText(input.session_id);
  return tool === 'wait' && input.cell_id ? `cell ${toText(input.cell_id)}` : undefined;
}

/** Pairs calls with their outputs, and with the completions that may come before or after those. */
export class Calls {
  private readonly byId = new Map<string, Call>();
  /** The call that started each subagent, by the subagent's id and path. */
  private readonly spawns = new Map<string, string>();
  /** The calls whose process or script is still running, by the name that polls give it. */
  private readonly running = new Map<string, Call>();
  private script?: Call;
  /** Commands read out of a script, whose real end may still be logged. */
  private readonly unconfirmed = new Map<string, Call>();

  constructor(private readonly history: History) {}

  spawnOf(agent: unknown): string | undefined {
    return this.spawns.get(asText(agent));
  }

  call(item: JsonObject): void {
    const tool = asString(item.name) ?? asText(item.type).replace(/_call$/, '');
    const input = inputOf(item);
    const id = asString(item.call_id) ?? asString(item.id);
    if (tool === SCRIPT_TOOL) return this.beginScript(id, input);
    const call = this.begin(id, tool, input);
    if (item.name === undefined && HOSTED.has(tool))
      this.finish(call, { status: item.status === 'failed' ? 'error' : 'ok', text: '' });
  }

  output(item: JsonObject): void {
    const id = asText(item.call_id);
    const call: Call = this.byId.get(id) ?? {
      callId: this.history.name(`call/${id}`),
      tool: '',
      meaning: 'other',
      subject: '',
      revision: 0,
    };
    if (call.result) return;
    const output = item.output ?? asObjects(item.tools).map(({ name }) => ({ text: name }));
    const said = readOutput(output, call.meaning === 'edit' && !call.early);
    const { early } = call;
    const script = call.script ? call : this.running.get(call.polls ?? '');
    if (script?.script) this.endScript(script, output, said);
    if (call.polls) this.polled(call.polls, said);
    const hasEnded = early?.exitCode !== undefined;
    this.finish(call, {
      ...said,
      ...(hasEnded && { exitCode: early.exitCode }),
      // The model was told only the start of the output, and the end event holds all of it.
      ...(hasEnded && said.process && !call.polls && { text: early.text }),
      process: call.polls || hasEnded ? undefined : said.process,
      // A poll that finds its process still running has no outcome either.
      exitUnknown: call.polls && said.process ? true : undefined,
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
    else if (!call.result) call.early = outcome;
    else if (call.result.process || (call.result.status === 'ok' && outcome.status !== 'ok')) {
      // The command outlived the wait for its output.
      this.finish(
        call,
        call.isInterrupted && outcome.exitCode
          ? { status: 'cancelled', text: outcome.text }
          : outcome,
      );
    }
  }

  /** The question's result gains the answer, so that it shows where it was asked. */
  answered({ call: id, index, answer }: LateAnswer): void {
    const call = this.byId.get(id);
    if (!call?.questionIds) return;
    const answers = call.questionIds.map((_, at) =>
      at === index ? answer : (call.result?.answers?.[at] ?? ''),
    );
    this.finish(call, { status: 'ok', text: answers.filter(Boolean).join('\n'), answers });
  }

  /** Gives the process or script that a call polls, if it polls one. */
  private notePoll(tool: string, input: JsonObject): string | undefined {
    const process = polledBy(tool, input);
    const polled = process && this.running.get(process);
    if (polled && asText(input.chars).includes('\x03')) polled.isInterrupted = true;
    return process;
  }

  /** Adds a poll's output to the call that began the process, and its outcome once there is one. */
  private polled(process: string, poll: Outcome): void {
    const call = this.running.get(process);
    if (call?.result?.process !== process) return;
    if (poll.process || (poll.exitUnknown && !poll.exited)) {
      call.result.text += poll.text;
      // An agent that sees a failure often polls no more. Writing every poll would repeat all the text.
      if (!call.hasComplained && COMPLAINT.test(poll.text)) {
        call.hasComplained = true;
        this.finish(call, call.result);
      }
      return;
    }
    const hasEnded = call.script || poll.exited || poll.exitCode !== undefined;
    if (!hasEnded) return;
    const text = call.result.text + poll.text.replace(/^Exit code -?\d+\n/, '');
    // The poll is the call that the log flags, so this one fails without being counted again.
    const status = poll.status === 'error' ? 'failed' : poll.status;
    if (call.isInterrupted && poll.exitCode !== 0)
      return this.finish(call, { status: 'cancelled', text });
    const { exitCode, exitUnknown, exited } = poll;
    this.finish(call, { ...finished(text, exitCode, undefined), status, exitUnknown, exited });
  }

  private beginScript(id: string | undefined, input: JsonObject): void {
    const script = readScript(asText(input.input));
    const subjects = script.calls.map(
      (call) => call && (TOOLS.get(call.tool)?.(call.input).subject || call.tool),
    );
    const subject = subjects.filter(Boolean).join('; ');
    this.script = this.begin(id, SCRIPT_TOOL, input, subject ? { subject } : {});
    const began = this.history.chain.stamp.time;
    this.script.script ??= { ...script, printed: [], reported: new Set(), began, waited: 0 };
  }

  /** When a script ends, gives it the commands and patches that the log did not report itself. */
  private endScript(call: Call, output: unknown, said: Outcome): void {
    const { script, callId: within } = call;
    if (!script) return;
    script.printed = script.printed.concat(printedBy(output));
    script.waited += said.durationMs ?? 0;
    if (said.process) return;
    const { calls, printed, reported } = script;
    const outcomes = outcomesOf(
      script,
      printed,
      call.result ? this.timeSince(script) : said.durationMs,
    );
    Object.assign(script, { calls: [], printed: [] });
    // A script that threw or was stopped does not tell how far it got.
    if (said.status !== 'ok') return;
    outcomes.forEach((outcome, index) => {
      const { tool = '', input = {} } = calls[index] ?? {};
      const polls = this.notePoll(tool, input);
      if (polls) return this.polled(polls, outcome);
      const { meaning = 'other', subject = '', todos } = TOOLS.get(tool)?.(input) ?? {};
      // A plan whose steps are all done has no subject.
      const isRead = subject || todos?.items.length;
      const matters = opensPullRequest(tool) || (isRead && FROM_SCRIPTS.has(meaning));
      if (!matters || reported.has(meaning)) return;
      const nested = this.open(`${within}/${index}`, tool, input, { within });
      if (meaning === 'run' && outcome.exitCode === undefined)
        this.unconfirmed.set(subject, nested);
      // A patch that fails throws, so one in a script that completed was applied.
      this.finish(nested, meaning === 'run' ? outcome : { status: 'ok', text: outcome.text });
    });
  }

  /** A script also runs between the waits for it. A fork's copies have new times, which tell nothing. */
  private timeSince({ began = NaN, waited }: ScriptState): number | undefined {
    const time = (this.history.chain.stamp.time ?? NaN) - began;
    return time >= waited ? time : undefined;
  }

  private unannounced(id: string, item: JsonObject, outcome: Outcome): void {
    const within = id.startsWith('exec-') ? (this.script?.callId ?? id) : undefined;
    const implied = impliedCall(item, within !== undefined);
    if (!implied?.tool || item.source === 'user_shell') return;
    const command = commandLine(item.command);
    const awaited = within && this.unconfirmed.get(command);
    if (awaited && this.unconfirmed.delete(command)) return this.finish(awaited, outcome);
    const { changes } = outcome;
    const extra = changes ? { within, changes, subject: changes[0]?.path ?? '' } : { within };
    const call = this.begin(id, implied.tool, implied.input, extra);
    if (within) this.script?.script?.reported.add(call.meaning);
    this.finish(call, { ...outcome, changes: undefined });
  }

  private begin(id: string | undefined, tool: string, input: JsonObject, extra = {}): Call {
    const callId = id ? this.history.name(`call/${id}`) : this.history.next('call');
    const known = this.byId.get(id ?? '');
    if (known?.callId === callId) return known;
    const call = this.open(callId, tool, input, extra);
    if (id) this.byId.set(id, call);
    return call;
  }

  private open(callId: string, tool: string, input: JsonObject, extra: object): Call {
    const event = { ...toCall(TOOLS, callId, tool, input), ...extra };
    this.history.chain.add(callId, event);
    const { meaning, subject } = event;
    const call: Call = {
      callId,
      tool,
      meaning,
      subject,
      revision: 0,
      polls: this.notePoll(tool, input),
      keepsChanges: meaning === 'edit' && event.args.some(({ value }) => namesFileTwice(value)),
    };
    if (meaning === 'ask')
      call.questionIds = asObjects(input.questions).map(({ id }) => asText(id));
    return call;
  }

  /** Writes a call's result, or a revision of the one that it has. */
  private finish(call: Call, result: Result): void {
    const { callId, tool } = call;
    const { process, ...outcome } = result;
    if (call.keepsChanges) outcome.changes = undefined;
    if (call.result) call.revision++;
    const isUnanswered = tool === ASKS_LATER && !call.revision && outcome.status === 'ok';
    if (process) this.running.set(process, call);
    call.result = process
      ? { ...result }
      : { status: result.status, text: '', answers: result.answers };
    call.early = undefined;
    const event: NewEvent = {
      kind: 'result',
      callId,
      ...outcome,
      revision: call.revision || undefined,
    };
    if (process || isUnanswered) Object.assign(event, { running: true, answers: undefined });
    this.history.chain.add(`${callId}/result`, event);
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
