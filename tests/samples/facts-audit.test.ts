/**
 * Holds each claim against the raw lines. `FACTS_LOGS` names another folder of logs, and
 * `FACTS_CLAIMS` a file to which every claim is written beside its evidence, for reading.
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { factsOf } from '$lib/core/facts/calls';
import { readSessions, sourceAt } from '../support/read';
import { sharedPath } from '../support/shared';
import { lineCounts, rawCalls, type Json, type RawCall } from './facts-audit.raw';

const BROKEN =
  /error TS\d|^\s*(?:--- )?FAIL\b|(?<!Task |Item )\b[1-9]\d* (?:failed|failing|fail)\b(?! to)|^ ?[1-9]\d* errors?$|^error\[|^\S+\.go:\d+:\d+: /m;
const SAYS_WELL =
  /pass|\bok\b|succe|\b0 (?:issues|errors?|fail)|bundled|built|finished|no (?:issues|fixes)|exit\D{1,8}0|clean|static|dynamic|formatted/i;
const SAYS_WRONG =
  /error|fail|not found|no such|no module|no match|no proj|ERR_|background|cannot|not contain|reject|unable/i;
const SILENT = /tsc|tsgo|go (?:build|vet)|gofmt|lint|typecheck|check|py_compile|sh -n|build/;
const OPENS_IN_SCRIPT = /tools\.\w*create_?pull_?request\(/i;
const withoutQuotes = (command: string) =>
  command.replace(/<<-? ?['"]?(\w+)[^]*?\n\1|"(?:[^"\\]|\\.)*"|'[^']*'/g, '');

/** A pass needs the check's own exit code, good words, or silence that no filter can have made. */
function showsPass({ command = '', output, failed }: RawCall, checks = ''): boolean {
  const bare = withoutQuotes(command).replace(/\\\n|&&\s*\n/g, ' ');
  const first = withoutQuotes(checks).split(/ |…/)[0]!;
  const rest = bare.slice(Math.max(0, bare.indexOf(first))).trim();
  if (!failed && (!/[|;\n]/.test(rest) || /set -e|pipefail/.test(bare))) return true;
  if (SAYS_WELL.test(output)) return true;
  if (checks.endsWith('(hooks)')) return !failed && !/--no-verify/.test(bare);
  const mayHide = /\| *(?:e?grep|rg|wc|sed|awk) /.test(rest.split(/[;\n]|&&/)[0]!);
  const keepsBadNews = /grep -E?vE? (?:-E )?\W*(?:ok|#|warning)|grep (?:-\w+ )?\W*error/.test(
    command,
  );
  const complains = /\b(?:error|failed|fatal|panic)\b(?![\w./-])/i.test(output);
  return (
    !failed && !complains && (!mayHide || keepsBadNews) && (SILENT.test(checks) || !output.trim())
  );
}

/** A typed answer must point at the option by its place or one of its words, and not deny it. */
function namesOption(answer: string, label: string, index: number, question: string): boolean {
  const said = answer.toLowerCase();
  const agrees =
    /^\W*(?:y|ok|k\b|sure|go|do|please|proceed|continue|approve|implement|sounds|looks|lgtm|let|no problem|[^\0-\x7f])/;
  if (/^(?:yes|approve|예|はい|是)$/i.test(label)) return agrees.test(said);
  if (/^(?:no|reject|아니오|아니요|いいえ|否)$/i.test(label))
    return /^(?:ok\W+)?(?:n|don|do not|skip|reject|[^\0-\x7f])/.test(said);
  const place = `${index + 1}|${'abcdefgh'[index]}|${['first|former', 'second|latter', 'third|last'][index] ?? 'last'}`;
  const words = label.toLowerCase().match(/[\p{L}\d]{3,}/gu) ?? [];
  const names = `(?<![a-z\\d])(?:${[place, 'both|all', ...words].join('|')})(?![a-z\\d])`;
  if (said.includes(label.toLowerCase().replaceAll('`', ''))) return true;
  if (new RegExp(`\\b(?:not|but|except|without) ${names}`).test(said)) return false;
  return new RegExp(names).test(agrees.test(said) ? `${said} ${question.toLowerCase()}` : said);
}

/** The raw script that ran a command, standing in for the command's own record. */
const inScript = (raw: RawCall | undefined, command: string): RawCall | undefined =>
  raw && { ...raw, command, failed: /exit_code\W+[1-9]/.test(raw.output) };

