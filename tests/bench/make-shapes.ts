import { mkdirSync, writeFileSync } from 'node:fs';
import { ClaudeLog } from '../support/claude-log';

/** Writes one session of some size into a folder. Each ends with a turn that mentions a test. */
type Shape = (folder: string, size: number) => void;

function save(folder: string, log: ClaudeLog) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${log.sessionId}.jsonl`, String(log));
}

const begin = () => new ClaudeLog().turn('Look through the shop and say what needs work');

function finish(folder: string, log: ClaudeLog) {
  log.prompt('Add a changelog and test it');
  log.call('Write', { file_path: '/home/dev/shop/CHANGELOG.md', content: '# Changes\n' });
  log.result('Created.', { details: { type: 'create' } });
  save(folder, log.run('npm test', '12 passed').reply('The tests pass.'));
}

function work(log: ClaudeLog, step: number) {
  if (step % 3 === 0) return log.edit(`/home/dev/shop/module-${step % 300}.ts`);
  if (step % 3 === 1) return log.run(`rg -n price${step} src`, `src/cart.ts:${step}: price`);
  return step % 21 === 2 ? log.run('npm test', '1 failed', true) : log.run('npm test', '12 passed');
}

const turns: Shape = (folder, size) => {
  const log = begin();
  for (let turn = 0; turn < size; turn++)
    work(log.prompt(`Tidy module ${turn} and test it`), turn).reply(
      `Module ${turn} is tidy:\n\n- \`total()\` rounds once\n- the **tax** is kept apart`,
    );
  finish(folder, log);
};

const steps: Shape = (folder, size) => {
  const log = begin().prompt('Move every module to the new price type');
  for (let step = 0; step < size; step++) work(log.say(`Now I will check module ${step}.`), step);
  finish(folder, log.reply('All modules use the new type.'));
};

const subagents: Shape = (folder, size) => {
  mkdirSync(`${folder}/session-1/subagents`, { recursive: true });
  const log = begin();
  for (let index = 0; index < size; index++) {
    const agentId = `a${index}`;
    if (index % 100 === 0) log.prompt(`Review batch ${index / 100}`);
    const prompt = `Find the callers of price${index}`;
    log.call('Agent', { description: prompt, prompt }).result('None.', { details: { agentId } });
    const helper = new ClaudeLog('session-1', { isSidechain: true, agentId }).prompt(prompt);
    work(helper, index).reply('None.');
    writeFileSync(`${folder}/session-1/subagents/agent-${agentId}.jsonl`, String(helper));
  }
  finish(folder, log.reply('Nothing calls them.'));
};

/** Each fork is a file of its own that repeats the history up to one of twenty turns. */
const forks: Shape = (folder, size) => {
  const log = begin();
  const lengths = Array.from({ length: 20 }, (_, turn) => {
    return work(log.prompt(`Tidy module ${turn}`), turn).reply('It is tidy.').records.length;
  });
  for (let index = 0; index < size; index++) {
    const fork = new ClaudeLog(`fork-${index}`).wait(600 + index);
    const { sessionId } = fork;
    for (const record of log.records.slice(0, lengths[index % 20]))
      fork
        .raw({ ...record, sessionId, forkedFrom: { sessionId: log.sessionId } })
        .from(record.uuid);
    save(folder, work(fork.prompt(`Try approach ${index}`), index).reply('That works too.'));
  }
  finish(folder, log);
};

const edits: Shape = (folder, size) => {
  const path = '/home/dev/shop/prices.ts';
  const line = (index: number, price: number) => `export const price${index} = ${price};`;
  const content = Array.from({ length: 2000 }, (_, index) => `${line(index, 0)}\n`).join('');
  const log = begin().prompt('Write the price list').call('Write', { file_path: path, content });
  log.result('Created.', { details: { type: 'create' } });
  for (let edit = 0; edit < size; edit++) {
    if (edit % 10 === 0) log.reply('Those are set.').prompt(`Set the prices of aisle ${edit / 10}`);
    const index = (edit * 7) % 2000;
    log.say(`Setting price ${index}.`).edit(path, line(index, 0), line(index, edit + 1));
  }
  finish(folder, log.reply('All are set.'));
};

const output: Shape = (folder, megabytes) => {
  const line = (index: number) =>
    `[${index}] compiled src/module-${index % 977}.ts in ${index % 89} ms`;
  const lines = Array.from({ length: megabytes * 22_000 }, (_, index) => line(index));
  finish(folder, begin().prompt('Build it').run('make', lines.join('\n')).reply('It builds.'));
};

/** By what is counted: the writer and a usual size. Each is also timed at ten times that. */
export const SHAPES: Record<string, [Shape, number]> = {
  turns: [turns, 1000],
  steps: [steps, 500],
  subagents: [subagents, 300],
  forks: [forks, 100],
  edits: [edits, 50],
  megabytes: [output, 5],
};
