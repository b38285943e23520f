import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { formatBytes } from '../../src/lib/core/text/format';
import { sharedPath } from '../support/shared';
import { timeFloor } from './floor';
import { BEFORE, input, median, noteTask, report, RUNS, timeImport, withApp } from './harness';

const LARGE_BYTES = 100e6;

/** The sample's text, again and again with fresh ids. */
const copiesOf = (text: string) =>
  Array.from({ length: Math.ceil(LARGE_BYTES / text.length) }, (_, pass) =>
    text.replace(/"(?:id|call_id|toolCallId)": ?"/g, `$&${pass}x`),
  );

function longerLines(sample: string) {
  const body = sample.indexOf('\n') + 1;
  return sample.slice(0, body) + copiesOf(`${sample.slice(body).trim()}\n`).join('');
}

function longerDocument(sample: string) {
  const chat = JSON.parse(sample);
  const messages = copiesOf(JSON.stringify(chat.messages, null, 2)).flatMap((copy) =>
    JSON.parse(copy),
  );
  return JSON.stringify({ ...chat, messages }, null, 2);
}

const FORMATS = {
  'Claude Code': ['claude-code/repiq/01/c5812055dc/1/full.jsonl'],
  Pi: ['pi/pi-mono/large-session.jsonl', longerLines],
  Codex: ['codex/ai-sessions/codex-pomodor-timer.jsonl', longerLines],
  Gemini: ['gemini/ai-sessions/gemini-cli-pomodoro-timer.json', longerDocument],
} as const;

/** A real log of each agent, and the same repeated to about 100 MB, each against its own floor. */
export async function benchFormats() {
  for (const [name, [sample, lengthen]] of Object.entries(FORMATS)) {
    const small = sharedPath('samples', sample);
    const large =
      lengthen &&
      (await input(`long-${name}.json`, (path) =>
        writeFileSync(path, lengthen(readFileSync(small, 'utf8'))),
      ));
    for (const path of large ? [small, large] : [small]) {
      const runs = [];
      for (let run = 0; run < RUNS; run++) {
        const before = BEFORE && (await withApp((page) => timeImport(page, path), BEFORE));
        const timed = await withApp(async (page) => ({
          floor: await timeFloor(page, path),
          ...(await timeImport(page, path)),
        }));
        runs.push({ ...timed, before: before ? before.whole : NaN });
      }
      const of = (figure: keyof (typeof runs)[number]) => median(runs.map((run) => run[figure]));
      const label = `${name}, ${formatBytes(statSync(path).size)}`;
      report(`${label}: floor of this file`, of('floor'), of('floor'));
      report(`${label}: import`, of('whole'), of('floor'));
      if (BEFORE) report(`${label}: the earlier build`, of('before'), of('floor'));
      noteTask(label, of('longestTask'));
    }
  }
}
