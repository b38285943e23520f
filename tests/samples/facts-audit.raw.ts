/** Reads calls straight from a log's lines. It shares no code with the product. */

/** Whatever a line holds. The audit reads it as loosely as a person would. */
export type Json = ReturnType<typeof JSON.parse>;

export interface RawCall {
  line: number;
  command?: string;
  input: Json;
  output: string;
  details?: Json;
  /** The changes that Codex reports after a patch. */
  applied?: Json[];
  /** The JavaScript of a Codex script, whose output holds that of all its commands. */
  script?: string;
  failed: boolean;
  ended: boolean;
}

const textOf = (content: Json): string =>
  typeof content === 'string'
    ? content
    : Array.isArray(content)
      ? content.map((block) => block?.text ?? '').join('\n')
      : JSON.stringify(content ?? '');

function parsed(text: unknown): Json {
  try {
    return typeof text === 'string' ? JSON.parse(text) : text;
  } catch {
    return undefined;
  }
}

/** The calls of a Claude Code, Codex, Pi or Gemini CLI log. */
export function rawCalls(log: string): RawCall[] {
  const calls = new Map<string, RawCall>();
  const all: RawCall[] = [];
  const whole = parsed(log);
  const records = whole?.messages ?? log.split('\n').map(parsed);
  const processes = new Map<string, RawCall>();
  records.forEach((record: Json, index: number) => {
    const begin = (id: string, input: Json) => {
      const command = input?.command ?? input?.cmd;
      const call = { line: index + 1, input, output: '', failed: false, ended: false };
      const script =
        input?.patch?.includes?.('tools.') && !input.patch.startsWith('***')
          ? input.patch
          : undefined;
      all.push({ ...call, script, command: Array.isArray(command) ? command.at(-1) : command });
      calls.set(id, all.at(-1)!);
    };
    const end = (id: string, content: unknown, failed: unknown, details?: unknown) => {
      const call = calls.get(id);
      // eslint-disable-next-line no-control-regex -- colours are control characters
      const output = textOf(content).replace(/\x1b\[[\d;]*m/g, '');
      if (call) Object.assign(call, { output, failed: Boolean(failed), details, ended: true });
    };
    const { message, payload = record } = record ?? {};
    for (const block of Array.isArray(message?.content) ? message.content : []) {
      if (block?.type === 'tool_use' || block?.type === 'toolCall')
        begin(block.id, block.input ?? block.arguments);
      if (block?.type === 'tool_result')
        end(block.tool_use_id, block.content, block.is_error, record.toolUseResult);
    }
    if (message?.role === 'toolResult')
      end(message.toolCallId, message.content, message.isError, message.details);
    for (const call of record?.toolCalls ?? []) {
      if (!calls.has(call.id)) begin(call.id, call.args);
      const output = call.result?.[0]?.functionResponse?.response?.output ?? '';
      end(
        call.id,
        output,
        call.status !== 'success' || /Exit Code: [1-9]/.test(output),
        call.resultDisplay,
      );
    }
    if (/_call$/.test(payload?.type))
      begin(
        payload.call_id,
        parsed(payload.arguments) ?? payload.action ?? { patch: payload.input },
      );
    // A command inside a script may have a record of its own.
    const item = payload?.item ?? payload;
    const id = item?.call_id ?? item?.id;
    if (item?.command && item.exit_code !== undefined && !calls.has(id)) {
      begin(id, item);
      end(id, item.aggregated_output, item.exit_code);
    }
    if (payload?.type === 'patch_apply_end' && calls.has(payload.call_id))
      calls.get(payload.call_id)!.applied = Object.values(payload.changes ?? {});
    if (/_call_output$/.test(payload?.type)) {
      const wrapped = parsed(payload.output);
      const text = textOf(wrapped?.output ?? payload.output);
      const failed =
        wrapped?.metadata?.exit_code ||
        /^(?:Exit code:|Process exited with code) [1-9-]/m.test(text.split('\nOutput:')[0]!);
      end(payload.call_id, text, failed);
      // Codex polls a long command, and the rest of its output comes with the polls.
      const call = calls.get(payload.call_id);
      const first = processes.get(String(call?.input?.session_id ?? call?.input?.cell_id)) ?? call;
      // A script polls by an id that an earlier script printed.
      for (const [, id] of first?.script?.matchAll(/session_id"?: ?(\d+)/g) ?? []) {
        const begun = all.find(
          (one) => one.script && new RegExp(`session_id\\W+${id}`, 'i').test(one.output),
        );
        if (begun && begun !== first) begun.output += `\n${text}`;
      }
      const running = /^(?:Process running with session|Script running with cell) ID (\d+)/m.exec(
        text.split('\nOutput:')[0]!,
      )?.[1];
      if (!first) return;
      if (first !== call)
        Object.assign(first, { output: `${first.output}\n${text}`, failed: Boolean(failed) });
      first.ended = !running;
      if (running) processes.set(running, first);
    }
  });
  return all;
}

/** Lines added and removed, by the longest common subsequence. */
export function lineCounts(before: string, after: string): [number, number] {
  const [old, fresh] = [before, after].map((text) =>
    text ? text.replace(/\n$/, '').split('\n') : [],
  ) as [string[], string[]];
  let row = new Array<number>(fresh.length + 1).fill(0);
  for (const line of old) {
    const next = [0];
    fresh.forEach((other, at) =>
      next.push(line === other ? row[at]! + 1 : Math.max(next[at]!, row[at + 1]!)),
    );
    row = next;
  }
  return [fresh.length - row.at(-1)!, old.length - row.at(-1)!];
}
