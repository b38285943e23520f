import { makeBrief } from '$lib/core/resume/brief';
import type { BriefRequest } from '$lib/core/resume/request';
import type { ClaudeLog } from '../../support/claude-log';
import { outgoingOf } from '../../support/outgoing';
import { readSession, source } from '../../support/read';

export const at = (path: string) => `/home/dev/shop/${path}`;

/** A session from some logs, with briefs by node number or id. */
export async function open(...logs: (ClaudeLog | string)[]) {
  const read = await readSession(logs.map((log, index) => source(String(log), `${index}.jsonl`)));
  const { session, load } = read;
  const out = await outgoingOf(read, 'agent');
  const id = (name: string) => session.nodes.find(({ number }) => number === name)?.id ?? name;
  const brief = async (node = 'session', request: Partial<BriefRequest> = {}) => {
    const whole = {
      node: id(node),
      mode: 'continue',
      size: 'standard',
      language: 'auto',
      ...request,
    } as const;
    return (await makeBrief(out, whole)).markdown;
  };
  return { session, load, out, id, brief };
}

/** The text under a heading, or nothing if the brief has none. */
export const section = (markdown: string, title: string) =>
  markdown
    .split(/^## /m)
    .find((part) => part.startsWith(title))
    ?.replace(/\n\n\(coppice origin.*/, '') ?? '';

export const STORES = {
  questions: [
    {
      question: 'Which store?',
      options: [
        { label: 'Redis (Recommended)', description: 'Fast. Pros: shared. Cons: a server.' },
        { label: 'SQLite', description: 'One file.' },
      ],
    },
  ],
};

export const askStore = (log: ClaudeLog, answer: string) =>
  log
    .call('AskUserQuestion', STORES)
    .result('Answered.', { details: { ...STORES, answers: { 'Which store?': answer } } });
