/** The scorer's own reading of Claude Code, Pi and Codex logs. It shares no code with the product. */
/* eslint-disable @typescript-eslint/no-explicit-any -- raw records */

export interface RawCall {
  name: string;
  input: Record<string, any>;
  outcome?: 'ok' | 'failed' | 'rejected';
  details?: any;
}

export interface RawStep {
  /** As a plain transcript would show it. */
  text: string;
  parent?: RawStep;
  prompt?: { time: number };
  summary?: true;
  call?: RawCall;
}

const blocksOf = (content: any): any[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);

const textOf = (content: any) =>
  blocksOf(content)
    .map((block) => block.text ?? '')
    .join('\n');

export const stringsIn = (value: any): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

function parse(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Codex's records, in the shape that the other two share. */
function fromCodex({ type, payload }: any) {
  if (type === 'event_msg' && payload.type === 'user_message')
    return { role: 'user', content: payload.message.split('## My request for Codex:').at(-1) };
  if (type !== 'response_item') return undefined;
  if (payload.role === 'assistant') return { role: 'assistant', content: textOf(payload.content) };
  if (/_call$/.test(payload.type)) {
    const input = parse(payload.arguments) ?? { input: payload.input };
    return {
      role: 'assistant',
      content: [{ type: 'toolCall', id: payload.call_id, name: payload.name, input }],
    };
  }
  if (!/_output$/.test(payload.type)) return undefined;
  const content = stringsIn(payload.output).join('\n');
  const isError = /(?:exit_code":|Exit code: |exited with code )[1-9]|verification failed/.test(
    content,
  );
  return { role: 'toolResult', toolCallId: payload.call_id, content, isError };
}

const NOT_TYPED =
  /^(?:<|\[Request interrupted|Operation stopped|Implement the following plan|Caveat:)/;

/** The main thread's steps in file order, each with the step before it on its own branch. */
export function readRaw(log: string): RawStep[] {
  const steps: RawStep[] = [];
  const byId = new Map<string, RawStep | undefined>();
  const calls = new Map<string, RawCall>();
  let tip: RawStep | undefined;
  const turnStarts: (RawStep | undefined)[] = [];
  const add = (step: RawStep) => steps.push((tip = { ...step, parent: tip }));
  const settle = (id: string, text: string, failed: boolean, details?: any) => {
    const outcome = !failed
      ? 'ok'
      : text.startsWith("The user doesn't want")
        ? 'rejected'
        : 'failed';
    Object.assign(calls.get(id) ?? {}, { outcome, details });
    add({ text });
  };

  for (const record of log.split('\n').map(parse)) {
    const id = record?.uuid ?? record?.id;
    if (!record || record.isSidechain || byId.has(id)) continue;
    if (record.payload?.type === 'thread_rolled_back')
      tip = turnStarts.splice(-record.payload.num_turns)[0];
    if (record.type === 'compaction') add({ text: record.summary, summary: true });
    const known = ['user', 'assistant', 'message'].includes(record.type);
    const message = record.payload ? fromCodex(record) : known ? record.message : undefined;
    const blocks = blocksOf(message?.content);
    const text = textOf(blocks)
      .replace(/^(?:<(system-reminder|ide_\w+)>[^]*?<\/\1>\s*)+/, '')
      .trim();
    const results = blocks.filter((block) => block.type === 'tool_result');
    const parent = record.parentUuid ?? record.parentId ?? record.logicalParentUuid;
    // Only a person's input can start a branch; other shared parents are parallel calls.
    if (message?.role === 'user' && !results.length) {
      if (byId.has(parent)) tip = byId.get(parent);
      else if (record.parentUuid === null || record.parentId === null) tip = undefined;
    }
    for (const block of results)
      settle(block.tool_use_id, textOf(block.content), block.is_error, record.toolUseResult);
    if (message?.role === 'toolResult') settle(message.toolCallId, text, message.isError);
    else if (record.isCompactSummary) add({ text, summary: true });
    else if (message?.role === 'user' && text && !results.length) {
      const typed =
        !record.isMeta && (record.origin?.kind ?? 'human') === 'human' && !NOT_TYPED.test(text);
      // A plan approved into a fresh context is logged as a rejection first.
      const plan = text.startsWith('Implement the following plan') && [...calls.values()].at(-1);
      if (plan && plan.name === 'ExitPlanMode') plan.outcome = 'ok';
      if (typed) turnStarts.push(tip);
      add({ text, prompt: typed ? { time: Date.parse(record.timestamp) } : undefined });
    } else if (message?.role === 'assistant' && text) add({ text });
    for (const block of blocks.filter(({ type }) => type === 'tool_use' || type === 'toolCall')) {
      const call = { name: block.name, input: block.input ?? block.arguments ?? {} };
      calls.set(block.id, call);
      add({ text: `${call.name} ${stringsIn(call.input).join('\n')}`, call });
    }
    if (id) byId.set(id, tip);
  }
  return steps;
}
