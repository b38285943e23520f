type Fields = Record<string, unknown>;

/** Writes a Claude Code log, record by record. Each method returns the log; `last` is the newest uuid. */
export class ClaudeLog {
  readonly records: Fields[] = [];
  last: string | null = null;
  lastCall = '';
  private clock = Date.UTC(2026, 5, 1, 9);
  private count = 0;

  /** `common` goes on every record: `{ isSidechain: true, agentId }` makes a subagent's log. */
  constructor(
    readonly sessionId = 'session-1',
    private readonly common: Fields = {},
  ) {}

  /** The next record hangs from this uuid, as after a rewind. */
  from(uuid: string | null) {
    this.last = uuid;
    return this;
  }

  wait(minutes: number) {
    this.clock += minutes * 60_000;
    return this;
  }

  record(fields: Fields) {
    const record = {
      parentUuid: this.last,
      isSidechain: false,
      cwd: '/home/dev/shop',
      sessionId: this.sessionId,
      gitBranch: 'main',
      uuid: this.newId('').padStart(36, '0'),
      timestamp: new Date((this.clock += 2000)).toISOString(),
      ...this.common,
      ...fields,
    };
    this.records.push(record);
    return this.from(record.uuid);
  }

  /** A record outside the tree, such as a title. */
  raw(record: Fields) {
    this.records.push(record);
    return this;
  }

  prompt(content: unknown, fields: Fields = {}) {
    return this.record({ type: 'user', message: { role: 'user', content }, ...fields });
  }

  assistant(block: Fields, message: Fields = {}, fields: Fields = {}) {
    const usage = { input_tokens: 1000, output_tokens: 10 };
    return this.record({
      type: 'assistant',
      message: {
        id: this.newId('msg_'),
        role: 'assistant',
        model: 'claude-test',
        content: [block],
        usage,
        ...message,
      },
      ...fields,
    });
  }

  reply(text: string, fields: Fields = {}) {
    return this.assistant({ type: 'text', text }, { stop_reason: 'end_turn' }, fields);
  }

  /** Prose that leads to calls. */
  say(text: string) {
    return this.assistant({ type: 'text', text });
  }

  call(name: string, input: Fields, message: Fields = {}) {
    this.lastCall = this.newId('toolu_');
    return this.assistant({ type: 'tool_use', id: this.lastCall, name, input }, message);
  }

  result(
    content: unknown,
    { error = false, details = undefined as unknown, call = this.lastCall } = {},
  ) {
    const block = { type: 'tool_result', tool_use_id: call, content, is_error: error };
    return this.prompt([block], { toolUseResult: details });
  }

  run(command: string, output = '', error = false) {
    return this.call('Bash', { command }).result(output, { error });
  }

  edit(path: string, before = 'old', after = 'new') {
    return this.call('Edit', { file_path: path, old_string: before, new_string: after }).result(
      'Updated.',
    );
  }

  deny(feedback?: string) {
    const said = feedback ? ` To tell you how to proceed, the user said:\n${feedback}` : '';
    return this.result(`The user doesn't want to proceed with this tool use.${said}`, {
      error: true,
    });
  }

  compact(summary: string) {
    const boundary = {
      type: 'system',
      subtype: 'compact_boundary',
      compactMetadata: { preTokens: 150_000 },
    };
    return this.record({ ...boundary, parentUuid: null, logicalParentUuid: this.last }).prompt(
      summary,
      { isCompactSummary: true },
    );
  }

  turn(prompt: string, reply = 'Done.') {
    return this.prompt(prompt).reply(reply);
  }

  toString() {
    return this.records.map((record) => `${JSON.stringify(record)}\n`).join('');
  }

  private newId(prefix: string) {
    return `${prefix}${this.sessionId}${this.common.agentId ?? ''}-${++this.count}`;
  }
}
