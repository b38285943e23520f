/**
 * Codex and Pi log a custom command only as its expansion: a long prepared prompt, with what the user
 * typed in one marked field. This takes the two apart again. In doubt it does not, since the user's
 * words would be taken for the template.
 */

import { GAP } from './excerpt';

export interface Filled {
  /** What stands in the field. Empty where the user gave the command no arguments. */
  words: string;
  /** The prepared text around it. */
  template: string;
  /** The template's first line about its work, since the command's name is not logged. */
  purpose: string;
}

const NAME = String.raw`user(?:['’]?s)?[ _-](?:input|request|arguments)`;
const TITLE = String.raw`(?:#{1,3} |<h\d[^<>\n]{0,60}>)${NAME}:?(?:</h\d>)?\r?\n`;
const FENCE = String.raw`\x60{3}`;
const UNFILLED = String.raw`\s{0,4}(?:${FENCE}\w*\s{1,2}\$ARGUMENTS\s{1,2}${FENCE}|\$ARGUMENTS)`;

const NAMES_FIELD = new RegExp(NAME, 'i');
const FIELD_START = new RegExp(String.raw`^(?:${TITLE}|<${NAME}>\r?\n)`, 'im');
/** The forms of a field whose end is marked too. Each is tried on the text from the field's start on. */
const field = (source: string): RegExp => new RegExp(`(?<![^])${source}`, 'im');
const FENCED = field(String.raw`${TITLE}\s{0,4}${FENCE}\w*\r?\n(?<words>[^]*?)^${FENCE}\r?\n\r?\n`);
const TAGGED = field(String.raw`<(${NAME})>\r?\n(?<words>[^]*?)^</\1>`);
/** An editor puts the template into the message box unfilled, and the user types on below it. */
const TYPED_BELOW = field(String.raw`${TITLE}${UNFILLED}(?<words>(?:(?!^#{1,3} )[^])*)$(?![^])`);
/** A plain line right under a list's item or a whole paragraph, with no empty line, was typed on. */
const TYPED_ON = /(?<=\n(?:[-*] .{1,400}|.{120,600}\.)\r?\n)[\p{L}\d](?!\d*[.)] )/u;
const PLACEHOLDER = /\$ARGUMENTS|^\{\{.*\}\}$/;

/** With less around the field, it is a message that someone has merely structured. */
const LEAST_TEMPLATE = 600;
const MOST_TYPED = 4000;
const MOST_READ = 100_000;

/** Spec Kit opens every command with the same checks. */
const PRELIMINARIES = /^## Pre-Execution Checks\r?\n(?:(?!## ).*\r?\n)*/m;

function purposeOf(template: string): string {
  const lines = template.replace(PRELIMINARIES, '').slice(0, 2000).split('\n');
  const tells = (line: string): boolean =>
    (line.startsWith('# ') || (!line.startsWith('#') && line.split(' ', 5).length > 4)) &&
    !NAMES_FIELD.test(line);
  return (lines.find(tells) ?? '').replace(/^# |^\d+\. |\*\*/g, '').trim();
}

/** The end of a template, and what the user typed below its last section. */
function partedAtTyping(text: string): [template: string, typed: string] {
  const from = Math.max(text.lastIndexOf('\n#'), text.length - MOST_TYPED, 0);
  const at = text.slice(from).search(TYPED_ON);
  const isInCode = text.slice(from, from + at).split('```').length % 2 === 0;
  return at < 0 || isInCode ? [text, ''] : [text.slice(0, from + at), text.slice(from + at)];
}

export function filledIn(message: string): Filled | undefined {
  if (message.length < LEAST_TEMPLATE || message.length > MOST_READ) return undefined;
  const start = message.search(FIELD_START);
  if (start < 0) return undefined;
  const above = message.slice(0, start);
  const from = message.slice(start);
  const fenced = FENCED.exec(from);
  // Words above a fenced field are the user's, unless the text below it tells the model of the field.
  const isTemplates =
    !above.trim() ||
    (/^\s*(?:#|---\r?\n)/.test(above) &&
      NAMES_FIELD.test(from.slice(fenced?.[0].length).split('\n', 1)[0] ?? ''));
  const found =
    (isTemplates && fenced) || TAGGED.exec(from) || (above.trim() && TYPED_BELOW.exec(from));
  if (!found) return undefined;
  const given = (found.groups?.words ?? '').trim();
  // An open fence shows that the field goes on past what was taken for its end.
  const isCut = (given.match(/^ {0,8}```/gm)?.length ?? 0) % 2 === 1;
  const [below, typed] = partedAtTyping(from.slice(found[0].length));
  const words = PLACEHOLDER.test(given) ? '' : given;
  if (isCut || (words !== given && !(typed && given === '$ARGUMENTS'))) return undefined;
  const rest = above + below;
  // A template may put the arguments in more than once.
  const template = (words.length > 40 ? rest.replaceAll(words, GAP) : rest).trim();
  return template.length < LEAST_TEMPLATE
    ? undefined
    : { words: `${words}\n\n${typed}`.trim(), template, purpose: purposeOf(template) };
}
