import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { code, fence, inline, printable, quote } from '$lib/core/text/markdown';

const markdown = new MarkdownIt({ html: true });
const hostile = fc
  .array(
    fc.constantFrom(
      ...[
        '`',
        '```',
        '~~~',
        '\n',
        '\r',
        '\n\n',
        '# ',
        '> ',
        '- ',
        '1. ',
        '---',
        '===',
        '|',
        '\\',
        ' ',
        '    ',
      ],
      ...[
        '*',
        '_',
        '~~',
        '<img src=x>',
        '<!--',
        '![a](b)',
        '[a]: b',
        '[a](b)',
        '&amp;',
        'word',
        '#',
        '\u2028',
      ],
    ),
    { maxLength: 12 },
  )
  .map((parts) => parts.join(''));
const holds = (check: (text: string) => void) =>
  fc.assert(fc.property(hostile, check), { seed: 1, numRuns: 1500 });

it.each([
  ['fence', fence],
  ['quote', quote],
])('%s keeps any text within one block, with nothing live in it', (_, write) =>
  holds((text) => {
    const source = `before [a]\n${write(text)}\n\nafter`;
    const blocks = markdown
      .parse(source, {})
      .filter(({ level, nesting }) => !level && nesting >= 0);
    expect(blocks).toHaveLength(3);
    expect(markdown.render(source)).toMatch(/^<p>before \[a\]<\/p>[^]*<p>after<\/p>\n$/);
    expect(markdown.render(source)).not.toMatch(/<img|<!--/);
  }),
);

it('code is one span', () =>
  holds((text) => {
    const [, line] = markdown.parse(`a ${code(text)} b`, {});
    expect(line!.children!.map(({ type }) => type)).toEqual(['text', 'code_inline', 'text']);
  }));

it('inline renders as exactly its text', () =>
  holds((text) => {
    const shown = markdown.utils.escapeHtml(printable(text).replace(/\s+/g, ' ').trim());
    if (shown) expect(markdown.render(inline(text))).toBe(`<p>${shown}</p>\n`);
    expect(markdown.render(`# ${inline(text)}`)).toBe(`<h1>${shown}</h1>\n`);
  }));

it('leaves ordinary names as they are', () => {
  expect(inline('snake_case in a.ts, 2 failed')).toBe('snake_case in a.ts, 2 failed');
});

it('drops what would end a terminal’s paste', () => {
  expect(quote('a\x1b[201~\x03b\u202E')).toBe('> a[201~b');
});
