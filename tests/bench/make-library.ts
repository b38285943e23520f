import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sharedPath } from '../support/shared';

type Fields = Record<string, unknown>;

/** A record that names another session would make its log a fork of that one. */
const NO_FORK = { forkedFrom: undefined, requestSessionId: undefined };
const PROJECTS = 40;
const YEAR = 365 * 86_400_000;
const FIRST_DAY = Date.UTC(2025, 6, 1);
/** Sizes by turns, as shares of the mean: most sessions are short and a few are long. */
const SHARES = [0.1, 0.4, 1, 0.2, 4.5, 0.3, 0.5];

/** The words that only the last prompt of one session holds. */
export const needleOf = (session: number) => `needle-${session}-of-the-library`;

function recordsOf(line: string): Fields[] {
  try {
    const record = JSON.parse(line);
    return record?.uuid && !record.isSidechain ? [record] : [];
  } catch {
    return [];
  }
}

function readSamples() {
  const folder = sharedPath('samples/claude-code');
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.jsonl') && !basename(path).startsWith('agent-'))
    .sort()
    .map((path) => readFileSync(join(folder, path), 'utf8').split('\n').flatMap(recordsOf))
    .filter((records) => records.length >= 20);
}

/**
 * Writes a Claude Code `projects` folder of distinct sessions. They are cut one after another from
 * the real samples, so the library has the samples' own mix of conversation and tool output. Two folders
 * whose `firstId` lie far apart share no session.
 */
export function makeLibrary(folder: string, sessions: number, megabytes: number, firstId = 0) {
  const samples = readSamples();
  const records = (function* () {
    for (;;) for (const sample of samples) yield* sample;
  })();
  let count = firstId;
  const freshId = () =>
    `${(Math.imul(++count, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0')}-0000-4000-8000-000000000000`;
  const shares = Array.from({ length: sessions }, (_, index) => SHARES[index % SHARES.length]!);
  const bytesPerShare = (megabytes * 1e6) / shares.reduce((sum, share) => sum + share, 0);
  let owed = 0;

  for (const [session, share] of shares.entries()) {
    const worktree = session % 3 ? '' : `/.claude/worktrees/task-${session % 7}`;
    const cwd = `/home/dev/project-${session % PROJECTS}${worktree}`;
    const sessionId = freshId();
    let clock = FIRST_DAY + Math.round((session / sessions) * YEAR);
    const ids = new Map<unknown, string>();
    let last: string | null = null;
    const lines: string[] = [];

    const add = (record: Fields) => {
      const uuid = freshId();
      const links = record.logicalParentUuid
        ? { parentUuid: null, logicalParentUuid: ids.get(record.logicalParentUuid) ?? last }
        : { parentUuid: ids.get(record.parentUuid) ?? last };
      const timestamp = new Date((clock += 2000)).toISOString();
      const own = { ...record, uuid, ...links, cwd, sessionId, timestamp, ...NO_FORK };
      const line = JSON.stringify(own).replace(/"toolu_|"msg_/g, `$&${session}x`);
      ids.set(record.uuid, (last = uuid));
      lines.push(line);
      owed -= Buffer.byteLength(line) + 1;
    };
    const prompt = (content: string) =>
      add({ type: 'user', isSidechain: false, message: { role: 'user', content } });

    owed += share * bytesPerShare;
    prompt(`Carry on with task ${session}`);
    while (owed > 0) add(records.next().value);
    prompt(`Remember ${needleOf(session)}`);

    const project = join(folder, cwd.replace(/\W/g, '-'));
    const path = join(project, `${sessionId}.jsonl`);
    mkdirSync(project, { recursive: true });
    writeFileSync(path, `${lines.join('\n')}\n`);
    utimesSync(path, new Date(clock), new Date(clock));
  }
}
