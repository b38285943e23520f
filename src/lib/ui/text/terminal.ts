import Anser from 'anser';
import { escapeHtml, textHtml } from './html';

/* eslint-disable no-control-regex -- terminal escapes are control characters */
/** Window titles and hyperlinks, which carry no text of the output. */
const SYSTEM_COMMAND = /\x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)/g;

/** A progress bar redraws its line after a carriage return; only the last state is kept. */
const lastDrawn = (line: string): string => line.split('\r').findLast(Boolean) ?? '';

/** Colours become the theme's own, so that they read on light and dark. */
export function terminalHtml(output: string): string {
  const text = output.replace(SYSTEM_COMMAND, '').split('\n').map(lastDrawn).join('\n');
  return Anser.ansiToJson(text, { use_classes: true, remove_empty: true })
    .map(({ content, fg, bg, decorations }) => {
      const colour = /red|green|yellow|blue|magenta|cyan|bright-black/.exec(`${bg} ${fg}`)?.[0];
      const look = [colour ?? [], decorations].flat().map((name) => `ansi-${name}`);
      const html = textHtml(content);
      return look.length ? `<span class="${escapeHtml(look.join(' '))}">${html}</span>` : html;
    })
    .join('');
}
