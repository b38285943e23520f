import type { Image, ResultEvent, ResultStatus } from '../../model/events';
import { textOf, toImage } from '../content';
import { asNumber, asObject, asObjects, asString, asText, isObject, parseJson } from '../json';
import type { JsonObject } from '../json';
import { firstText } from '../tools';
import { appliedChanges } from './patch';

export type Outcome = Pick<
  ResultEvent,
  | 'status'
  | 'text'
  | 'durationMs'
  | 'images'
  | 'changes'
  | 'thread'
  | 'exitCode'
  | 'exitUnknown'
  | 'exited'
> & {
  /** Set while it still runs: the name by which later calls poll the process or script. */
  process?: string;
};

const HEADER_START =
  /^(?:Command: [^]{0,50000}?\nChunk ID: |Chunk ID: |Exit code: |Wall time|Script (?:completed|failed|running|terminated))/;
const PROCESS = /^Process running with session ID (\S+)/m;
const SCRIPT_CELL = /^Script running with cell ID (\S+)/;
/** A patch that was applied says so, or says nothing. Refusals have many wordings. */
const APPLIED = /^\s*(?:success|done|ok\b|applied|patch applied|\{\}|$)/i;
const HEADER_END = /\nOutput:\n?/;
const EXIT_CODE = /^(?:Exit code: |Process exited with code )(-?\d+)/m;
const WALL_TIME = /^Wall time:? ([\d.]+) seconds/m;
const DATA_URL = /^data:([^;,]{1,100});base64,/;

/** How an output that has no exit code opens, or for a refusal what its first line holds. */
const OPENINGS: [RegExp, ResultStatus][] = [
  [
    /^(?:exec command|patch) rejected by user|^.{0,2000}Rejected\(\W{0,9}[a-z ]{0,20}by user/,
    'denied',
  ],
  [/^(?:apply_patch verification failed|patch rejected|Script failed)/, 'error'],
  [/^(?:Wall time.{0,30}\n)?aborted(?: by user|$)|^Script terminated/, 'cancelled'],
  [
    /^(?:failed (?:to \w+|in sandbox)|unable to (?:locate|process) image|image path |unsupported call|execution error|\w+ failed[: ])/,
    'failed',
  ],
];

export const threadKey = (id: string): string => `codex:${id}`;

const withExitCode = (text: string, code: number | undefined): string =>
  code ? `Exit code ${code}\n${text}` : text;

/** Images in content blocks, or given as bare data URLs. */
export function imagesOf(blocks: unknown): Image[] | undefined {
  const images = (Array.isArray(blocks) ? blocks : []).flatMap((block) => {
    const url = asString(block) ?? asText(asObject(block).image_url);
    const [prefix, mediaType] = DATA_URL.exec(url) ?? [];
    return prefix ? [toImage(mediaType, url.slice(prefix.length))] : [];
  });
  return images.length ? images : undefined;
}

export function finished(
  text: string,
  code: number | undefined,
  seconds: number | undefined,
): Outcome {
  const durationMs = seconds === undefined ? undefined : Math.round(seconds * 1000);
  return {
    status: code ? 'error' : 'ok',
    text: withExitCode(text, code),
    durationMs,
    exitCode: code,
  };
}

/** What the model was told. There is no error flag, so the status is read from the text. */
export function readOutput(output: unknown, isPatch = false): Outcome {
  const text = isObject(output) ? firstText(output, 'output', 'content') : textOf(output);
  const wrapper = asObject(text.startsWith('{"output":') ? parseJson(text) : output);
  if (isObject(wrapper.metadata)) {
    const { exit_code, duration_seconds } = wrapper.metadata;
    return finished(asText(wrapper.output), asNumber(exit_code), asNumber(duration_seconds));
  }
  const status = OPENINGS.find(([opening]) => opening.test(text))?.[1];
  const images = imagesOf(output);
  if (!HEADER_START.test(text))
    return { status: status ?? (isPatch && !APPLIED.test(text) ? 'failed' : 'ok'), text, images };
  const end = HEADER_END.exec(text);
  const header = text.slice(0, end?.index);
  const outcome = finished(
    end ? text.slice(end.index + end[0].length).replace(/^\n/, '') : text,
    asNumber(Number(EXIT_CODE.exec(header)?.[1])),
    asNumber(Number(WALL_TIME.exec(header)?.[1])),
  );
  const cell = SCRIPT_CELL.exec(header)?.[1];
  const process = cell ? `cell ${cell}` : PROCESS.exec(header)?.[1];
  return { ...outcome, status: status ?? outcome.status, images, process };
}

/** A connector may say only "Action completed." in words, and give its real answer as data. */
function toolAnswer({ content, structuredContent }: JsonObject): string {
  const words = textOf(content);
  const isBrief = words.length < 80 && !/^[[{]/.test(words) && isObject(structuredContent);
  return isBrief ? `${words}\n${JSON.stringify(structuredContent)}`.trimStart() : words;
}

/** What an end event or a completed item says about a call. */
export function readCompletion(item: JsonObject): Outcome {
  const duration = asObject(item.duration);
  const seconds = asNumber(duration.secs);
  const result = asObject(item.result);
  const outcome = finished(
    asString(item.aggregated_output) ??
      (asText(item.stdout) + asText(item.stderr) ||
        toolAnswer(asObject(result.Ok ?? result)) ||
        asText(result.Err ?? asObject(item.error).message)),
    asNumber(item.exit_code),
    seconds === undefined ? undefined : seconds + (asNumber(duration.nanos) ?? 0) / 1e9,
  );
  if (item.status === 'failed' || item.success === false) outcome.status = 'error';
  if (result.Err !== undefined && outcome.status === 'ok') outcome.status = 'failed';
  if (item.status === 'declined') outcome.status = 'denied';
  const changes = item.changes ? appliedChanges(item.changes, asText(item.stdout)) : [];
  const agent = item.agent_thread_id ?? asObjects(item.receiver_agents)[0]?.thread_id;
  return {
    ...outcome,
    changes: changes.length ? changes : undefined,
    thread: asString(agent) && threadKey(asText(agent)),
  };
}
