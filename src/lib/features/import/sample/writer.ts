type Json = Record<string, unknown>;

interface Outcome {
  error?: boolean;
  seconds?: number;
  /** The record's `toolUseResult`. */
  detail?: Json;
}

const FOLDER = '/work/shop';
export const SESSION_ID = '5a3c1e70-0c0f-4e1c-9a55-c0ff1ce00001';

/** Writes a log as Claude Code would. Each record follows the one at `tip`. */
export class LogWriter {
  tip: string | null = null;
  time: number;
  readonly #lines: string[] = [];
  readonly #agentId: string | undefined;
  #context = 16_000;

  constructor(time: number, agentId?: string) {
    this.time = time;
    this.#agentId = agentId;
  }

  get text(): string {
    return `${this.#lines.join('\n')}\n`;
  }

  title(aiTitle: string): void {
    this.#lines.push(JSON.stringify({ type: 'ai-title', aiTitle, sessionId: SESSION_ID }));
  }

  prompt(content: string, minutesLater = 1): void {
    this.#record(minutesLater * 60, { type: 'user', message: { role: 'user', content } });
  }

  say(text: string): void {
    this.#assistant({ type: 'text', text }, 'tool_use');
  }

  think(thinking: string): void {
    this.#assistant({ type: 'thinking', thinking, signature: '' }, 'tool_use');
  }

  finish(text: string): void {
    this.#assistant({ type: 'text', text }, 'end_turn');
  }

  call(name: string, input: Json, content: string, outcome: Outcome = {}): void {
    const id = `toolu_${this.#nextName()}`;
    this.#assistant({ type: 'tool_use', id, name, input }, 'tool_use');
    const result = { type: 'tool_result', tool_use_id: id, content, is_error: !!outcome.error };
    this.#record(outcome.seconds ?? 0.2, {
      type: 'user',
      message: { role: 'user', content: [result] },
      toolUseResult: outcome.detail,
    });
  }

  read(path: string, content: string): void {
    const numbered = content.split('\n').map((line, index) => `${index + 1}\t${line}`);
    this.call('Read', { file_path: `${FOLDER}/${path}` }, numbered.join('\n'));
  }

  write(path: string, content: string): void {
    const file_path = `${FOLDER}/${path}`;
    this.call('Write', { file_path, content }, `File created successfully at: ${file_path}`, {
      detail: { type: 'create', filePath: file_path },
    });
  }

  /** With `refusal`, the person turns the edit down in those words. */
  edit(path: string, old_string: string, new_string: string, refusal?: string): void {
    const file_path = `${FOLDER}/${path}`;
    const result = refusal
      ? `The user doesn't want to proceed with this tool use. The tool use was rejected. To tell you how to proceed, the user said:\n${refusal}`
      : `The file ${file_path} has been updated.`;
    this.call('Edit', { file_path, old_string, new_string }, result, { error: !!refusal });
  }

  run(
    command: string,
    output: string,
    outcome: Outcome = { seconds: 1 },
    description?: string,
  ): void {
    this.call('Bash', { command, description }, output, outcome);
  }

  /** The first `done` items are finished, and the next is under way. */
  todos(items: string[], done: number): void {
    const todos = items.map((content, index) => ({
      content,
      status: index < done ? 'completed' : index === done ? 'in_progress' : 'pending',
    }));
    this.call('TodoWrite', { todos }, 'Todos have been modified successfully.');
  }

  compact(summary: string): void {
    const logicalParentUuid = this.tip;
    this.tip = null;
    this.#record(40, {
      type: 'system',
      subtype: 'compact_boundary',
      logicalParentUuid,
      compactMetadata: { trigger: 'auto', preTokens: this.#context },
    });
    const message = { role: 'user', content: summary };
    this.#record(0, { type: 'user', isCompactSummary: true, message });
    this.#context = 22_000;
  }

  #nextName(): string {
    return `${this.#agentId ?? 'sample'}${this.#lines.length}`;
  }

  #assistant(block: Json, stop_reason: string): void {
    const output_tokens = 120 + Math.round(JSON.stringify(block).length / 3);
    this.#context += 2200 + output_tokens;
    const usage = { input_tokens: 6, cache_read_input_tokens: this.#context, output_tokens };
    const id = `msg_${this.#nextName()}`;
    this.#record(6 + output_tokens / 12, {
      type: 'assistant',
      message: {
        id,
        role: 'assistant',
        model: 'claude-sonnet-4-5',
        content: [block],
        stop_reason,
        usage,
      },
    });
  }

  #record(seconds: number, record: Json): void {
    this.time += Math.round(seconds * 1000);
    const serial = String(this.#lines.length).padStart(11, '0');
    const uuid = `${SESSION_ID.slice(0, 24)}${this.#agentId ? 'b' : 'a'}${serial}`;
    this.#lines.push(
      JSON.stringify({
        parentUuid: this.tip,
        isSidechain: !!this.#agentId,
        agentId: this.#agentId,
        cwd: FOLDER,
        sessionId: SESSION_ID,
        version: '2.1.200',
        gitBranch: 'feat/payments',
        ...record,
        uuid,
        timestamp: new Date(this.time).toISOString(),
      }),
    );
    this.tip = uuid;
  }
}
