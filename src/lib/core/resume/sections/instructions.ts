import { clip } from '../../text/excerpt';
import { code } from '../../text/markdown';
import type { Conversation } from '../conversation';
import type { Section } from '../fit';
import { loadBodies, quoted, type Source } from '../source';

/** The body of the slash command that is the task in hand. Its name alone does not say what is left. */
export async function instructionsSection(
  { cut, load, words, budget }: Source,
  { exchanges, taskStart, bodies }: Conversation,
): Promise<Section[]> {
  const command = exchanges
    .slice(taskStart)
    .findLast(({ prompt }) => prompt.entry.input === 'command');
  if (!command) return [];
  // The body follows the command at once. A later one belongs to a skill that the agent called.
  const first = command.events.find(({ entry }) => entry.expands || entry.kind === 'call');
  const context = [
    ...(bodies.of(command.prompt, 'prompt')?.context ?? []),
    ...((await loadBodies(load, [first])).of(first, 'link')?.context ?? []),
  ];
  const body = context.find(({ source }) => source === 'expansion')?.text;
  if (!body) return [];
  const isOver = !cut.prompt && exchanges.at(-1)?.ending?.state === 'answered';
  const late = isOver ? 45 : 0;
  const item = quoted(
    body,
    [
      [7 + late, budget * 0.1],
      [22 + late, budget * 0.2],
      [48 + late, budget * 0.35],
    ],
    'instructions',
  );
  const name = code(clip(command.text.split(/\s/, 1)[0] ?? '', 20));
  const lead = isOver ? undefined : words.instructionsLead;
  return [{ title: `${words.instructions} ${name}`, lead, layout: 'blocks', items: [item] }];
}
