import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Pi needs a newer Node than Coppice does. */
const PACKAGES = [
  '@anthropic-ai/claude-code',
  '@earendil-works/pi-coding-agent',
  '@openai/codex',
  'node@22',
];

const folder = resolve(process.env.COPPICE_AGENTS ?? '.cache/agents');

export const AGENTS_BIN = join(folder, 'node_modules/.bin');

export default function install() {
  const missing = ['claude', 'pi', 'codex', 'node'].filter(
    (name) => !existsSync(join(AGENTS_BIN, name)),
  );
  if (!missing.length) return;
  if (process.env.COPPICE_AGENTS) throw new Error(`${AGENTS_BIN} lacks ${missing.join(', ')}.`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  execFileSync('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund', ...PACKAGES], {
    stdio: 'inherit',
  });
}
