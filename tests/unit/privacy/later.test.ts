import { expect, it } from 'vitest';
import { ClaudeLog } from '../../support/claude-log';
import { source } from '../../support/read';
import { KeptLibrary } from '../../support/upkeep';

it('keeps found and selected values out of a restored library', async () => {
  const library = new KeptLibrary();
  const log = new ClaudeLog().turn('Set up Quokkaburg with DB_PASSWORD=kestrel-maple-77x');
  await library.import([source(`${log}`)]);
  await library.sweep({ words: ['Quokkaburg'] });
  const backup = await library.backup();
  expect(backup).not.toMatch(/quokka|kestrel/i);

  const restored = new KeptLibrary();
  await restored.restore(backup);
  await restored.import([source(`${log.turn('Try kestrel-maple-77x in Quokkaburg')}`)]);
  const stored = JSON.stringify(restored.content());
  expect(stored).toContain('Try [REDACTED:password#1] in [REDACTED:word#1]');
  expect(stored).not.toMatch(/quokka|kestrel/i);
});
