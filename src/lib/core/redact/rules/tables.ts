import { endOf, lineBefore, lineEnd, type Rule, type Span } from '../rule';
import { isExpression, looksMadeUp } from '../values';
import { isSecretValue } from './literal';
import { meaningOf } from './names';

const CELL_END = /s?["*`]{0,2} {0,60}(?:[,|│\t]|\r?\n)/y;
const HEADER = /^[\w \t"*`,|│→+.()/:-]+\r?$/;
const MAX_HEADER = 400;

/** The cells of a line, without the blanks and quotes around them. */
function cellsOf(text: string, start: number, end: number, delimiter: string): Span[] {
  let opens = start;
  return text
    .slice(start, end)
    .split(delimiter)
    .map((cell) => {
      const value = cell.trim().replace(/^["`*]{1,2}|["`*]{1,2}$/g, '');
      const at = opens + cell.indexOf(value);
      opens += cell.length + 1;
      return { start: at, end: at + value.length };
    });
}

/** A column of secrets in CSV, a Markdown table or a database client's output. */
const column: Rule = {
  triggers: ['password', 'passwd', 'secret', 'token', 'api_key', 'api key', 'apikey', 'access key'],
  find(text, trigger, found) {
    if (endOf(CELL_END, text, trigger.end) < 0) return 0;
    const start = trigger.start - lineBefore(text, trigger.start, MAX_HEADER).length;
    let end = lineEnd(text, trigger.end);
    const header = text.slice(start, end);
    const delimiter =
      header.length > MAX_HEADER
        ? undefined
        : ['|', '│', ',', '\t'].find((candidate) => header.includes(candidate));
    // A space after a comma, or a comma at the end, means a list in code and not a CSV header.
    if (!delimiter || !HEADER.test(header) || /, |,\r?$/.test(header)) return end;
    const meanings = cellsOf(text, start, end, delimiter).map((cell) => {
      const name = text.slice(cell.start, cell.end);
      return name.split(' ').length <= 3 && !/[:(]/.test(name) ? meaningOf(name) : undefined;
    });
    if (!meanings.some(Boolean) || (delimiter === '\t' && /^\s*\d+\t|^\s*\S+$/.test(header)))
      return end;
    const headerEnd = end;
    while (end < text.length) {
      const next = lineEnd(text, end + 1);
      const cells = cellsOf(text, end + 1, next, delimiter);
      if (cells.length !== meanings.length && !/[-─=]{4}/.test(text.slice(end, next))) break;
      cells.forEach((cell, index) => {
        const meaning = meanings[index];
        const value = text.slice(cell.start, cell.end);
        const isData =
          (looksMadeUp(value) || delimiter === ',') && !value.includes(' ') && !isExpression(value);
        if (meaning && isData && isSecretValue(value, meaning))
          found.push({ ...cell, kind: meaning.kind });
      });
      end = next;
    }
    return Math.max(end, headerEnd);
  },
};

export const tables: Rule[] = [column];
