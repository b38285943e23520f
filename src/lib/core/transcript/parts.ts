import type { Argument, Image, Question, Todo } from '../model/events';
import type { CallBody } from './calls';
import { diffsOf } from './diffs';

/** One piece of an unfolded call. The pane and the Markdown export draw the same pieces. */
export type Part = { title?: string; isOutput?: true } & (
  | { kind: 'markdown' | 'plain' | 'terminal' | 'remark'; text: string }
  | { kind: 'diff'; text: string; path: string }
  | { kind: 'code'; text: string; language?: string }
  | { kind: 'arguments'; args: Argument[] }
  | { kind: 'todos'; todos: Todo[] }
  | { kind: 'question'; question: Question; answer?: string }
  | { kind: 'images'; images: Image[] }
);

export interface Parts {
  main: Part[];
  /** What `main` already tells: the raw arguments, and a bare acknowledgement. */
  more: Part[];
}

const SHORT_VALUE = 160;

const isShort = ({ value }: Argument): boolean =>
  value.length <= SHORT_VALUE && !value.includes('\n');

function argumentParts(args: Argument[]): Part[] {
  const short = args.filter(isShort);
  const long = args
    .filter((arg) => !isShort(arg))
    .map(({ name, value, json }): Part => ({
      kind: 'code',
      title: name,
      text: value,
      language: json && 'json',
    }));
  return short.length ? [{ kind: 'arguments', args: short }, ...long] : long;
}

/** The input in the form that suits the call. Nothing, where only its arguments tell it. */
function inputParts({ call, result, todos }: CallBody): Part[] {
  const changes = result?.changes ?? call.changes ?? [];
  const parts: Part[] = [];
  if (call.meaning === 'run') parts.push({ kind: 'code', language: 'bash', text: call.subject });
  if (call.text)
    parts.push({
      kind: 'markdown',
      title: call.meaning === 'plan' ? 'Plan' : 'Task',
      text: call.text,
    });
  if (todos.length) parts.push({ kind: 'todos', todos });
  return parts.concat(
    diffsOf(changes).map(({ path, text }) => ({
      kind: 'diff',
      title: path === call.subject ? undefined : path,
      path,
      text,
    })),
    (call.questions ?? []).map((question, index) => ({
      kind: 'question',
      question,
      answer: result?.answers?.[index],
    })),
  );
}

function outputPart({ call, result, output }: CallBody): Part {
  if (result?.status !== 'ok') return { kind: 'terminal', text: output };
  if (call.meaning === 'delegate' && !result.background)
    return { kind: 'markdown', title: 'Report', text: output };
  if (call.meaning !== 'read' || output.includes('\x1b')) return { kind: 'terminal', text: output };
  return { kind: 'code', text: output, language: call.subject.split('.').at(-1) };
}

export function partsOf(body: CallBody): Parts {
  const { call, result, report, partial } = body;
  const input = inputParts(body);
  const isTold = input.length > 0;
  const isAcknowledged =
    isTold &&
    (result?.background
      ? !!report
      : result?.status === 'ok' && call.meaning !== 'run' && call.meaning !== 'delegate');
  const args = argumentParts(call.args);
  const outcome: Part[] = [];
  const more = isTold ? args : [];
  (isAcknowledged || result?.feedback ? more : outcome).push({
    ...outputPart(body),
    isOutput: true,
  });
  if (partial)
    outcome.push({
      kind: 'remark',
      text: 'This is only the start. The agent kept the rest in a file that was not imported.',
    });
  if (result?.images) outcome.push({ kind: 'images', images: result.images });
  if (result?.feedback) outcome.push({ kind: 'plain', title: 'You said', text: result.feedback });
  if (report) outcome.push({ kind: 'markdown', title: 'Report', text: report });
  const filled = (parts: Part[]): Part[] => parts.filter((part) => !('text' in part) || part.text);
  return { main: filled((isTold ? input : args).concat(outcome)), more: filled(more) };
}
