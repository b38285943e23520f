import MarkdownIt from 'markdown-it';
import { diffOf } from '../facts/diff';
import { materialTitle } from '../model/event-text';
import type { FileChange } from '../model/events';
import { printable } from '../text/markdown';
import { oneLine } from '../text/shorten';
import { NOTE_TITLES } from '../transcript/titles';
import { relativePath } from '../tree/work';
import type { ShareEvent } from '../model/share-file';

type EventOf<Kind> = ShareEvent & { kind: Kind };

// Addresses stay as they were written: the page links to nothing and loads nothing.
const markdown = new MarkdownIt({ html: false, breaks: true, maxNesting: 20 });
markdown.disable(['link', 'image', 'autolink', 'reference']);
const { rules } = markdown.renderer;
rules.heading_open = () => '<p class="heading">';
rules.heading_close = () => '</p>';
// The page's policy allows no style attribute, which is how columns are aligned.
rules.th_open = () => '<th>';
rules.td_open = () => '<td>';

export const escaped = (text: string): string => markdown.utils.escapeHtml(printable(text));

const prose = (text = ''): string => markdown.render(printable(text));
const block = (text = ''): string => (text.trim() ? `<pre>${escaped(text.trimEnd())}</pre>` : '');

const titled = (look: string, title: string, html: string): string =>
  html && `<div class="${look}"><p class="who">${title}</p>${html}</div>`;

const folded = (summary: string, html: string): string =>
  html
    ? `<details class="call"><summary>${summary}</summary>${html}</details>`
    : `<p class="call">${summary}</p>`;

function diffHtml(change: FileChange): string {
  if ((change.patch ?? change.before ?? change.after) === undefined) return '';
  const lines = diffOf(change)
    .split('\n')
    .map((line) => {
      const tone = line.startsWith('+') ? 'good' : line.startsWith('-') ? 'bad' : '';
      return tone ? `<span class="${tone}">${escaped(line)}</span>` : escaped(line);
    });
  return `<pre>${lines.join('\n')}</pre>`;
}

/** What drawing a call needs from the rest of the file. */
export interface Setting {
  folder?: string;
  /** By the id of the call's event. */
  results: Map<string, EventOf<'result'>>;
  outputs: Map<string | undefined, string | undefined>;
}

function callHtml(call: EventOf<'call'>, { results, outputs, folder }: Setting): string {
  const result = results.get(call.id);
  const { subject = '', tool = '', args = [], questions = [], todos } = call;
  const outcome = result?.status ?? 'ok';
  const status =
    outcome === 'ok'
      ? ''
      : outcome === 'unknown'
        ? ' (outcome unknown)'
        : ` <b class="bad">${outcome}</b>`;
  const near = relativePath(subject, folder);
  const line = oneLine(near, 200);
  const diffs = (result?.changes ?? call.changes ?? []).map(diffHtml).join('');
  const options = questions.map(
    ({ text, options }) =>
      `<p>${escaped(text)}</p><ul>${options
        .map(
          ({ label, description = '' }) => `<li><b>${escaped(label)}</b> ${escaped(description)}`,
        )
        .join('')}</ul>`,
  );
  const rest = args.filter(({ value }) => value !== subject && value !== call.text);
  const isDrawn = diffs || questions.length || todos;
  return folded(
    `<span class="tool">${escaped(tool)}</span> <code>${escaped(line)}</code>${status}`,
    [
      line === near ? '' : block(subject),
      prose(call.text),
      ...options,
      block(
        todos?.items.map(({ status, text, id }) => `${status ?? '-'}: ${text ?? id}`).join('\n'),
      ),
      diffs,
      isDrawn ? '' : block(rest.map(({ name, value }) => `${name}: ${value}`).join('\n')),
      titled('said', 'Answer', prose(result?.feedback ?? result?.answers?.join('\n'))),
      block(outputs.get(result?.fullOutput) ?? result?.text),
    ].join(''),
  );
}

/** An event as it reads in the conversation. A result stands with its call. */
export function eventHtml(event: ShareEvent, setting: Setting): string {
  switch (event.kind) {
    case 'prompt': {
      const text = event.text && `<p class="typed">${escaped(event.text)}</p>`;
      const material = (event.material ?? []).map((piece) =>
        folded(escaped(materialTitle(piece)), block(piece.text)),
      );
      return titled('said', event.subagent ? 'Task' : 'Prompt', (text ?? '') + material.join(''));
    }
    case 'reply':
    case 'topic':
      return event.text ? `<div class="prose">${prose(event.text)}</div>` : '';
    case 'thinking':
      return event.text ? folded('Thinking', prose(event.text)) : '';
    case 'call':
      return callHtml(event, setting);
    case 'compaction':
      return event.text ? folded('Summary', prose(event.text)) : '';
    case 'note':
      return event.text ? folded(NOTE_TITLES[event.note], block(event.text)) : '';
    default:
      return '';
  }
}
