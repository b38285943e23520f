import type { Target } from './agents';
import type { Message } from './message';
import { openCodeExport } from './opencode';

export interface Header {
  /** A fresh UUID. */
  id: string;
  time: Date;
  folder?: string;
  branch?: string;
  planOnly?: boolean;
}

interface Writer {
  fileName(header: Header): string;
  records(messages: Message[], header: Header): object[];
}

/** The id keeps a browser from renaming a second download, which the command would then miss. */
const plainName = (agent: string) => (header: Header) =>
  `coppice-${agent}-${header.id.slice(0, 8)}.jsonl`;

const textBlocks = (texts: string[], type = 'text'): object[] =>
  texts.map((text) => ({ type, text }));

/** One millisecond apart and ending now, since agents order records by their time. */
const timeAt = ({ time }: Header, index: number, all: unknown[]): Date =>
  new Date(time.getTime() - all.length + index + 1);

const claudeCode: Writer = {
  fileName: plainName('claude'),
  records(messages, header) {
    const spoken = messages.flatMap((message): { role: string; [field: string]: unknown }[] => {
      const content = textBlocks(message.texts);
      if (message.role === 'user') return [{ role: 'user', content }];
      const { call } = message;
      const reply = {
        id: `msg_${crypto.randomUUID().replaceAll('-', '')}`,
        type: 'message',
        role: 'assistant',
        content,
        stop_reason: call ? 'tool_use' : 'end_turn',
        usage: { input_tokens: 0, output_tokens: 0 },
      };
      if (!call) return [reply];
      const { id, name, input, output, failed } = call;
      content.push({ type: 'tool_use', id, name, input });
      const result = { type: 'tool_result', tool_use_id: id, content: output, is_error: failed };
      return [reply, { role: 'user', content: [result] }];
    });
    const ids = spoken.map(() => crypto.randomUUID());
    return spoken.map((message, index) => ({
      type: message.role,
      uuid: ids[index],
      parentUuid: ids[index - 1] ?? null,
      sessionId: header.id,
      timestamp: timeAt(header, index, spoken),
      isSidechain: false,
      cwd: header.folder,
      gitBranch: header.branch,
      message,
    }));
  },
};

const NO_COST = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

const pi: Writer = {
  fileName: plainName('pi'),
  records(messages, header) {
    const spoken = messages.flatMap((message): object[] => {
      const content = textBlocks(message.texts);
      if (message.role === 'user') return [{ role: 'user', content }];
      const { call } = message;
      const reply = {
        role: 'assistant',
        content,
        api: 'coppice',
        provider: 'coppice',
        model: 'history',
        usage: { ...NO_COST, totalTokens: 0, cost: { ...NO_COST, total: 0 } },
        stopReason: call ? 'toolUse' : 'stop',
      };
      if (!call) return [reply];
      const { id, name, input, output, failed } = call;
      content.push({ type: 'toolCall', id, name, arguments: input });
      const result = { toolCallId: id, toolName: name, content: textBlocks([output]) };
      return [reply, { role: 'toolResult', ...result, isError: failed }];
    });
    const ids = spoken.map(() => crypto.randomUUID());
    return [
      {
        type: 'session',
        version: 3,
        id: header.id,
        timestamp: header.time,
        cwd: header.folder ?? '',
      },
      ...spoken.map((message, index) => {
        const timestamp = timeAt(header, index, spoken);
        return {
          type: 'message',
          id: ids[index],
          parentId: ids[index - 1] ?? null,
          timestamp,
          message: { ...message, timestamp: timestamp.getTime() },
        };
      }),
    ];
  },
};

const codex: Writer = {
  fileName: ({ id, time }) =>
    `rollout-${time.toISOString().slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`,
  records(messages, { id, time: timestamp, folder }) {
    const record = (type: string, payload: object): object => ({ timestamp, type, payload });
    // The model reads the items, and the screen shows the events.
    const said = (role: Message['role'], text: string): object[] => {
      const [block, event] =
        role === 'user' ? ['input_text', 'user_message'] : ['output_text', 'agent_message'];
      return [
        record('response_item', { type: 'message', role, content: textBlocks([text], block) }),
        record('event_msg', { type: event, message: text }),
      ];
    };
    const header = {
      id,
      timestamp,
      cwd: folder ?? '.',
      originator: 'coppice',
      cli_version: '0.0.0',
    };
    return [
      record('session_meta', { ...header, source: 'cli' }),
      ...messages.flatMap((message) => {
        const texts = message.texts.flatMap((text) => said(message.role, text));
        if (message.role === 'user' || !message.call) return texts;
        const { id: call_id, name, input, output } = message.call;
        const call = { type: 'function_call', call_id, name, arguments: toJson(input) };
        const result = { type: 'function_call_output', call_id, output };
        return [...texts, record('response_item', call), record('response_item', result)];
      }),
    ];
  },
};

const opencode: Writer = {
  fileName: ({ id }) => `coppice-opencode-${id.slice(0, 8)}.json`,
  records: (messages, header) => [openCodeExport(messages, header)],
};

const WRITERS: Record<Target, Writer> = { 'claude-code': claudeCode, pi, codex, opencode };

/** The providers refuse half a surrogate pair, which logs and trimming both can leave. */
function toJson(value: object): string {
  return JSON.stringify(value).replace(/\\(?:\\|(ud[89a-f]..))/g, (escape, half) =>
    half ? '\uFFFD' : escape,
  );
}

export function writeFile(
  target: Target,
  messages: Message[],
  header: Header,
): { name: string; content: string } {
  const writer = WRITERS[target];
  const lines = writer.records(messages, header).map((record) => `${toJson(record)}\n`);
  return { name: writer.fileName(header), content: lines.join('') };
}
