import type { FileChange, ResultEvent } from '../../model/events';
import { baseName } from '../../text/format';
import { asArray, asNumber, asObject, asObjects, asString, asText, toText } from '../json';
import type { JsonObject } from '../json';
import { asks } from '../tools';
import { agentKey, outputKey } from './names';

type Outcome = Omit<ResultEvent, 'kind' | 'id' | 'parent' | 'callId' | 'text'>;

const DENIAL = "The user doesn't want to";
const FEEDBACK = 'the user said:';

/** A Write over an existing file: only the result knows what it replaced. */
function overwrite(details: JsonObject): FileChange[] | undefined {
  const path = asString(details.filePath);
  if (details.type !== 'update' || !path) return undefined;
  const hunks = asObjects(details.structuredPatch).map((hunk) => {
    const range = (start: unknown, lines: unknown): string => `${toText(start)},${toText(lines)}`;
    const header = `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`;
    return [header, ...asArray(hunk.lines).map(asText)].join('\n');
  });
  return [
    hunks.length
      ? { path, action: 'update', patch: hunks.join('\n') }
      : { path, action: 'update', after: asText(details.content) },
  ];
}

function answersOf(details: JsonObject, text: string): string[] | undefined {
  if (details.answers) {
    const answers = new Map(Object.entries(asObject(details.answers)));
    const asked = asks(details.questions).questions?.map((question) => question.text) ?? [];
    return (asked.length ? asked : [...answers.keys()]).map((key) => toText(answers.get(key)));
  }
  if (!/^(?:User has answered|Your questions have been answered)/.test(text)) return undefined;
  return [...text.matchAll(/"="([^"]*)"/g)].map((match) => match[1] ?? '');
}

function createdTask(details: JsonObject): ResultEvent['todos'] {
  const { id, subject, status } = asObject(details.task);
  if (id === undefined || !asString(subject) || status !== undefined) return undefined;
  return { replace: false, items: [{ id: toText(id), text: asText(subject), status: 'pending' }] };
}

function storedOutput(text: string): string | undefined {
  if (!text.startsWith('<persisted-output>')) return undefined;
  const path = /saved to: (.+)/.exec(text)?.[1];
  return path && outputKey(baseName(path.trim()));
}

/** What a result block and the record around it say of how a call ended. */
export function interpretResult(block: JsonObject, text: string, record: JsonObject): Outcome {
  if (block.is_error === true) {
    if (!text.startsWith(DENIAL) && record.toolDenialByPerson !== true) return { status: 'error' };
    const said = text.indexOf(FEEDBACK);
    const feedback = said < 0 ? undefined : text.slice(said + FEEDBACK.length).trim();
    return { status: 'denied', feedback };
  }
  const details = asObject(record.toolUseResult ?? record.tool_use_result);
  const agent = asString(details.agentId);
  return {
    status: details.interrupted === true ? 'cancelled' : 'ok',
    durationMs: asNumber(details.totalDurationMs) ?? asNumber(details.durationMs),
    changes: overwrite(details),
    answers: answersOf(details, text),
    todos: createdTask(details),
    thread: agent && agentKey(asText(record.sessionId), agent),
    background: details.status === 'async_launched' || details.backgroundTaskId ? true : undefined,
    fullOutput: storedOutput(text),
  };
}