function countsOf({ input, details, applied }: RawCall): [number, number] | undefined {
  const marked = (lines: string[]): [number, number] => [
    lines.filter((line) => line[0] === '+').length,
    lines.filter((line) => line[0] === '-').length,
  ];
  // Codex reports one change for each file, even where the patch names a file twice.
  const isWhole = applied?.length === input?.patch?.match(/^\*\*\* \w+ File/gm)?.length;
  if (isWhole && applied?.every((change) => change.unified_diff))
    return marked(applied.flatMap((change) => change.unified_diff.split('\n')));
  if (details?.structuredPatch?.length)
    return marked(details.structuredPatch.flatMap((hunk: Json) => hunk.lines));
  if (input?.patch?.startsWith('*** Begin Patch') && !input.patch.includes('*** Delete'))
    return marked(input.patch.split('\n'));
  // Gemini and Pi record the patch that an edit came to.
  const recorded = details?.fileDiff ?? details?.patch;
  if (recorded) return marked(recorded.slice(recorded.indexOf('\n@@')).split('\n'));
  const edits = input?.edits ?? [input];
  if (
    !Array.isArray(edits) ||
    input?.patch ||
    !/"(?:new_string|newText|content)":/.test(JSON.stringify(input))
  )
    return undefined;
  const counts = edits.map((edit) =>
    lineCounts(
      edit.old_string ?? edit.oldText ?? '',
      edit.new_string ?? edit.newText ?? edit.content ?? '',
    ),
  );
  return counts.reduce((sum, one) => [sum[0] + one[0], sum[1] + one[1]], [0, 0]);
}

