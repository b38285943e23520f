import type { CallEvent, Question, Todo, TodoChange } from '../model/events';
import type { NewEvent } from './chain';
import { toArguments } from './content';
import { asArray, asObject, asObjects, asString, asText, type JsonObject } from './json';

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

const unlisted = actsOn('other', 'path', 'file_path', 'command', 'query', 'url', 'name', 'title');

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
    text: firstText(question, 'question', 'title', 'header'),
    options: asArray(question.options).map((option) => ({
      label: asString(option) ?? asText(asObject(option).label),
      description: asString(asObject(option).description),
    })),
  }));
  return { meaning: 'ask', subject: questions[0]?.text ?? '', questions };
}

const TODO_STATUS = new Map<unknown, Todo['status']>([
  ['in_progress', 'active'],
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
