import { describe, expect, it } from 'vitest';
import { makeBrief } from '$lib/core/resume/brief';
import { ClaudeLog } from '../../support/claude-log';
import { askStore, at, open, section } from './support';

const started = (prompt = 'Add a cart') => new ClaudeLog().prompt(prompt);
const briefOf = async (log: ClaudeLog, title: string) =>
  section(await (await open(log)).brief(), title);

describe('what a brief holds', () => {
  it('names the folder, the branch and the commits made', async () => {
    const log = started()
      .run('git commit -m cart', '[main 1a2b3c4] cart')
      .run('cat old.log', '[main 9999999] old');
    const brief = await (await open(log)).brief();
    expect(brief).toContain('start: folder `/home/dev/shop`. Last logged: branch `main`.\n');
    expect(brief.match(/`[\da-f]{7}`/g)).toEqual(['`1a2b3c4`']);
  });

  it('does not call a commit that it only went to the last one', async () => {
    const log = started()
      .run('git commit -m cart', '[main 1a2b3c4] cart')
      .run('git reset --hard 5d6e7f8', 'HEAD is now at 5d6e7f8 old');
    expect(await (await open(log)).brief()).toContain('At one point on commit `5d6e7f8`');
  });

  it('gives the question behind a bare answer', async () => {
    const log = new ClaudeLog()
      .turn('Add a cart', 'Should I drop the old table?')
      .turn('yes', 'Which store?\n1. Redis\n2. SQLite')
      .turn('2');
    const messages = await (await open(log)).brief();
    expect(messages).toContain('> Should I drop the old table?\n\nUser:\n> yes');
    expect(messages).toContain('> 2. SQLite\n\nUser:\n> 2');
  });

  it('keeps an early rule through a long session, and says what it left out', async () => {
    const filler = 'The page lists the orders with their totals. '.repeat(20);
    const log = new ClaudeLog()
      .turn('Add a cart')
      .turn(`${filler}Never touch the billing tables. ${filler}`);
    for (let turn = 0; turn < 90; turn++) log.turn(`Step ${turn}. ${filler}`);
    const brief = await (await open(log)).brief();
    for (const kept of ['Add a cart', 'Never touch the billing tables.', 'Step 89.'])
      expect(brief).toContain(kept);
    expect(brief).toMatch(/Left out for size: \d+ messages/);
  });

  it('never lists a rejected, failed or unanswered edit as a change', async () => {
    const log = started().edit(at('cart.ts'));
    log.call('Edit', { file_path: at('billing.ts') }).deny('Leave billing alone');
    log.call('Edit', { file_path: at('tax.ts') }).result('String not found', { error: true });
    log.call('Edit', { file_path: at('pending.ts') });
    const brief = await (await open(log)).brief();
    expect(section(brief, 'Files edited last').match(/\w+\.ts/g)).toEqual(['cart.ts']);
    expect(brief).toContain('User, refusing `Edit` `billing.ts`:\n> Leave billing alone');
    expect(brief.split('Leave billing alone')).toHaveLength(2);
    expect(section(brief, 'Recent failed calls')).toContain('`Edit` `tax.ts`: `String not found`');
  });

  it('takes the next message as the reason, and says when a later try went through', async () => {
    const log = started()
      .call('Edit', { file_path: at('a.ts') })
      .deny()
      .prompt('Use tabs')
      .edit(at('a.ts'));
    expect(await briefOf(log, 'Refusals')).toContain(
      'rejected (a later edit of the file went through); next message: “Use tabs”',
    );
  });

  it('drops a failure once the same thing worked', async () => {
    const log = started()
      .run('npm run seed --all', 'Error: no db', true)
      .run('terraform plan', 'Error: locked', true)
      .run('npm run seed');
    const failures = await briefOf(log, 'Recent failed calls');
    expect(failures).toContain('`terraform plan`: `Error: locked`');
    expect(failures).not.toContain('seed');
  });

  it('reports the last test, and flags edits after it', async () => {
    const log = started()
      .run('npm test | tail', 'FAIL cart\n3 passed, 2 failed')
      .run('npm run lint');
    expect(await briefOf(log, 'Last test')).toContain('`npm test`: FAILED, 3 passed, 2 failed.\n');
    expect(await briefOf(log, 'Commands')).not.toContain('npm test');
    expect(await briefOf(log.edit(at('a.ts')), 'Last test')).toContain(
      '2 failed. Changed since: `a.ts`.',
    );
  });

  it('does not call a piped test a success', async () => {
    expect(
      await briefOf(started().run('go test ./... | tail -3', 'panic: nil'), 'Last test'),
    ).toMatch(/not determined[^]*panic: nil/);
  });

  it('lists only the checks that passed, and how commits are made here', async () => {
    const log = started()
      .run('cd api && go build ./...', '')
      .run('man ssh', 'SSH(1)')
      .run('go vet ./cli/ | head', 'vet: cli/a.go:3:1: undefined: x')
      .run(
        'git commit --no-verify -m "$(cat <<EOF\nAdd a cart\nEOF\n)"',
        '[main 1a2b3c4] Add a cart',
      )
      .run('npm test', '2 passed');
    expect((await briefOf(log, 'Commands')).match(/^- .*/gm)).toEqual([
      '- `git commit --no-verify`',
      '- `go build ./...` (in `api`): passed',
    ]);
  });

  it('marks a changed file that a command then removed, until it is written again', async () => {
    const log = started()
      .edit(at('src/a.ts'))
      .edit(at('src/b.ts'))
      .edit(at('a.ts'))
      .run('cd src && rm -f a.ts && git mv b.ts c.ts')
      .edit(at('src/b.ts'));
    expect((await briefOf(log, 'Files edited last')).match(/\S+ \(deleted/g)).toEqual([
      '`src/a.ts` (deleted',
    ]);
  });

  it('replays todos along the path', async () => {
    const todos = (...statuses: string[]) => ({
      todos: statuses.map((status, index) => ({ content: `Todo ${index}`, status })),
    });
    const log = started()
      .call('TodoWrite', todos('pending', 'pending', 'pending', 'pending'))
      .result('ok');
    log.call('TodoWrite', todos('completed', 'in_progress', 'pending')).result('ok');
    for (const id of ['1', '2'])
      log.call('TaskCreate', {}).result('ok', { details: { task: { id, subject: `Task ${id}` } } });
    log.call('TaskUpdate', { taskId: '1', status: 'completed' }).result('ok');
    expect((await briefOf(log, 'Open todos')).trim()).toBe(
      'Open todos, as last seen\n- “Todo 1” (in progress)\n- “Todo 2”\n- “Task 2”',
    );
  });

  it('holds answers, the approved plan and the compaction summary, but no rejected plan', async () => {
    const log = askStore(started(), 'SQLite')
      .call('ExitPlanMode', { plan: 'Plan one' })
      .deny('Too big');
    log.call('ExitPlanMode', { plan: 'Plan two' }).result('Approved').compact('We built a cart.');
    const brief = await (await open(log)).brief();
    expect(brief).toContain('“Which store?” The user answered: “SQLite” (offered as “One file.”)');
    expect(section(brief, 'Approved plan')).toMatch(/> Plan two\n\n$/);
    expect(section(brief, 'Summary')).toContain('> We built a cart.');
  });

  it('explains placeholders only where there are some', async () => {
    const token = ['ghp', 'aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5'].join('_');
    expect(await (await open(started(`Use ${token}`))).brief()).toContain(
      'stands for a possible secret',
    );
    expect(await (await open(started())).brief()).not.toContain('possible secret');
  });

  it('follows the session’s language unless one is set, and keeps a goal whole', async () => {
    const { brief } = await open(started('장바구니를 추가해 주세요'));
    expect(await brief()).toContain('## 할 일');
    expect(await brief('1', { language: 'en', goal: 'Ship it' })).toContain(
      'next goal:\n> Ship it',
    );
  });

  it('falls back on gists where a shared tree has no text', async () => {
    const { out, load } = await open(started().edit(at('a.ts')).run('npm test', '2 passed'));
    const withoutTools: typeof load = (wanted) =>
      load(wanted.filter(({ entry }) => entry.kind === 'prompt'));
    const { markdown } = await makeBrief(
      { ...out, load: withoutTools },
      {
        node: 'session',
        mode: 'continue',
        size: 'short',
        language: 'en',
      },
    );
    expect(markdown).toMatch(/`npm test`: 2 passed[^]*`a\.ts`/);
  });
});

describe('where a brief is cut', () => {
  function branched() {
    const log = new ClaudeLog().turn('Add a cart', 'Cart added.');
    const fork = log.last;
    log.prompt('Try cookies').edit(at('cookie.ts')).reply('Cookies work.');
    log.from(fork).prompt('Try a database').edit(at('db.ts')).reply('The database works.');
    return log.turn('Too slow');
  }

  it('continues with nothing from later or from another branch but the labelled list', async () => {
    const brief = await (await open(branched())).brief('3');
    expect(brief).toContain('The database works.');
    expect(brief).not.toMatch(/cookies|Too slow/i);
    expect(section(brief, 'Changed after').match(/\w+\.ts/g)).toEqual(['cookie.ts']);
  });

  it('forks before the node and restates its prompt', async () => {
    const { brief } = await open(branched());
    const fork = await brief('3', { mode: 'fork' });
    expect(section(fork, 'Your task')).toContain('> Try a database');
    expect(section(fork, 'Last reply')).toContain('Cart added.');
    expect(fork).not.toMatch(/works|Too slow|## Files edited/);
    expect(section(await brief('3', { mode: 'fork', triedNext: true }), 'What was tried')).toMatch(
      /db\.ts[^]*The database works[^]*Too slow/,
    );
  });

  it('forks a step after the steps before it', async () => {
    const fork = await (
      await open(started().edit(at('a.ts')).say('Now b.').edit(at('b.ts')))
    ).brief('1.2', { mode: 'fork' });
    expect(section(fork, 'Files edited last').match(/\w+\.ts/g)).toEqual(['a.ts']);
    expect(fork).not.toContain('Now b.');
  });

  function delegated(details: object) {
    const log = started().call('Agent', { description: 'Find the bug', prompt: 'Look at tax' });
    const agent = new ClaudeLog('session-1', { isSidechain: true, agentId: 'a1' }).prompt(
      'Look at tax',
    );
    agent.edit(at('tax.ts')).reply('Rounding is wrong.');
    log
      .wait(5)
      .result('Rounding is wrong.', { details: { agentId: 'a1', ...details } })
      .reply('Noted.');
    return open(log, agent);
  }

  it('counts a finished subagent’s edits and report', async () => {
    const { brief } = await delegated({});
    expect(section(await brief(), 'Files edited last')).toContain('tax.ts');
    expect(section(await brief(), 'What subagents')).toContain('Rounding is wrong.');
    const inside = await brief('1.1.1');
    expect(inside).toMatch(/subagent \(by the agent\):\n> Look at tax[^]*Add a cart/);
    expect(inside).not.toMatch(/Rounding|Noted/);
  });

  it('knows nothing of a subagent that had not reported', async () => {
    const brief = await (await delegated({ status: 'async_launched' })).brief();
    expect(brief).toContain('no report to the agent is logged');
    expect(section(brief, 'Changed after')).toContain('tax.ts');
  });

  it('finds a background agent’s report by its task id', async () => {
    const log = started()
      .call('Agent', { description: 'Find the bug', prompt: 'Look at tax' })
      .result('Launched.', { details: { status: 'async_launched', agentId: 'a1' } })
      .prompt(
        '<task-notification><task-id>a1</task-id><tool-use-id>other</tool-use-id><status>completed</status><result>Rounding is wrong.</result></task-notification>',
      )
      .reply('Noted.');
    expect(await briefOf(log, 'What subagents')).toContain('Rounding is wrong.');
  });

  it('adds the user’s own nodes below a log node', async () => {
    const { brief } = await open(branched());
    const added = [{ label: 'Sessions', text: 'On the server' }, { label: 'Expiry' }];
    const fork = await brief('1', { mode: 'fork', added });
    expect(section(fork, 'Your task')).toContain('> Expiry');
    expect(fork).toMatch(/Cart added[^]*On the server/);
  });
});

describe('exploring an option', () => {
  const decided = () =>
    askStore(started(), 'SQLite').edit(at('sqlite.ts')).reply('Built on a file.');

  it('gives the new answer and not the old one', async () => {
    const { session, brief } = await open(decided());
    const option = session.nodes.find(({ kind }) => kind === 'option')!;
    const task = section(await brief(option.id), 'Your task');
    expect(task).toMatch(/Which store\?[^]*now answers:\n> Redis[^]*a server/);
    const other = await brief('1.1', { explore: { answer: 'Postgres', planOnly: true } });
    expect(other).toMatch(/> Postgres[^]*Plan only/);
    expect(other).not.toMatch(/SQLite|Built on/);
  });

  it('hangs the new session under the option, and does not quote the old brief in the next', async () => {
    const first = await open(decided());
    const option = first.session.nodes.find(({ kind }) => kind === 'option')!.id;
    const resumed = new ClaudeLog('session-2')
      .wait(60)
      .turn(`${await first.brief(option)}\nBe quick.`, 'On Redis now.');
    const { session, brief } = await open(decided(), resumed);
    const turn = session.nodes.find(({ parent }) => parent === option)!;
    const next = await brief(turn.id);
    expect(next).toMatch(/Add a cart[^]*Redis[^]*Be quick\.[^]*On Redis now\./);
    expect(next.match(/Handover|coppice origin|sqlite\.ts/g)).toHaveLength(3);
    expect(next).not.toContain('no answer found');
  });
});
