import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import { expect, vi } from 'vitest';
import { AGENTS_BIN } from './install';
import { startMock } from './mock';

const KEY = 'made-up';

/** A user's computer: an empty home, a project, and agents that know only the mock. */
export class Machine {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), 'coppice-')));
  readonly project = join(this.home, "the ‘shop’ $(echo) 'v2'");

  /** `bin` holds a command that comes before the other agents'. */
  constructor(private readonly bin = AGENTS_BIN) {
    mkdirSync(this.project);
  }

  write(path: string, content: string | object) {
    mkdirSync(dirname(join(this.home, path)), { recursive: true });
    writeFileSync(
      join(this.home, path),
      typeof content === 'string' ? content : JSON.stringify(content),
    );
  }

  /** Runs a command in a terminal until an agent has logged the model's reply. */
  async run(command: string, typed?: { after: string; text: string }) {
    const reply = `Mock reply ${Date.now()}`;
    const mock = await startMock(reply);
    this.configure(mock.url);
    const line = `stty cols 120 rows 40; ${command}`;
    const terminal = spawn('script', ['-qfc', line, '/dev/null'], {
      cwd: this.home,
      env: this.environment(mock.url),
    });
    const closed = once(terminal, 'exit');
    let screen = '';
    terminal.stdout.on('data', (data) => {
      screen += data;
      if (typed && screen.includes(typed.after)) {
        const { text } = typed;
        typed = undefined;
        setTimeout(() => terminal.stdin.write(text), 1000);
        setTimeout(() => terminal.stdin.write('\r'), 2000);
      }
      if (String(data).includes('\x1b[6n')) terminal.stdin.write('\x1b[1;1R');
      if (String(data).includes('\x1b[c')) terminal.stdin.write('\x1b[?62c');
    });
    try {
      const log = await vi.waitFor(
        () => {
          const found = this.logs().find((text) => text.includes(reply));
          expect(found, stripVTControlCharacters(screen).slice(-1500)).toBeDefined();
          return found!;
        },
        { timeout: 90_000, interval: 300 },
      );
      return { log, reply, requests: mock.requests };
    } finally {
      terminal.kill();
      await closed;
      this.stopServer(mock.url);
      mock.stop();
    }
  }

  /** Runs a command that needs no model, without a terminal. */
  async execute(command: string) {
    const mock = await startMock('');
    try {
      const options = { cwd: this.home, env: this.environment(mock.url), timeout: 90_000 };
      await promisify(execFile)('sh', ['-c', command], options);
    } finally {
      this.stopServer(mock.url);
      mock.stop();
    }
  }

  /** OpenCode 2 leaves a server behind. */
  private stopServer(url: string) {
    if (this.bin === AGENTS_BIN) return;
    const options = { env: this.environment(url), cwd: this.home, timeout: 20_000 };
    spawnSync('opencode', ['service', 'stop'], options);
  }

  remove() {
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  private logs() {
    return [
      '.claude/projects',
      '.pi/agent/sessions',
      '.codex/sessions',
      '.copilot/session-state',
      '.local/share/opencode',
    ].flatMap((folder) => {
      const path = join(this.home, folder);
      mkdirSync(path, { recursive: true });
      return readdirSync(path, { recursive: true, encoding: 'utf8' })
        .filter((name) => /\.(jsonl|db|db-wal)$/.test(name))
        .map((name) => readFileSync(join(path, name), 'utf8'));
    });
  }

  private environment(url: string) {
    return {
      HOME: this.home,
      PATH: `${this.bin}:${AGENTS_BIN}:/usr/bin:/bin`,
      TERM: 'xterm-256color',
      LANG: 'C.UTF-8',
      HTTP_PROXY: url,
      HTTPS_PROXY: url,
      NO_PROXY: '127.0.0.1,localhost',
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      PI_OFFLINE: '1',
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: 'claude-sonnet-4.5',
    };
  }

  /** As after each agent's first start: signed in, with the project trusted. */
  private configure(url: string) {
    const folders = [this.home, this.project];
    this.write('.claude.json', {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [KEY], rejected: [] },
      projects: Object.fromEntries(folders.map((path) => [path, { hasTrustDialogAccepted: true }])),
    });
    const provider = {
      baseUrl: url,
      api: 'anthropic-messages',
      apiKey: KEY,
      models: [{ id: 'mock' }],
    };
    const mock = {
      npm: '@ai-sdk/anthropic',
      options: { baseURL: `${url}/v1`, apiKey: KEY },
      models: { mock: {} },
    };
    this.write('.config/opencode/opencode.json', {
      model: 'mock/mock',
      autoupdate: false,
      provider: { mock },
    });
    this.write('.pi/agent/models.json', { providers: { mock: provider } });
    this.write('.pi/agent/settings.json', { defaultProvider: 'mock', defaultModel: 'mock' });
    this.write(
      '.codex/config.toml',
      [
        'model = "mock"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false',
        '[analytics]\nenabled = false\n[features]\ndaemon_auto_start = false\nplugins = false\napps = false',
        `[model_providers.mock]\nname = "mock"\nbase_url = "${url}/v1"\nwire_api = "responses"`,
        ...folders.map((path) => `[projects.${JSON.stringify(path)}]\ntrust_level = "trusted"`),
      ].join('\n'),
    );
  }
}
