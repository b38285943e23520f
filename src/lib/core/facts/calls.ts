import { digest } from '../model/digest';
import type { ChangeSummary, Check, Command, GitAct } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { changesOf, isCheck } from './checks';
import { onlyLooks, purposeOf, statementsOf } from './shell';

/** What one call did. The call's result is the event that proves it. */
export interface CallFacts {
  commands: Command[];
  check?: Check;
  /** Set for a failure that matters. A search without a match and a user's refusal are none. */
  failure?: { message: string };
  git: GitAct[];
  /** What it really changed. */
  changes: ChangeSummary[];
}

export function factsOf(call: LinkedEvent): CallFacts {
  const { meaning, gist } = call.entry;
  const result = call.result?.entry;
  const commands = (meaning === 'run' ? statementsOf(gist) : []).map((statement): Command => ({
    text: statement.text,
    name: purposeOf(statement),
    purpose: isCheck(statement.bare) ? 'test' : onlyLooks(statement) ? 'look' : 'other',
    folder: statement.folder,
    ownsExit: !statement.masked,
  }));
  const facts: CallFacts = { commands, git: [], changes: changesOf(call) };
  if (!result || result.status === 'denied' || result.status === 'cancelled') return facts;
  const checks = commands.filter(({ purpose }) => purpose === 'test');
  const failed = result.status !== 'ok' || Boolean(checks.length && result.tally?.failed);
  if (checks.length) {
    const command = checks.map(({ text }) => text).join(' && ');
    const isProven = !result.background && (result.tally || checks.every((one) => one.ownsExit));
    const outcome = failed ? 'failed' : isProven ? 'passed' : 'unknown';
    facts.check = { kind: 'test', outcome, command, key: digest(command), ...result.tally };
  }
  const looked = commands.length && commands.every(({ purpose }) => purpose === 'look');
  if (failed && !looked) facts.failure = { message: result.gist };
  if (result.commit && gist.includes('git'))
    facts.git.push({ action: 'commit', hash: result.commit, subject: result.gist });
  return facts;
}
