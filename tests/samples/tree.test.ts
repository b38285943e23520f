import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { groupBy } from '../../src/lib/core/model/groups';
import { asName } from '../../src/lib/core/tree/labels';
import { readSessions, sourceAt } from '../support/read';
import { sharedPath } from '../support/shared';

const HEADINGS = ['chapter', 'turn', 'phase'];

it('keeps lists short, and names nine in ten commits above the steps', async () => {
  const paths = readdirSync(sharedPath('samples'), { recursive: true, encoding: 'utf8' });
  let [commits, named] = [0, 0];
  for (const path of paths.filter((one) => one.endsWith('.jsonl'))) {
    for (const { session } of await readSessions([sourceAt(sharedPath('samples', path), path)])) {
      const logged = session.nodes.filter(({ kind }) => kind !== 'option' && kind !== 'topic');
      for (const children of groupBy(logged, ({ parent }) => parent).values())
        expect(children.length, path).toBeLessThanOrEqual(15);
      const said = logged
        .flatMap(({ kind, label, hint }) => (HEADINGS.includes(kind) ? [label, hint] : []))
        .join('\n')
        .toLowerCase();
      for (const { subject } of logged[0].commits ?? []) {
        commits++;
        if (subject && said.includes(asName(subject).toLowerCase())) named++;
      }
    }
  }
  console.log(`${named} of ${commits} commits are named above the steps`);
  expect(named / commits).toBeGreaterThanOrEqual(0.9);
}, 120_000);
