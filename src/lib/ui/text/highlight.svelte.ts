import { findPlaceholders } from '$lib/core/redact/placeholder';
import type { lowlight } from './grammars';
import { escapeHtml, textHtml } from './html';

type Highlighter = typeof lowlight;
type Syntax = ReturnType<Highlighter['highlight']>['children'];

/** Grammars can take far more than linear time, above all on one long line. */
const MOST_HIGHLIGHTED = 16_000;
const LONGEST_LINE = 600;

let highlighter: Highlighter | undefined = $state.raw();
let loading: Promise<unknown> | undefined;

/** Replaces each `[REDACTED:…]` during highlighting, so that no grammar splits one into tokens. */
const STAND_IN = '\uFFFC';

function highlighted(text: string, language: string, { highlight }: Highlighter): string {
  const held: string[] = [];
  let code = '';
  let from = 0;
  for (const { index, length } of findPlaceholders(text)) {
    code += text.slice(from, index) + STAND_IN;
    from = index + length;
    held.push(text.slice(index, from));
  }
  const draw = (nodes: Syntax): string =>
    nodes
      .map((node) => {
        if (node.type === 'text')
          return textHtml(node.value.replaceAll(STAND_IN, () => held.shift() ?? ''));
        if (node.type !== 'element') return '';
        const look = escapeHtml(String(node.properties.className).replaceAll(',', ' '));
        return `<span class="${look}">${draw(node.children)}</span>`;
      })
      .join('');
  return draw(highlight(language, code + text.slice(from)).children);
}

/** Plain at first; whatever reads it draws again once the grammars have loaded. */
export function codeHtml(text: string, language: string | undefined): string {
  const suits =
    language &&
    text.length <= MOST_HIGHLIGHTED &&
    !text.includes(STAND_IN) &&
    text.split('\n').every((line) => line.length <= LONGEST_LINE);
  if (!suits) return textHtml(text);
  loading ??= import('./grammars').then((grammars) => (highlighter = grammars.lowlight));
  return highlighter?.registered(language)
    ? highlighted(text, language, highlighter)
    : textHtml(text);
}
