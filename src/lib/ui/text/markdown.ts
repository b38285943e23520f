import MarkdownIt from 'markdown-it';
import { hasPlaceholder } from '$lib/core/redact/placeholder';
import { stripTerminalCodes } from '$lib/core/text/shorten';
import { codeHtml } from './highlight.svelte';
import { escapeHtml, textHtml } from './html';

const SAFE_LINK = /^(?:https?:\/\/|mailto:)/i;
const TASK = /^\[([ xX])\] /;

const markdown = new MarkdownIt({ html: false, linkify: true, breaks: true, maxNesting: 20 });
// A file such as setup.py is no web address.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// A link definition such as `[a]: b` renders as nothing, so it could hide a line of the log.
markdown.disable('reference');

markdown.core.ruler.push('tasks', ({ tokens, Token }) => {
  tokens.forEach(({ children }, index) => {
    const first = children?.[0];
    const opensItem = first?.type === 'text' && tokens[index - 2]?.type === 'list_item_open';
    const state = opensItem && TASK.exec(first.content)?.[1];
    if (!state) return;
    first.content = first.content.replace(TASK, '');
    children?.unshift(Object.assign(new Token('task', '', 0), { info: state.trim() }));
    tokens[index - 2]?.attrSet('class', 'task');
  });
});

/** A link to a file, or one with a redacted part, cannot be followed. Its target shows as a tooltip. */
function linkOpening(target: unknown): string {
  const address = String(target);
  const href = escapeHtml(address);
  return SAFE_LINK.test(address) && !hasPlaceholder(markdown.normalizeLinkText(address))
    ? `<a href="${href}" title="${href}" target="_blank" rel="noopener noreferrer">`
    : `<a title="${href}">`;
}

const { rules } = markdown.renderer;
rules.text = (tokens, index) => textHtml(tokens[index]?.content ?? '');
rules.code_inline = (tokens, index) => `<code>${textHtml(tokens[index]?.content ?? '')}</code>`;
rules.fence = rules.code_block = (tokens, index) => {
  const { content = '', info = '' } = tokens[index] ?? {};
  return `<pre class="log-block">${codeHtml(content.trimEnd(), info.trim().split(/\s/, 1)[0])}</pre>`;
};
rules.link_open = (tokens, index) => linkOpening(tokens[index]?.attrGet('href'));
rules.image = (tokens, index) => {
  const name = textHtml(tokens[index]?.content ?? '');
  return `${linkOpening(tokens[index]?.attrGet('src'))}[image${name && `: ${name}`}]</a>`;
};
rules.task = (tokens, index) =>
  tokens[index]?.info
    ? '<input type="checkbox" disabled checked aria-label="Done">'
    : '<input type="checkbox" disabled aria-label="Not done">';
// A log's headings are not the page's.
rules.heading_open = (tokens, index) => `<p class="heading ${tokens[index]?.tag}">`;
rules.heading_close = () => '</p>';
rules.table_open = () => '<div class="table" tabindex="0"><table>';
rules.table_close = () => '</table></div>';

/** A few kilobytes of table can stand for many thousands of cells. */
const MOST_TOKENS = 6000;

export function markdownHtml(given: string): string {
  const text = stripTerminalCodes(given);
  const tokens = markdown.parse(text, {});
  const count = tokens.reduce((sum, { children }) => sum + 1 + (children?.length ?? 0), 0);
  return count > MOST_TOKENS
    ? `<pre class="log-block">${textHtml(text)}</pre>`
    : markdown.renderer.render(tokens, markdown.options, {});
}
