import { textHtml } from './html';

const LOOKS: Partial<Record<string, string>> = { '+': 'added', '-': 'removed', '@': 'hunk' };

/** Each line keeps its sign, so that colour is not the only cue. */
export const diffHtml = (diff: string): string =>
  diff
    .replace(/^@@\n/, '')
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => {
      const html = line === '@@' ? '⋯' : textHtml(line);
      return `<span class="line ${LOOKS[line.charAt(0)] ?? ''}">${html}\n</span>`;
    })
    .join('');
