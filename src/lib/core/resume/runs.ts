import type { LinkedEvent } from '../model/session';
import { stripTerminalCodes } from '../text/shorten';
import { isCheck } from '../facts/checks';
import { clip } from '../text/excerpt';
import { code } from '../text/markdown';
import { resolvePath, statementsOf, type Statement } from '../facts/shell';
import { loadBodies, pathCode, type Source } from './source';
import type { Call } from '../tree/work';

export interface Run extends Call {
  statements: Statement[];
}

const TELLING = /error|fail|panic|exception|cannot|not found|no such|denied|fatal|✗|✖|×/i;

export const isRun = ({ call }: Call): boolean => call.entry.meaning === 'run';

/** A pipe hides a test run's exit code, so its own count decides too. A rejection is no failure. */
export const wentWrong = (one: Call): boolean =>
  one.result?.entry.status === 'error' ||
  one.result?.entry.status === 'failed' ||
  Boolean(one.result?.entry.tally?.failed && isRun(one) && isCheck(one.call.entry.gist));

export const hasWorked = (one: Call): boolean =>
  one.result?.entry.status === 'ok' && !one.result.entry.background && !wentWrong(one);

/** Loads commands and splits them, each from the folder that the agent was in. */
export async function loadRuns({ cut, load }: Source, calls: Call[]): Promise<Run[]> {
  const bodies = await loadBodies(
    load,
    calls.map(({ call }) => call),
  );
  const folders = new Map<LinkedEvent, string | undefined>(
    calls.map(({ call }) => [call, cut.place.folder]),
  );
  let folder = cut.place.folder;
  for (const event of cut.history) {
    folder = event.entry.place?.folder ?? folder;
    if (folders.has(event)) folders.set(event, folder);
  }
  return calls.map((one) => ({
    ...one,
    statements: statementsOf(bodies.subject(one.call), folders.get(one.call)),
  }));
}

/** Whole words only: half a path would be taken for a real one. */
export function statementCode(
  { text, folder }: Statement,
  tokens: number,
  { cut, words }: Source,
): string {
  const home = cut.place.folder && resolvePath(cut.place.folder);
  const where = folder && folder !== home ? ` (${words.inFolder} ${pathCode(folder, home)})` : '';
  const local = home && !where ? text.replaceAll(` ${home}/`, ' ./') : text;
  const kept = clip(local, tokens);
  const [, start = '', gap = ''] = /^(.+) \S+( \[…\])$/.exec(kept) ?? [];
  return (
    code(gap && !local.startsWith(`${kept.slice(0, -gap.length)} `) ? start + gap : kept) + where
  );
}

/** The lines of an output that say what went wrong, else its last ones. */
export function tellingLines(output: string, count: number, failed: boolean): string {
  const ends =
    output.length > 40_000 ? `${output.slice(0, 20_000)}\n${output.slice(-20_000)}` : output;
  const lines = [...new Set(stripTerminalCodes(ends).split('\n'))].filter(
    (line) => /[\p{L}\p{N}]/u.test(line) && !/^Exit code:? \d+$/.test(line),
  );
  const telling = failed ? lines.filter((line) => TELLING.test(line)) : [];
  return (telling.length ? telling.slice(0, count) : lines.slice(-count))
    .map((line) => clip(line, 45))
    .join('\n');
}
