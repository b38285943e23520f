import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { makeBrief } from '$lib/core/resume/brief';
import { outgoingOf } from '../support/outgoing';
import { BRIEF_BUDGETS, type BriefSize } from '$lib/core/resume/request';
import { readSessions, source } from '../support/read';
import { sharedPath } from '../support/shared';
import { readRaw, stringsIn, type RawCall, type RawStep } from './brief-score.raw';

const SIZES = Object.keys(BRIEF_BUDGETS) as BriefSize[];
const NEXT_CALLS = 20;

const squash = (text: string) => text.replace(/\s+/g, ' ').trim();
const unique = (values: string[]) => [...new Set(values)];
/** A long text counts by its opening, as the brief may shorten it. */
const opening = (text: string) => squash(text).slice(0, 30);
const fileName = (path: string) => path.split(/[\\/]/).at(-1)!;

const pathsOf = ({ name, input }: RawCall): string[] =>
  /^(?:read|edit|multiedit|write)$/i.test(name)
    ? [input.file_path ?? input.path].filter(Boolean)
    : [
        ...stringsIn(input)
          .join('\n')
          .matchAll(/^\*\*\* (?:Add|Update) File: (.+)/gm),
      ].map((match) => match[1]!);

/** The first two words of each command in a line, such as "go test". */
const commandsOf = ({ input }: RawCall) =>
  stringsIn([input.command ?? input.cmd].flat().at(-1))
    .flatMap((line) => line.split('\n')[0]!.split('&&'))
    .map((part) => part.trim().split(/\s+/).slice(0, 2).join(' '))
    .filter((words) => /^[\w./-]+ [^"']+$/.test(words) && !words.startsWith('cd '));

const identifiersIn = (text: string) =>
  (text.match(/[A-Za-z_]\w{4,}/g) ?? []).filter(
    (word) => /[a-z][A-Z]|[a-z]_[a-z]/i.test(word) && /[a-z][A-Z]|_/.test(word),
  );

function openTodos(calls: RawCall[]) {
  let todos = new Map<unknown, { text: string; status: string }>();
  for (const { name, input, outcome, details } of calls) {
    if (outcome !== 'ok') continue;
    if (name === 'TodoWrite' || name === 'update_plan') {
      const items: Record<string, string>[] = input.todos ?? input.plan;
      todos = new Map(
        items.map((item, at) => [at, { text: item.content ?? item.step!, status: item.status! }]),
      );
    }
    if (name === 'TaskCreate')
      todos.set(details?.task?.id, { text: input.subject, status: 'pending' });
    const task = name === 'TaskUpdate' && todos.get(input.taskId);
    if (task)
      Object.assign(task, {
        status: input.status ?? task.status,
        text: input.subject ?? task.text,
      });
  }
  return [...todos.values()]
    .filter(({ status }) => !/completed|deleted/.test(status))
    .map(({ text }) => opening(text));
}

function rejection(call: RawCall) {
  const command = call.input.command
    ?.replace(/ ?\\\n/g, ' ')
    .replace(/^cd \S+ && /, '')
    .trim();
  return pathsOf(call).map(fileName)[0] ?? (command ? opening(command.split('\n')[0]) : call.name);
}

/** What a handover at a prompt should hold, by the name of each measure. */
function wantedAt(past: RawStep[], next: RawCall[]) {
  const calls = past.flatMap(({ call }) => call ?? []);
  const succeeded = calls.filter(({ outcome }) => outcome === 'ok');
  const known = (found: (call: RawCall) => string[], before: string[]) => {
    const seen = new Set(before);
    return unique(next.flatMap(found)).filter((value) => seen.has(value));
  };
  return {
    'latest prompt': [opening(past.at(-1)!.text)],
    'open todos': openTodos(calls),
    'rejected calls': calls.filter(({ outcome }) => outcome === 'rejected').map(rejection),
    'changed files': unique(
      succeeded.filter(({ name }) => !/^read$/i.test(name)).flatMap(pathsOf),
    ).map(fileName),
    'files used next': known(pathsOf, succeeded.flatMap(pathsOf)).map(fileName),
    'commands used next': known(commandsOf, calls.flatMap(commandsOf)),
    'identifiers used next': known(
      ({ input }) => identifiersIn(stringsIn(input).join('\n')),
      past.flatMap(({ text }) => identifiersIn(text)),
    ),
  };
}

type Measure = keyof ReturnType<typeof wantedAt>;
const tallies = new Map<string, Map<string, { held: number; wanted: number }>>();
const counts = { cuts: 0, unmatched: 0, overBudget: 0, summaries: 0, summaryLength: 0 };

function score(contender: string, text: string, wanted: ReturnType<typeof wantedAt>) {
  const plain = squash(text.replace(/^> ?/gm, ''));
  const row = tallies.get(contender) ?? new Map();
  tallies.set(contender, row);
  for (const [measure, values] of Object.entries(wanted)) {
    const { held = 0, wanted: total = 0 } = row.get(measure) ?? {};
    row.set(measure, {
      held: held + values.filter((value) => plain.includes(value)).length,
      wanted: total + values.length,
    });
  }
}

function share(contender: string, measure: Measure) {
  const { held, wanted } = tallies.get(contender)!.get(measure)!;
  return held / wanted;
}

function pathTo(step: RawStep) {
  const path = [];
  for (let at: RawStep | undefined = step; at; at = at.parent) path.push(at);
  return path.reverse();
}

async function scoreLog(name: string, log: string) {
  const steps = readRaw(log);
  if (!steps.some(({ prompt }) => prompt)) return;
  const [read] = await readSessions([source(log, basename(name))]);
  const turns = read?.session.nodes.filter(({ kind, input }) => kind === 'turn' && input) ?? [];
  for (const [at, step] of steps.entries()) {
    if (!step.prompt && !step.summary) continue;
    const past = pathTo(step);
    const onward = new Set([step]);
    for (const later of steps.slice(at)) if (onward.has(later.parent!)) onward.add(later);
    const wanted = wantedAt(
      past,
      [...onward].flatMap(({ call }) => call ?? []).slice(0, NEXT_CALLS),
    );
    const node = step.summary ? compactionNode(step) : turnNode(step);
    const brief = async (size: BriefSize) => {
      const mode = step.summary ? 'continue' : 'fork';
      const { markdown } = await makeBrief(await outgoingOf(read!, 'agent'), {
        node: node!,
        mode,
        size,
        language: 'en',
      });
      if (markdown.length > BRIEF_BUDGETS[size] * 4) counts.overBudget++;
      return markdown;
    };
    if (!node) counts.unmatched++;
    else if (step.summary) {
      const prompt = past.findLast((one) => one.prompt);
      // With nothing before it in the log, the summary is all that a brief has.
      if (!prompt) continue;
      wanted['latest prompt'] = [opening(prompt.text)];
      counts.summaries++;
      counts.summaryLength += step.text.length;
      score('at compactions: summary', step.text, wanted);
      score('at compactions: brief 2000', await brief('standard'), wanted);
    } else {
      counts.cuts++;
      const transcript = past.map(({ text }) => text).join('\n');
      for (const size of SIZES) {
        score(`brief ${BRIEF_BUDGETS[size]}`, await brief(size), wanted);
        score(`tail ${BRIEF_BUDGETS[size]}`, transcript.slice(-BRIEF_BUDGETS[size] * 4), wanted);
      }
    }
  }

  function turnNode({ prompt, text }: RawStep) {
    const matches = turns.filter(({ id }) => {
      const { time = 0, gist } = read!.session.spans.get(id)!.prompt!.entry;
      return (
        Math.abs(time - prompt!.time) < 50 || (!time && squash(text).startsWith(gist.slice(0, 20)))
      );
    });
    const same = matches.find(({ id }) =>
      read!.session.spans.get(id)!.prompt!.entry.gist.startsWith(squash(text).slice(0, 40)),
    );
    return (same ?? matches[0])?.id;
  }

  function compactionNode(step: RawStep) {
    const index = steps.filter(({ summary }) => summary).indexOf(step);
    return read?.session.nodes.filter(
      ({ kind, number }) => kind === 'compaction' && (number ?? '').split('.').length < 3,
    )[index]?.id;
  }
}

beforeAll(async () => {
  const names = readdirSync(sharedPath('samples'), { recursive: true, encoding: 'utf8' });
  for (const name of names.filter((one) => /^(?:claude-code|pi|codex)\b.*\.jsonl$/.test(one))) {
    await scoreLog(name, readFileSync(sharedPath('samples', name), 'utf8'));
  }
  const cell = ({ held, wanted }: { held: number; wanted: number }) =>
    wanted ? `${((100 * held) / wanted).toFixed(1)}% of ${wanted}` : '-';
  console.log(counts);
  console.table(
    Object.fromEntries(
      [...tallies].map(([name, row]) => [
        name,
        Object.fromEntries([...row].map(([measure, tally]) => [measure, cell(tally)])),
      ]),
    ),
  );
}, 600_000);

it('cuts at every prompt, within budget', () => {
  expect(counts).toMatchObject({ unmatched: 0, overBudget: 0 });
  expect(counts.cuts).toBeGreaterThan(300);
});

it.each<Measure>(['latest prompt', 'open todos', 'rejected calls'])(
  'always holds the %s at 2,000 tokens',
  (measure) => expect(share('brief 2000', measure)).toBe(1),
);

it.each<Measure>(['changed files', 'files used next'])(
  'holds 95 in 100 %s at 2,000 tokens',
  (measure) => expect(share('brief 2000', measure)).toBeGreaterThanOrEqual(0.95),
);

it.each(Object.values(BRIEF_BUDGETS))('beats the tail of the transcript at %i tokens', (budget) => {
  for (const measure of ['commands used next', 'identifiers used next'] as const) {
    expect(share(`brief ${budget}`, measure)).toBeGreaterThan(share(`tail ${budget}`, measure));
  }
});
