import type { CallEvent, FileChange, Question, Todo, TodoChange } from '../model/events';
import type { NewEvent } from './chain';
import { toArguments } from './content';
import {
  asArray,
  asObject,
  asObjects,
  asString,
  asText,
  isObject,
  parseJson,
  type JsonObject,
} from './json';

/** What a call does, in neutral terms. */
export type CallMeaning = Pick<
  CallEvent,
  'meaning' | 'subject' | 'purpose' | 'folder' | 'changes' | 'questions' | 'text' | 'todos'
>;

/** An agent's tools by name. */
export type ToolTable = ReadonlyMap<string, (input: JsonObject) => CallMeaning>;

export const toolTable = (tools: Record<string, (input: JsonObject) => CallMeaning>): ToolTable =>
  new Map(Object.entries(tools));

/** The first of the named arguments that holds text. */
export const firstText = (input: JsonObject, ...names: string[]): string =>
  names.map((name) => asString(input[name])).find(Boolean) ?? '';

/** For a tool whose subject is simply one of its arguments. */
export const actsOn =
  (meaning: CallMeaning['meaning'], ...names: string[]) =>
  (input: JsonObject): CallMeaning => ({ meaning, subject: firstText(input, ...names) });

/** For a tool that changes one file. */
export const editsFile = (path: string, ...changes: Omit<FileChange, 'path'>[]): CallMeaning => ({
  meaning: 'edit',
  subject: path,
  changes: changes.map((change) => ({ path, ...change })),
});

/** For a tool that takes a short `description` and a `prompt` for a subagent. */
export const delegatesTask = (input: JsonObject): CallMeaning => ({
  meaning: 'delegate',
  subject: firstText(input, 'description', 'prompt'),
  text: asText(input.prompt),
});

/** A call's arguments, given as an object or as JSON text. Other text, such as a patch, is `input`. */
export function inputOf(given: unknown): JsonObject {
  if (typeof given !== 'string') return asObject(given);
  const parsed = parseJson(given);
  return isObject(parsed) ? parsed : { input: given };
}

const unlisted = actsOn(
  'other',
  'path',
  'file_path',
  'command',
  'query',
  'url',
  'name',
  'title',
  'code',
);

export function toCall(
  tools: ToolTable,
  callId: string,
  tool: string,
  input: JsonObject,
): NewEvent<CallEvent> {
  const purpose = (tools.get(tool) ?? unlisted)(input);
  return { kind: 'call', callId, tool: tool || 'tool', args: toArguments(input), ...purpose };
}

/** Questions whose options are plain strings, or objects with a label. */
export function asks(list: unknown): CallMeaning {
  const questions = asObjects(list).map((question): Question => ({
    text: firstText(question, 'question', 'prompt', 'title', 'header'),
    options: asArray(question.options).map((option) => ({
      label: asString(option) ?? asText(asObject(option).label),
      description: asString(asObject(option).description),
    })),
  }));
  return { meaning: 'ask', subject: questions[0]?.text ?? '', questions };
}

const TODO_STATUS = new Map<unknown, Todo['status']>([
  ['in_progress', 'active'],
  ['in-progress', 'active'],
  ['completed', 'done'],
  ['cancelled', 'removed'],
]);

/** A whole new list of todos, each with its words under `textField`. */
export function setsTodos(list: unknown, textField: string): CallMeaning {
  const todos: TodoChange = {
    replace: true,
    items: asObjects(list).map((item) => ({
      text: asText(item[textField]),
      status: item.completed === true ? 'done' : (TODO_STATUS.get(item.status) ?? 'pending'),
    })),
  };
  const subject = todos.items.find((item) => item.status === 'active')?.text ?? '';
  return { meaning: 'todo', subject, todos: Array.isArray(list) ? todos : undefined };
}

const BOXES: Record<string, string> = { x: 'completed', X: 'completed', '/': 'in_progress' };

/** The todos of a Markdown checklist, such as `- [x] Add a test`. */
export function setsChecklist(markdown: string): CallMeaning {
  const items = [...markdown.matchAll(/^[ \t]*[-*] `?\[([ xX/])\]`? +(.+)/gm)].map(
    ([, box = '', text]) => ({ text, status: BOXES[box] }),
  );
  return setsTodos(items, 'text');
}

/** A unified diff without the file names above its first hunk. */
export function hunksOf(diff: unknown): string | undefined {
  const text = asText(diff);
  const start = text.search(/^@@ /m);
  return start < 0 ? undefined : text.slice(start);
}

/** The text between the first `open` and the last `close`. */
export function between(text: string, open: string, close: string): string | undefined {
  const start = text.indexOf(open);
  const end = text.lastIndexOf(close);
  return start < 0 || end < start + open.length ? undefined : text.slice(start + open.length, end);
}
