import fc from 'fast-check';
import { expect, it } from 'vitest';
import { drawSession } from '../../../src/lib/core/tree/build';
import { loadThreads } from '../../../src/lib/core/chunks/load-threads';
import { skeletonOf, type Skeleton } from '../../../src/lib/core/tree/skeleton';
import { ClaudeLog } from '../../support/claude-log';
import { MemoryLibrary, readSession, source } from '../../support/read';
import { anyLog } from '../../support/scripts';

it('lengthens a tree in place to just what a whole reading gives', async () => {
  let inPlace = 0;
  const property = fc.asyncProperty(
    anyLog,
    fc.infiniteStream(fc.integer({ min: 1, max: 9 })),
    async (lines, strides) => {
      const library = new MemoryLibrary();
      const readOn = library.follow();
      let skeleton: Skeleton | undefined;
      for (let count = 0; count < lines.length;) {
        count += strides.next().value;
        const text = lines.slice(0, count).join('');
        const { summaries: sessions } = await readOn(source(text));
        const earlier = skeleton;
        skeleton = skeletonOf(
          await loadThreads([...library.threads.values()], library, earlier?.loaded),
          earlier,
        )!;
        if (skeleton === earlier) inPlace++;
        const whole = (await readSession(text)).session;
        expect(drawSession(skeleton).nodes).toEqual(whole.nodes);
        expect(sessions).toEqual([whole.summary]);
      }
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 25 });
  expect(inPlace).toBeGreaterThan(50);
});

it('folds the many small chunks of a followed file, and loses nothing', async () => {
  const library = new MemoryLibrary();
  const readOn = library.follow();
  const log = new ClaudeLog();
  for (let index = 0; index < 100; index++) {
    const file = source(String(log.turn(`Request ${index}`)));
    await readOn(file);
  }
  expect(library.chunks.size).toBeLessThan(64);
  expect((await library.sessions())[0].session.nodes).toEqual(
    (await readSession(String(log))).session.nodes,
  );
});
