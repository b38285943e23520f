import * as v from 'valibot';
import type { MarkedNode } from '../annotations/apply';
import type { Mark } from '../model/mark';
import { oneLine, shorten } from '../text/shorten';

export interface Suggestion {
  node: MarkedNode;
  byModel: NonNullable<Mark['byModel']>;
}

export interface Reading {
  suggestions: Suggestion[];
  /** What is wrong, or was left out. */
  problems: string[];
}

const LONGEST_REPLY = 1_000_000;
/** Each start is scanned to its end, so stray brackets must not be tried without limit. */
const MOST_STARTS = 200;

/** Where the bracket at `start` closes, or 0. */
function endOfJson(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') quoted = !quoted;
    else if (quoted) at += Number(sign === '\\');
    else if (sign === '{' || sign === '[') depth++;
    else if ((sign === '}' || sign === ']') && !--depth) return at + 1;
  }
  return 0;
}

/** Every JSON object, or list of objects, that stands in chat or code fences. */
function jsonIn(text: string): { values: unknown[]; broken: boolean } {
  const opening = /\{\s{0,200}"|\[\s{0,200}\{/g;
  const values: unknown[] = [];
  let failures = 0;
  for (let found; failures < MOST_STARTS && (found = opening.exec(text));) {
    const end = endOfJson(text, found.index);
    try {
      values.push(JSON.parse(text.slice(found.index, end)));
      opening.lastIndex = end;
    } catch {
      failures++;
    }
  }
  return { values, broken: failures > 0 };
}

const id = v.pipe(v.union([v.string(), v.number()]), v.transform(String));
const words = v.nullish(v.pipe(v.string(), v.trim()));
const ITEM = v.object({
  id,
  label: words,
  summary: words,
  consequences: words,
  recommended: v.nullish(v.boolean()),
});
const LIST = v.array(v.unknown());
const ENVELOPE = v.object({
  session: v.optional(v.string()),
  nodes: v.optional(LIST),
  options: v.optional(LIST),
});

function itemsIn(reply: string, list: 'nodes' | 'options', threads: string[]): unknown[] {
  if (reply.length > LONGEST_REPLY) throw new Error('This is too long to be the reply.');
  const { values, broken } = jsonIn(reply);
  // The last one counts: a chat may first repeat the form, or correct itself.
  for (const value of values.toReversed()) {
    if (Array.isArray(value)) return value;
    const { session, [list]: items } = v.is(ENVELOPE, value) ? value : {};
    if (!items) continue;
    if (session && !threads.includes(session))
      throw new Error('This reply is for another session.');
    if (items.some((item) => v.is(ITEM, item) && item.id === '…'))
      throw new Error('This is the request. Give it to your model, and paste the answer here.');
    return items;
  }
  if (broken) throw new Error('The JSON is broken or cut short. Ask your model to send it again.');
  throw new Error(`The reply holds no JSON with a list called “${list}”.`);
}

function wordsOf(
  item: v.InferOutput<typeof ITEM>,
  list: 'nodes' | 'options',
): Suggestion['byModel'] | undefined {
  if (list === 'options') {
    if (!item.consequences) return undefined;
    // Always named, so that an earlier recommendation goes.
    return {
      consequences: shorten(item.consequences, 2000),
      recommended: item.recommended || undefined,
    };
  }
  const label = oneLine(item.label ?? '', 120);
  const summary = shorten(item.summary ?? '', 1000);
  return label || summary ? { ...(label && { label }), ...(summary && { summary }) } : undefined;
}

/** Checks a pasted reply against `known`, the nodes that it may speak of. */
export function readReply(
  reply: string,
  list: 'nodes' | 'options',
  known: MarkedNode[],
  threads: string[],
): Reading {
  let items: unknown[];
  try {
    items = itemsIn(reply, list, threads);
  } catch (error) {
    return { suggestions: [], problems: [(error as Error).message] };
  }
  const byId = new Map(known.map((node) => [node.id, node]));
  const suggestions = new Map<string, Suggestion>();
  const problems = items.length ? [] : ['The list in the reply is empty.'];
  items.forEach((given, at) => {
    const parsed = v.safeParse(ITEM, given);
    if (!parsed.success) {
      const [issue] = parsed.issues;
      const field = v.getDotPath(issue);
      problems.push(
        `Item ${at + 1}: ${field ? `“${field}” is missing or of the wrong type` : 'not an object'}.`,
      );
      return;
    }
    const name = `“${oneLine(parsed.output.id, 40)}”`;
    const node = byId.get(parsed.output.id);
    const byModel = wordsOf(parsed.output, list);
    if (!node)
      problems.push(
        `${name} is not ${list === 'nodes' ? 'a node of this session' : 'an option of this decision'}.`,
      );
    else if (!byModel)
      problems.push(`${name} has no ${list === 'nodes' ? 'label or summary' : 'consequences'}.`);
    else if (suggestions.has(node.id)) problems.push(`${name} comes twice. The first one counts.`);
    else suggestions.set(node.id, { node, byModel });
  });
  return { suggestions: [...suggestions.values()], problems };
}
