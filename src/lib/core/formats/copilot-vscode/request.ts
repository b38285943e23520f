import type { Material, Usage } from '../../model/events';
import { note, type NewEvent } from '../chain';
import { textOf } from '../content';
import { asNumber, asObject, asObjects, asString, asText, asTime, type JsonObject } from '../json';
import { joinParts } from '../message-parts';
import { isCall, shownEvents } from './display';
import { compactionsOf, roundEvents } from './rounds';
import { pathOfUri } from './values';

const [COMPLETE, CANCELLED, FAILED] = [1, 2, 3];
/** Instruction files and the open editor, which VS Code adds by itself. */
const AUTOMATIC = /^vscode\.(?:implicit|prompt|instructions|customizations)/;
const WORKSPACE = /workspace with the following folders:\n- (.+)/;

const metadataOf = (request: JsonObject): JsonObject => asObject(asObject(request.result).metadata);

export const hasEnded = ({ result, isCanceled, modelState }: JsonObject): boolean =>
  !!result ||
  isCanceled === true ||
  [COMPLETE, CANCELLED, FAILED].includes(asObject(modelState).value as number);

export function modelOf(request: JsonObject): string | undefined {
  const chosen = asString(request.modelId)?.replace(/^[\w.-]+\//, '');
  return chosen && chosen !== 'auto' ? chosen : asString(metadataOf(request).resolvedModel);
}

export function folderOf(request: JsonObject): string | undefined {
  const stated = WORKSPACE.exec(textOf(metadataOf(request).renderedGlobalContext))?.[1]?.trim();
  const base = asObjects(request.response).find(({ baseUri }) => baseUri)?.baseUri;
  return stated ?? pathOfUri(base)?.replace(/[\\/]$/, '');
}

export function promptOf(request: JsonObject): NewEvent {
  const { text: whole, parts } = asObject(request.message);
  const text =
    asString(request.message) ??
    asString(whole) ??
    asObjects(parts)
      .map((part) => asText(part.text))
      .join('');
  const time = asTime(request.timestamp);
  // A press of a button, such as Try Again, is logged as a request.
  if (request.confirmation || request.isSystemInitiated === true)
    return { ...note('info', asString(request.confirmation) ?? text), time };
  const added = asObjects(asObject(request.variableData).variables).filter(
    ({ id, automaticallyAdded }) => !automaticallyAdded && !AUTOMATIC.test(asText(id)),
  );
  const material = added.map(({ kind, name, value, code }): Material => ({
    source: kind === 'paste' ? 'pasted' : 'attached',
    name: pathOfUri(value) ?? asString(name),
    text: kind === 'image' ? '' : asText(code ?? value),
  }));
  return { kind: 'prompt', input: 'typed', time, ...joinParts([{ text, material }]) };
}

const ownParts = (request: JsonObject): JsonObject[] =>
  asObjects(request.response).filter((part) => !part.subAgentInvocationId && !part.fromSubAgent);

export const responseSoFar = (request: JsonObject, key: string): NewEvent[] =>
  shownEvents(ownParts(request), key);

/** The whole response of a request that has ended. */
export function responseOf(request: JsonObject, key: string): NewEvent[] {
  const metadata = metadataOf(request);
  const fromRounds = roundEvents(metadata, ownParts(request).filter(isCall), key);
  const placed = new Set(fromRounds && asObjects(metadata.toolCallRounds).map(({ id }) => id));
  const events = compactionsOf(metadata, (round) => !placed.has(round)).concat(
    fromRounds ?? responseSoFar(request, key),
  );
  const { message, code } = asObject(asObject(request.result).errorDetails);
  const state = asObject(request.modelState).value;
  if (
    request.isCanceled === true ||
    state === CANCELLED ||
    code === 'canceled' ||
    message === 'Canceled'
  )
    events.push(note('interrupt', 'Interrupted'));
  else if (asString(message) || state === FAILED)
    events.push(note('error', asString(message) ?? 'The request failed.'));
  // Most events have no time of their own, but the last one came when the request ended.
  const last = events.at(-1);
  if (last) last.time = endTimeOf(request) ?? last.time;
  return events;
}

/** `promptTokens` is the context of the last model call alone, so it gives no cost. */
function usageOf(request: JsonObject, key: string): Usage | undefined {
  const metadata = metadataOf(request);
  const output = asNumber(request.completionTokens ?? metadata.outputTokens);
  const input = asNumber(request.promptTokens ?? metadata.promptTokens) ?? 0;
  return output === undefined ? undefined : { key, input, output, model: modelOf(request) };
}

function endTimeOf({ result, timestamp, modelState }: JsonObject): number | undefined {
  const elapsed = asNumber(asObject(asObject(result).timings).totalElapsed) ?? NaN;
  return asTime((asTime(timestamp) ?? NaN) + elapsed) ?? asTime(asObject(modelState).completedAt);
}

export const endOf = (request: JsonObject, key: string): NewEvent => ({
  kind: 'link',
  endsTurn: true,
  usage: usageOf(request, key),
});
