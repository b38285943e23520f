import { code, fence, inline, quote } from '../text/markdown';
import { formatDuration } from '../text/format';
import { oneLine } from '../text/shorten';
import type { ComparedFile, Comparison, NodeName, Side } from './compare';

const named = ({ number, label }: NodeName): string =>
  inline(number ? `${number} · ${label}` : label);

const total = (side: Side, key: 'added' | 'removed'): number =>
  side.files.reduce((sum, file) => sum + file[key], 0);

/** The figures of a side, by name, as the page and the Markdown both show them. */
export const figuresOf = (side: Side): [name: string, value: string][] => [
  ['Prompts', side.prompts.length.toLocaleString('en')],
  ['Tool calls', side.calls.toLocaleString('en')],
  ['Failed or rejected', side.failures.length.toLocaleString('en')],
  ['Files changed', side.files.length.toLocaleString('en')],
  ['Lines', `+${total(side, 'added')} −${total(side, 'removed')}`],
  ['Output tokens', side.outputTokens.toLocaleString('en')],
  ['Time', side.durationMs === undefined ? '–' : formatDuration(side.durationMs)],
];

export const RELATIONS: Record<Comparison['relation'], string> = {
  same: 'A and B end at the same point.',
  'a-first': 'B goes on from A.',
  'b-first': 'A goes on from B.',
  branches: 'A and B are on different branches.',
};

function fileBlocks({
  name,
  action,
  added,
  removed,
  diff,
  isCut,
  note,
  onBothSides,
}: ComparedFile): string[] {
  const notes = [
    action === 'delete' ? 'deleted' : `+${added} −${removed}`,
    onBothSides && 'changed on both sides',
    isCut && 'only the start is shown',
  ];
  const title = `${code(name)} (${notes.filter(Boolean).join(', ')})`;
  return [note ? `${title} ${inline(note)}` : title, diff && fence(diff, 'diff')];
}

function sideBlocks(
  letter: string,
  { node, prompts, files, tools, failures, lastReply }: Side,
): string[] {
  const part = (title: string, blocks: string[]): string[] =>
    blocks.some(Boolean) ? [`### ${title}`, ...blocks] : [];
  const used = tools.map(
    ({ tool, calls, failed }) => `${code(tool)} × ${calls}${failed ? ` (${failed} failed)` : ''}`,
  );
  const failed = failures.map(
    ({ tool, subject, denied, message }) =>
      `- ${code(`${tool} ${subject}`)}: ${denied ? 'rejected' : 'failed'}${message && `, ${code(oneLine(message, 200))}`}`,
  );
  const blocks = [
    ...part(
      'Prompts',
      prompts.map(({ number, text }) => (number ? `Turn ${number}:\n` : '') + quote(text)),
    ),
    ...part('Files', files.flatMap(fileBlocks)),
    ...part('Tools', [used.join(', ')]),
    ...part('Failures', [failed.join('\n')]),
    ...part('Last reply', lastReply ? [quote(lastReply)] : []),
  ];
  return blocks.length ? [`## On the way to ${letter}: ${named(node)}`, ...blocks] : [];
}

export function comparisonMarkdown({ relation, partsAt, a, b }: Comparison): string {
  const parting = partsAt ? `They part after: ${named(partsAt)}` : 'They share no history.';
  const ofB = figuresOf(b);
  const rows = figuresOf(a).map(
    ([name, value], row) => `| ${name} | ${value} | ${ofB[row]?.[1]} |`,
  );
  const blocks = [
    '# Comparison',
    `- A: ${named(a.node)}\n- B: ${named(b.node)}`,
    RELATIONS[relation] + (relation === 'branches' ? ` ${parting}` : ''),
    ['| Since they part | A | B |', '| --- | ---: | ---: |', ...rows].join('\n'),
    ...sideBlocks('A', a),
    ...sideBlocks('B', b),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
