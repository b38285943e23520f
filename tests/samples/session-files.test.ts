import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { TARGETS, type Target } from '../../src/lib/core/session-files/agents';
import { HISTORY_TOKENS } from '../../src/lib/core/session-files/trim';
import { cutAt } from '../../src/lib/core/tree/cut';
import { expectHistory, expectValid, partsOf, requestIn } from '../support/model-request';
import { readSessions, sourceAt } from '../support/read';
import { fileAt } from '../support/session-file';
import { sharedPath } from '../support/shared';

const paths = Object.keys(
  JSON.parse(readFileSync(sharedPath('samples/expected.json'), 'utf8')).files,
);
const targets = Object.keys(TARGETS) as Target[];

it.each(paths)('%s gives sound session files at its start, middle and end', async (path) => {
  for (const opened of await readSessions([sourceAt(sharedPath('samples', path), path)])) {
    const { nodes } = opened.session;
    for (const [index, node] of [nodes[1], nodes[nodes.length >> 1], nodes[0]].entries()) {
      if (!node) continue;
      const file = await fileAt(opened, node.id, targets[(index + path.length) % targets.length]!);
      const parts = partsOf(requestIn(file.content));
      expectValid(parts);
      expect(file.tokens).toBeLessThanOrEqual(HISTORY_TOKENS);
      if (!file.shortened && !file.dropped)
        await expectHistory(parts, opened, cutAt(opened.session, node.id, 'continue').history);
    }
  }
});
