import { materialTitle } from '../model/event-text';
import { code, fence, inline, quote } from '../text/markdown';
import { formatDuration } from '../text/format';
import type { CallLine } from '../transcript/calls';
import type { Part } from '../transcript/parts';
import { describeImage, isOutput, titleOf } from '../transcript/titles';
import type { Item, SaidEvent } from '../transcript/transcript';
import { recapLine, type RecapSection } from '../view/recap';
import type { Section } from './document';

const DEEPEST_HEADING = 6;

const list = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');

function partBlocks(part: Part): string[] {
  switch (part.kind) {
    case 'markdown':
    case 'plain':
      return [quote(part.text)];
    case 'terminal':
      return [fence(part.text)];
    case 'diff':
      return [fence(part.text, 'diff')];
    case 'code':
      return [fence(part.text, part.language?.match(/^\w{1,12}$/)?.[0])];
    case 'arguments':
      return [fence(part.args.map(({ name, value }) => `${name}: ${value}`).join('\n'))];
    case 'todos':
      return [
        list(
          part.todos.map(
            ({ id, text = `Task ${id}`, status }) =>
              `[${status === 'done' ? 'x' : ' '}] ${inline(text)}`,
          ),
        ),
      ];
    case 'question': {
      const { question, answer } = part;
      const options = question.options.map(({ label, description }) =>
        inline(description ? `${label}: ${description}` : label),
      );
      return [
        quote(question.text),
        list(options),
        answer ? `Answer: ${inline(answer)}` : 'Not answered.',
      ];
    }
    case 'images':
      return part.images.map((image) => inline(describeImage(image)));
    case 'remark':
      return [part.text];
  }
}

function callText({ tool, subject, status, durationMs }: CallLine): string {
  const duration = durationMs === undefined ? '' : `, ${formatDuration(durationMs)}`;
  return `**${inline(tool) || 'Call'}** ${subject && `${code(subject)} `}(${status}${duration})`;
}

function saidBlocks(said: SaidEvent): string[] {
  const images = ('images' in said && said.images) || [];
  const title = titleOf(said) ?? (said.kind === 'reply' && 'Agent');
  return [
    title ? `**${title}**` : '',
    said.text.trim() && (isOutput(said) ? fence(said.text) : quote(said.text)),
    ...((said.kind === 'prompt' && said.material) || []).flatMap((piece) => [
      inline(materialTitle(piece)),
      piece.text.trim() && fence(piece.text),
    ]),
    ...partBlocks({ kind: 'images', images }),
  ];
}

/** Calls without a body gather into one list. */
function itemBlocks(items: Item[]): string[] {
  const blocks: string[] = [];
  let calls: string[] = [];
  for (const item of items) {
    if (item.line && !item.body) {
      calls.push(callText(item.line));
      continue;
    }
    blocks.push(list(calls));
    calls = [];
    if (!item.line) blocks.push(...saidBlocks(item.said));
    else {
      blocks.push(callText(item.line));
      for (const part of item.body?.main ?? [])
        blocks.push(part.title ? `${inline(part.title)}:` : '', ...partBlocks(part));
    }
  }
  return blocks.concat(list(calls));
}

export const recapBlocks = (recap: RecapSection[]): string[] =>
  recap.flatMap(({ title, items }) => [
    `**${title}**`,
    list(items.map((item) => inline(recapLine(item)))),
  ]);

/** The summary alone, for a pull request or a hand-over note. */
export const recapMarkdown = (title: string, recap: RecapSection[]): string =>
  `${[`# ${inline(title)}`, ...recapBlocks(recap)].join('\n\n')}\n`;

/** The heading first. All log text is quoted or fenced, so none can act on the document around it. */
export const sectionBlocks = ({
  depth,
  heading,
  facts,
  recap = [],
  summary,
  text,
  items,
}: Section): string[] =>
  [
    `${'#'.repeat(Math.min(depth + 1, DEEPEST_HEADING))} ${inline(heading)}`,
    inline(facts.join(' · ')),
    ...recapBlocks(recap),
    summary ? `**Summary written by a model**\n\n${quote(summary)}` : '',
    text ? quote(text) : '',
    ...itemBlocks(items),
  ].filter(Boolean);

export const documentMarkdown = (sections: Section[]): string =>
  `${sections.flatMap(sectionBlocks).join('\n\n')}\n`;
