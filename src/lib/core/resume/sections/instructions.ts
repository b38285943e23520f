import type { LinkedEvent } from '../../model/session';
import { clip } from '../../text/excerpt';
import { code } from '../../text/markdown';
import type { Conversation } from '../conversation';
import type { Section } from '../fit';
import { loadBodies, quoted, type Source } from '../source';

/** A fork is cut before its prompt, but a command's body is part of that prompt. */
function bodyAfter(prompt: LinkedEvent): LinkedEvent | undefined {
  const onward = ({ after }: LinkedEvent): LinkedEvent | undefined =>
    after.find(({ entry }) => entry.kind === 'link' && !entry.private);
  let link = onward(prompt);
  while (link && !link.entry.expands) link = onward(link);
  return link;
}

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
  const first =
    command.prompt === cut.prompt
      ? bodyAfter(command.prompt)
      : command.events.find(({ entry }) => entry.expands || entry.kind === 'call');
  const context = [
    ...(bodies.of(command.prompt, 'prompt')?.context ?? []),
    ...((await loadBodies(load, [first])).of(first, 'link')?.context ?? []),
  ];
  const body = context.find(({ source }) => source === 'expansion')?.text;
  if (!body) return [];
  const isOver = !cut.prompt && exchanges.at(-1)?.ending?.state === 'answered';
  const late = !isOver ? 0 : command === exchanges.at(-1) ? 32 : 45;
  const item = quoted(
    body,
    [
      // Its opening often holds the command's arguments.
      [isOver ? late - 10 : 7, budget * 0.025],
      [7 + late, budget * 0.12],
      [13 + late, budget * 0.16],
      [26 + late, budget * 0.24],
      [48 + late, budget * 0.35],
    ],
    'instructions',
  );
  const name = code(clip(command.text.split(/\s/, 1)[0] ?? '', 20));
  const lead = isOver ? undefined : words.instructionsLead;
  return [{ title: `${words.instructions} ${name}`, lead, layout: 'blocks', items: [item] }];
}
