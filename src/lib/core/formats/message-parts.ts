/**
 * One message in the user's role can hold the person's words, things that they pasted or attached,
 * and text that the client added. Clients mark the last two with tags. Every reader splits them here.
 */

import { materialTitle } from '../model/event-text';
import type { Context, Material, PromptEvent } from '../model/events';

export type MessageParts = Pick<PromptEvent, 'text' | 'material' | 'context' | 'headline'>;

type Source = Material['source'] | Context['source'];

/** The tags that one client is known to write. */
export type Wrappers = ReadonlyMap<string, Source>;

export const wrappers = (tags: Record<string, Source>): Wrappers => new Map(Object.entries(tags));

interface Element {
  tag: string;
  attributes: string;
  inner: string;
  start: number;
  end: number;
}

/** A code fence or an opening tag at the start of a line, or a tag right after another. */
const OPENING = /^```|(?:^[ \t]{0,8}|(?<=>))<([a-z][\w-]{0,60})( [^<>\n]{0,2000})?>/gm;
const NAME = /\b(?:name|path|file)="([^"]+)"/;
/** People write `<task>` and `<context>` themselves. Clients use names of several words. */
const SEVERAL_WORDS = /[a-z][-_][a-z]/;
const ADDED_BY_A_CLIENT =
  /(?:^|[-_])(?:context|reminder|notification|notice|caveat|warning|hook|state|status|metadata|ide|system|attach\w*|selection|paste\w*)(?:$|[-_])/;
/** Each search for a closing tag that is missing reads the rest of the message. */
const MOST_UNCLOSED = 20;

const looksAdded = (tag: string): boolean => SEVERAL_WORDS.test(tag) && ADDED_BY_A_CLIENT.test(tag);

/** The outermost elements whose tags are wanted. One inside a code fence is only quoted. */
function elementsIn(text: string, isWanted: (tag: string) => boolean): Element[] {
  const elements: Element[] = [];
  let isFenced = false;
  let unclosed = 0;
  OPENING.lastIndex = 0;
  for (let found; unclosed < MOST_UNCLOSED && (found = OPENING.exec(text));) {
    const [opening, tag, attributes = ''] = found;
    if (!tag) isFenced = !isFenced;
    if (!tag || isFenced || !isWanted(tag)) continue;
    const start = found.index;
    if (text[start - 1] === '>' && elements.at(-1)?.end !== start) continue;
    const from = start + opening.length;
    // Claude Code repeats a paste's id in its closing tag, so that the paste can hold the tag.
    let closing = attributes.startsWith(' id=') ? `</${tag}${attributes}>` : '';
    if (!closing || !text.includes(closing, from)) {
      if (closing) unclosed++;
      closing = `</${tag}>`;
    }
    const to = text.indexOf(closing, from);
    if (to < 0) {
      unclosed++;
      continue;
    }
    const end = (OPENING.lastIndex = to + closing.length);
    elements.push({ tag, attributes, inner: text.slice(from, to), start, end });
  }
  return elements;
}

/** The one element that is all of `text`, if its name is of a client's making. */
export function soleWrapper(text: string): { tag: string; inner: string } | undefined {
  const whole = text.trim();
  if (!whole.startsWith('<') || !whole.endsWith('>')) return undefined;
  const [only] = elementsIn(whole, (tag) => SEVERAL_WORDS.test(tag));
  return only?.start === 0 && only.end === whole.length ? only : undefined;
}

const withoutEdgeLines = (text: string): string => text.replace(/^\r?\n/, '').trimEnd();

/**
 * Splits a message by its tags. Only a known tag at the message's start or end is hidden as context.
 * An unknown one that looks like a client's becomes material, which is still shown and searched.
 */
export function splitMessage(message: string, known: Wrappers): MessageParts {
  const elements = message.includes('</')
    ? elementsIn(message, (tag) => known.has(tag) || looksAdded(tag))
    : [];
  if (!elements.length) return { text: message };
  const gaps = [...elements, { start: message.length }].map(({ start }, index) =>
    message.slice(elements[index - 1]?.end ?? 0, start).trim(),
  );
  const firstWords = gaps.findIndex(Boolean);
  const lastWords = gaps.findLastIndex(Boolean);
  const material: Material[] = [];
  const context: Context[] = [];
  elements.forEach(({ tag, attributes, inner }, index) => {
    const source = known.get(tag) ?? (tag.includes('paste') ? 'pasted' : 'attached');
    const name = NAME.exec(attributes)?.[1] ?? (source === 'pasted' ? undefined : tag);
    const text = withoutEdgeLines(inner);
    if (source === 'pasted' || source === 'attached') material.push({ source, name, text });
    else if (index < firstWords || index >= lastWords) context.push({ source, name, text });
    else material.push({ source: 'attached', name, text });
  });
  return joinParts([{ text: gaps.filter(Boolean).join('\n\n'), material, context }]);
}

/** The parts of a message that came in several blocks. */
export function joinParts(blocks: MessageParts[]): MessageParts {
  const material = blocks.flatMap((block) => block.material ?? []);
  const context = blocks.flatMap((block) => block.context ?? []);
  return {
    text: blocks.flatMap(({ text }) => text || []).join('\n'),
    material: material.length ? material : undefined,
    context: context.length ? context : undefined,
  };
}

/** Whether the client wrote all of a message: it has no words, and no material that a person added. */
export const isClientOnly = ({ text, material = [] }: MessageParts): boolean =>
  !text.trim() &&
  material.every(({ name = '' }) => looksAdded(name) && !/attach|paste|selection/.test(name));

/**
 * The parts as a prompt holds them. A paste that stands alone is the request itself, and so is the
 * inside of an unknown wrapper around the whole message.
 */
export function asPrompt(parts: MessageParts): MessageParts {
  const { text, material = [], context } = parts;
  if (text.trim()) return { ...parts, text: soleWrapper(text)?.inner.trim() || text };
  const pasted = material.filter(({ source }) => source === 'pasted');
  const attached = material.filter(({ source }) => source !== 'pasted');
  const words = pasted.map((each) => each.text).join('\n\n');
  return {
    ...joinParts([{ text: words, material: attached, context }]),
    headline: !words && attached[0] ? materialTitle(attached[0]) : undefined,
  };
}

/** An approved plan that a client hands to a fresh context. */
export function planHandOff(text: string): { input: 'plan' } & MessageParts {
  const heading = /^#+ +(?:Plan: *)?(.+)$/m.exec(text)?.[1];
  return { input: 'plan', text, headline: heading && `Plan: ${heading}` };
}