it('makes no claim that the raw lines contradict', async () => {
  const root = process.env.FACTS_LOGS ?? sharedPath('samples');
  const claims: { kind: string; at: string; claim: unknown; holds: boolean; raw?: RawCall }[] = [];
  const count = {
    checks: 0,
    decided: 0,
    onlyTests: 0,
    notRun: 0,
    shipped: 0,
    found: 0,
    unmatched: 0,
  };
  for (const name of readdirSync(root, { recursive: true, encoding: 'utf8' })) {
    if (!/\.jsonl?$/.test(name)) continue;
    const log = readFileSync(`${root}/${name}`, 'utf8');
    const raws = rawCalls(log);
    if (!raws.length) continue;
    const note = (kind: string, claim: unknown, holds: boolean, raw?: RawCall) =>
      claims.push({ kind, at: `${name}:${raw?.line}`, claim, holds, raw });
    // A call is matched to its raw line by its arguments, and among equals by its order.
    const keyOf = (values: unknown[]) =>
      values
        .filter((value) => typeof value === 'string')
        .sort()
        .join();
    const waiting = new Map<string, RawCall[]>();
    const scripts = new Map<string | undefined, RawCall>();
    let openedInScripts = 0;
    for (const raw of raws) {
      const key = raw.command ?? keyOf(Object.values(raw.input ?? {}));
      waiting.set(key, [...(waiting.get(key) ?? []), raw]);
    }
    for (const { session, load } of await readSessions([sourceAt(`${root}/${name}`)])) {
      const calls = [...session.events.values()].filter(({ entry }) => entry.kind === 'call');
      for (const [index, event] of (await load(calls)).entries()) {
        if (event.kind !== 'call') continue;
        const { check, git, changes, failure, commands, shownGoal } = factsOf(calls[index]!);
        const key =
          event.meaning === 'run'
            ? event.subject
            : keyOf(event.args.map(({ value, json }) => json ?? value));
        const raw = waiting.get(key)?.shift() ?? inScript(scripts.get(event.within), key);
        if (raw?.script && !event.within) scripts.set(event.callId, raw);
        if (event.within && /create_?pull_?request$/i.test(event.tool))
          openedInScripts += git.length;
        if (!raw) {
          if (check || git.length || changes.length) count.unmatched++;
          continue;
        }
        const { command = '', output, failed, ended } = raw;
        const bare = withoutQuotes(command);
        const meansToCheck = commands.some(({ purpose }) => /test|build|lint/.test(purpose));
        if (meansToCheck && !check && !/^The user|Sibling tool|Cancelled: par/.test(output))
          count.notRun++;
        if (failure && check?.outcome !== 'failed')
          note('failure', failure, failed || !ended || SAYS_WRONG.test(output), raw);
        if (check && calls[index]!.result) {
          // A call that only prints another's saved output is not counted as one more check.
          if (!shownGoal) count.checks++;
          if (check.isPartial) count.onlyTests++;
          else if (check.outcome !== 'unknown' && !shownGoal) count.decided++;
          const holds = {
            passed: ended && !BROKEN.test(output) && showsPass(raw, check.command),
            failed:
              failed ||
              (/\| wc -l|grep -c/.test(command) && /^\s*[1-9]/.test(output)) ||
              // Its end may come later, in a notice.
              output.startsWith('Command running in background') ||
              BROKEN.test(output) ||
              /error|fail|issues|Diff in |\.go$|\.\w+:\d+:\d+|exit\D{1,8}[1-9]/im.test(output),
            unknown: true,
          }[check.outcome];
          note(check.outcome === 'unknown' ? 'undecided' : 'check', check, holds, raw);
        }
        for (const act of git) {
          const isShown = [act.hash, act.url].every((part) => !part || output.includes(part));
          const start = act.subject?.slice(0, 12).replace(/[`"].*/, '') ?? '';
          const isNamed =
            `${raw.script ?? ''}${command || raw.input.title}\n${output}`.includes(start) ||
            /\bfor \w+ in /.test(command);
          const isRefused =
            !act.hash &&
            !act.url &&
            /nothing to commit|no changes added|already exists/.test(output);
          if (act.action === 'commit')
            note(
              'commit',
              act,
              isShown && isNamed && !isRefused && /commit|cherry-pick|revert|merge/.test(command),
              raw,
            );
          else if (act.action === 'pull-request')
            note(
              'pull request',
              act,
              isShown &&
                isNamed &&
                !isRefused &&
                /[pm]r create|create_?pull/i.test(`${command} ${event.tool}`),
              raw,
            );
          else {
            const idle = {
              push: /^Everything up-to-date/m,
              reset: /^(?:Already|Current .* is) up.to.date/m,
            };
            const isAlone = bare.match(/git (?:push|pull|merge|rebase|reset)/g)?.length === 1;
            const didNothing =
              isAlone && idle[act.action as 'push']?.test(output) && !/->/.test(output);
            const isNamed = !act.hash || `${command}${output}`.includes(act.hash);
            note('git', act, isNamed && !didNothing, raw);
          }
        }
        const wentWell =
          ended &&
          !failed &&
          !/nothing to commit|no changes added|fatal:|already exists|failed/.test(output);
        const expected = [
          [
            'commit',
            /\bgit (?:-[cC] \S* )*commit\b/.test(bare) &&
              (wentWell || /^\[\S+ .*[0-9a-f]{7}\] /m.test(output)),
          ],
          [
            'pull-request',
            (/\bgh pr create/.test(bare) ||
              (!event.within && /create_?pull_?request/i.test(event.tool))) &&
              /\/pull\/\d/.test(output) &&
              !/already exists/.test(output),
          ],
        ];
        for (const [action] of expected.filter(([, isThere]) => isThere)) {
          count.shipped++;
          if (git.some((act) => act.action === action)) count.found++;
          else note('missed', action, true, raw);
        }
        const counts = event.meaning === 'edit' && changes.length ? countsOf(raw) : undefined;
        const mine = [
          changes.reduce((sum, { added }) => sum + added, 0),
          changes.reduce((sum, { removed }) => sum + removed, 0),
        ];
        // A patch that the model wrote may remove a line and add it again, which a real diff does not count.
        const isTighter = Boolean(
          raw.input?.patch &&
          counts &&
          mine[0]! <= counts[0] &&
          mine[0]! - mine[1]! === counts[0] - counts[1],
        );
        if (counts)
          note(
            'lines',
            { paths: changes.map(({ path }) => path), mine, counts },
            !failed && (mine.join() === counts.join() || isTighter),
            raw,
          );
        if (event.meaning === 'run' && changes.length)
          note(
            'write',
            changes,
            changes.every(
              ({ path }) => command.includes(path.split(/[\\/]/).at(-1)!) || /\$/.test(command),
            ),
            raw,
          );
      }
      for (const { id, kind, taken, label, hint, parent } of session.nodes) {
        if (kind !== 'option' || !taken) continue;
        const asking = session.spans
          .get(parent!)!
          .events.findLast(({ entry }) => entry.questions || entry.meaning === 'plan')!;
        const next = [...session.events.values()].find(
          ({ order, entry }) =>
            order > asking.order &&
            (entry.kind === 'call' || (entry.kind === 'prompt' && entry.input !== 'local')),
        );
        const start = label.slice(0, 30).replace(/…$/, '');
        const isPicked = raws.some(
          ({ input, output }) =>
            (input?.questions ?? input?.question) && output.replace(/\s+/g, ' ').includes(start),
        );
        const byTool = asking.entry.meaning === 'ask';
        const claim = {
          // Where a call asks several questions, an option's hint is its own.
          question: (byTool && hint) || session.spans.get(parent!)!.node.label,
          label,
          answer: asking.result?.entry.answers ?? asking.result?.entry.status ?? next?.entry.gist,
        };
        const isPlan = asking.entry.meaning === 'plan' || next?.entry.input === 'plan';
        const holds = isPlan
          ? (label === 'Approve') ===
            (asking.result?.entry.status === 'ok' || next?.entry.input === 'plan')
          : namesOption(
              next?.entry.gist ?? '',
              label,
              Number(id.split('.').at(-1)),
              claim.question,
            );
        note('decision', claim, byTool ? isPicked : holds);
      }
    }
    const opening = raws.filter(
      ({ script = '', output }) => OPENS_IN_SCRIPT.test(script) && /\/pull\/\d/.test(output),
    );
    count.shipped += opening.length;
    count.found += Math.min(openedInScripts, opening.length);
  }
  if (process.env.FACTS_CLAIMS) writeFileSync(process.env.FACTS_CLAIMS, JSON.stringify(claims));
  const made = claims.filter(({ kind }) => kind !== 'missed' && kind !== 'undecided');
  console.log({ claims: made.length, ...count });
  expect(made.length).toBeGreaterThan(100);
  expect(made.filter(({ holds }) => !holds).map(({ at, kind }) => `${kind} ${at}`)).toEqual([]);
  expect(count.found / count.shipped).toBeGreaterThanOrEqual(0.95);
  // Many checks in the samples were cut down by `tail -3` to lines that say nothing.
  expect(count.decided / count.checks).toBeGreaterThanOrEqual(0.7);
});
