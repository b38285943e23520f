import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { makeBrief } from '$lib/core/resume/brief';
import { BRIEF_BUDGETS, type BriefSize } from '$lib/core/resume/request';
import { outgoingOf } from '../support/outgoing';
import { readSessions, source } from '../support/read';
import { sharedPath } from '../support/shared';

/** A cut with model-labelled facts. A brief holds a fact if it has one of the fact's phrases. */
interface Cut {
  log: string;
  mode: 'continue' | 'fork';
  turn: string;
  facts: { kind: string; says: string; any: string[] }[];
}

const SIZES = Object.keys(BRIEF_BUDGETS) as BriefSize[];
const plain = (text: string) => text.replace(/^> ?/gm, '').replace(/\s+/g, '').toLowerCase();
const scored: { size: BriefSize; kind: string; isHeld: boolean }[] = [];
let overBudget = 0;

function share(size: BriefSize, kind?: string) {
  const facts = scored.filter((one) => one.size === size && (!kind || one.kind === kind));
  return facts.filter(({ isHeld }) => isHeld).length / facts.length;
}

beforeAll(async () => {
  const cuts: Cut[] = JSON.parse(readFileSync(sharedPath('samples', 'brief-facts.json'), 'utf8'));
  for (const { log, mode, turn, facts } of cuts) {
    const text = readFileSync(sharedPath('samples', log), 'utf8');
    const [read] = await readSessions([source(text, basename(log))]);
    const out = await outgoingOf(read!, 'agent');
    const node = read!.session.nodes.find(({ number }) => number === turn)!.id;
    for (const size of SIZES) {
      const { markdown, tokens } = await makeBrief(out, { node, mode, size, language: 'en' });
      if (tokens > BRIEF_BUDGETS[size]) overBudget++;
      for (const { kind, any } of facts)
        scored.push({
          size,
          kind,
          isHeld: any.some((one) => plain(markdown).includes(plain(one))),
        });
    }
  }
  console.table(SIZES.map((size) => ({ size, facts: share(size), rules: share(size, 'rule') })));
}, 600_000);

it('keeps every brief within its size', () => expect(overBudget).toBe(0));

it('holds what a fresh agent must know at the standard size', () => {
  expect(share('standard')).toBeGreaterThanOrEqual(0.92);
  expect(share('standard', 'rule')).toBeGreaterThanOrEqual(0.95);
});
