/** A response as the model had it, with each call's arguments and output. It is written at the end. */

import { groupBy } from '../../model/groups';
import type { NewEvent } from '../chain';
import { asObject, asObjects, asString, asText, asTime, isObject, type JsonObject } from '../json';
import { inputOf, toCall } from '../tools';
import { resultOf } from './results';
import { TOOLS, toolOf } from './tools';
import { outputOf } from './values';

const withoutSuffix = (id: unknown): string => asText(id).replace(/__vscode-\d+$/, '');

/**
 * Finds each call's part of the display. Older files give the two unrelated ids. There they pair in
 * order, but only if a tool has as many of one as of the other.
 */
function pairUp(calls: JsonObject[], shown: JsonObject[]): Map<JsonObject, JsonObject | undefined> {
  const byId = new Map(shown.map((part) => [withoutSuffix(part.toolCallId), part]));
  const byTool = groupBy(shown, toolOf);
  return new Map(
    [...groupBy(calls, ({ name }) => asText(name))].flatMap(([tool, ofTool]) => {
      const inOrder = byTool.get(tool)?.length === ofTool.length ? byTool.get(tool) : undefined;
      return ofTool.map(
        (call, at) => [call, byId.get(withoutSuffix(call.id)) ?? inOrder?.[at]] as const,
      );
    }),
  );
}

/** Undefined where the rounds hold no call, since the display then tells more. */
export function roundEvents(
  metadata: JsonObject,
  shown: JsonObject[],
  key: string,
): NewEvent[] | undefined {
  const rounds = asObjects(metadata.toolCallRounds);
  const parts = pairUp(
    rounds.flatMap(({ toolCalls }) => asObjects(toolCalls)),
    shown,
  );
  if (!parts.size) return undefined;
  const outputs = asObject(metadata.toolCallResults);
  return rounds.flatMap((round) => {
    const thinking = [asObject(round.thinking).text].flat().map(asText).join('');
    const events: NewEvent[] = [];
    if (thinking.trim()) events.push({ kind: 'thinking', text: thinking });
    if (asText(round.response).trim()) events.push({ kind: 'reply', text: asText(round.response) });
    for (const given of asObjects(round.toolCalls)) {
      const [part, output] = [parts.get(given), outputs[asText(given.id)]];
      const callId = `${key}/${asString(part?.toolCallId) ?? asText(given.id)}`;
      const call = toCall(TOOLS, callId, asText(given.name), inputOf(given.arguments));
      events.push(call, resultOf(call, part, isObject(output) ? outputOf(output) : undefined));
    }
    for (const event of events) event.time = asTime(round.timestamp);
    return events.concat(compactionsOf(metadata, (id) => id === round.id));
  });
}

/** The summaries that replaced the history up to some rounds. */
export const compactionsOf = (
  metadata: JsonObject,
  isWanted: (round: unknown) => boolean,
): NewEvent[] =>
  asObjects(metadata.summaries ?? [metadata.summary])
    .filter(({ toolCallRoundId }) => isWanted(toolCallRoundId))
    .map(({ text }) => ({ kind: 'compaction', text: asText(text) }));
