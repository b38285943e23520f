import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Both versions install a command of one name, so each is run from its platform's package. */
const OPENCODE = {
  1: `opencode-${process.platform}-${process.arch}`,
  2: `@opencode/cli-${process.platform}-${process.arch}`,
};

/** Pi needs a newer Node than Coppice does. */
const PACKAGES = [
  ...Object.values(OPENCODE),
  '@anthropic-ai/claude-code',
  '@earendil-works/pi-coding-agent',
  '@github/copilot',
  '@openai/codex',
  'node@22',
];

const folder = resolve(process.env.COPPICE_AGENTS ?? '.cache/agents');

export const AGENTS_BIN = join(folder, 'node_modules/.bin');

export const openCodeBin = (version: 1 | 2) =>
  join(folder, 'node_modules', OPENCODE[version], 'bin');

export default function install() {
  const missing = ['claude', 'pi', 'codex', 'copilot', 'node'].filter(
    (name) => !existsSync(join(AGENTS_BIN, name)),
  );
  for (const version of [1, 2] as const)
    if (!existsSync(openCodeBin(version))) missing.push(OPENCODE[version]);
  if (!missing.length) return;
  if (process.env.COPPICE_AGENTS) throw new Error(`${AGENTS_BIN} lacks ${missing.join(', ')}.`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  execFileSync('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund', ...PACKAGES], {
    stdio: 'inherit',
  });
}
